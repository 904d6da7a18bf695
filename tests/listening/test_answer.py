"""When an answer ends, with hums for speech and a model that is told what to write."""

import math
from array import array

import pytest

from companion.core.cards import Card
from companion.listening.decision import Transcript
from companion.listening.protocol import LONGEST_ANSWER_S, RATE, Heard

# For numpy.
pytestmark = pytest.mark.system


def hum(seconds, height=8000):
    return array("h", (round(height * math.sin(at / 8)) for at in range(round(seconds * RATE)))).tobytes()


def room(seconds):
    return hum(seconds, 50)


def verdict(sound, *transcripts):
    """And the second at which it came."""
    from companion.listening.answer import SpokenAnswer

    written, sound = (Transcript(words, 1) for words in transcripts), sound + room(8)
    answer = SpokenAnswer(Card("hard", answer="Sweden"), lambda _: [next(written)])
    for at in range(0, len(sound), 333):
        if heard := answer.hear(sound[at : at + 333]):
            return heard, pytest.approx(at / 2 / RATE, abs=0.1)
    raise AssertionError("no verdict")


def test_a_pause_ends_it():
    assert verdict(room(1) + hum(0.5), "Sweden") == (Heard("right", "Sweden"), 2.4)


def test_speech_may_start_with_the_buzz():
    assert verdict(hum(0.5), "Sweden") == (Heard("right", "Sweden"), 1.4)


def test_a_shorter_pause_does_not():
    heard, _ = verdict(room(1) + hum(0.5) + room(0.8) + hum(0.5), "Sweden", "Sweden or Norway")
    assert heard == Heard("unsure", "Sweden or Norway")


def test_a_shout_does_not_hide_softer_words_after_it():
    assert verdict(room(1) + hum(1) + hum(1, 1000), "Sweden or Norway")[1] == 3.9


def test_speech_is_heard_again_if_the_pause_shows_that_it_began_sooner():
    """With no room before it, its soft start is at first taken for the room."""
    heard, _ = verdict(hum(0.6, 1000) + hum(0.8), "Sweden", "Not Sweden")
    assert heard.words == "Not Sweden"


def test_it_waits_for_what_follows_a_hesitation():
    sound = hum(0.4) + room(1.5) + hum(0.5)
    assert verdict(sound, "Um, is it...", "Um, is it Sweden?")[0].verdict == "right"


def test_silence_has_a_limit():
    assert verdict(b"") == (Heard("unsure", ""), 4)


def test_endless_talk_has_a_limit_and_is_never_right():
    sound = (hum(0.6) + room(0.4)) * 9
    assert verdict(sound, *["Sweden"] * 9) == (Heard("unsure", "Sweden"), LONGEST_ANSWER_S)
