"""One answer, from the buzz to its verdict. Time is counted in sound, so a slow processor changes nothing."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from companion.core.cards import Card
from companion.listening.decision import NOTHING, Transcript, decide
from companion.listening.pauses import FRAME, Stretch, find_speech, power
from companion.listening.protocol import LONGEST_ANSWER_S, RATE, Heard

Sound = NDArray[np.float32]


def _frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


# Longer than the pause in "Sweden, or Norway". With the levels' smoothing, it is 0.9 s of quiet.
ENDING_PAUSE = _frames(0.86)
# The model starts after this much of it, and works while it goes on.
FIRST_PAUSE = _frames(0.3)
# Kept around the speech. With more, the model adds the room's sounds to the words.
BEFORE, AFTER = _frames(0.1), _frames(0.14)
LONGEST_SILENCE = _frames(4)
LONGEST_ANSWER = _frames(LONGEST_ANSWER_S)


class SpokenAnswer:
    def __init__(self, card: Card, transcribe: Callable[[Sound], list[Transcript]]) -> None:
        self._card, self._transcribe = card, transcribe
        self._sound = bytearray()
        self._powers: list[float] = []
        # What it made of the speech in these frames.
        self._heard, self._taken = NOTHING, Stretch(0, 0)

    def hear(self, samples: bytes) -> Heard | None:
        """None until the answer has ended."""
        self._sound += samples
        while (count := len(self._powers)) < len(self._sound) // (2 * FRAME):
            self._powers.append(power(self._between(count, count + 1)))
            if heard := self._verdict():
                return heard
        return None

    def _between(self, start: int, end: int) -> Sound:
        return np.frombuffer(self._sound[2 * FRAME * start : 2 * FRAME * end], "int16").astype("float32")

    def _verdict(self) -> Heard | None:
        now, speech = len(self._powers), find_speech(self._powers)
        if speech and now - speech.end >= FIRST_PAUSE and not self._taken.holds(speech):
            self._taken = Stretch(max(0, speech.start - BEFORE), speech.end + AFTER)
            self._heard = decide(self._card, self._transcribe(self._between(*self._taken)))
        if speech and now - speech.end < ENDING_PAUSE:
            # Whatever has been said so far, the rest might take it back.
            return Heard("unsure", self._heard.words) if now >= LONGEST_ANSWER else None
        if speech and self._heard != NOTHING:
            return self._heard
        return NOTHING if now >= LONGEST_SILENCE else None
