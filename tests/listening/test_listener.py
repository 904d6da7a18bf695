"""When the table listens, to whom, and what it makes of a reply."""

import json

import pytest

from companion.control.commands import Giver, PlayerButton
from companion.control.dispatch import give
from companion.core.refusal import Refused
from companion.listening.listener import ECHO_NS
from companion.session.sounds import SPEAK_NOW
from companion.voice.narrator import Narrator
from tests.listening.hearing import StandInEars
from tests.playing import Play, tie, write_decks
from tests.voice.test_narrator import StandIn

TABLE_READS = "--players Ann,Bob,Cy --set reader=table"
SMART_ASS = f"smart-ass {TABLE_READS} --deck clues.csv --deck hard.csv --set board=.H.... --set die=2"
QUIZ = f"quiz {TABLE_READS} --deck hard.csv"
both_games = pytest.mark.parametrize("game", [SMART_ASS, QUIZ], ids=["smart-ass", "quiz"])


@pytest.fixture
def start(tmp_path):
    def start(game=SMART_ASS, language=None, speaks=False):
        play = Play(game, write_decks(tmp_path), language)
        table, ears = play.table, StandInEars(play.table)
        if speaks:
            play.voice = voice = StandIn(["en"])
            narrator = Narrator(table.play, table.dialogs, table.preferences, table.hub.clock, voice, voice)
            table.on_settled.append(narrator.settle)
            ears.listener.speak_with(narrator)
        play.cues = []
        table.sounds.on_cue.append(lambda cue, _: play.cues.append(cue))
        return play("wait 1s; next"), ears

    return start


def on_phone(play, name):
    return json.loads(play(f"phone {name} show").shown[-1])["player"]


@both_games
def test_it_listens_from_a_buzz_and_takes_the_recognisers_word_for_right(start, game):
    play, ears = start(game)
    assert not ears.asked
    play("buzzer2")
    assert ears.is_open and play.view.game.listening and play.view.prompt.headline == "Listening to Bob"
    assert (play.cues, ears.deaf_ns) == ([SPEAK_NOW], 0)
    ears.reply("right", "spelt otherwise")
    assert not ears.is_open and play.view.notice == "Heard Bob say “spelt otherwise”: right"
    assert play["phase", "turn"] == ("roll", "Bob") or play.each("score") == [0, 1, 0]


@both_games
@pytest.mark.parametrize(("verdict", "told"), [("no", "not what the card says"), ("unsure", "not sure")])
def test_anything_else_waits_in_line_even_if_it_is_spelt_as_the_answer(start, game, verdict, told):
    play, ears = start(game)
    answer = play("buzzer2").table.play.game.card.answer
    ears.reply(verdict, answer)
    assert (play["line"], play["card"]["answer"]) == (["Bob"], None)
    assert play.view.notice == f"Heard Bob say “{answer}”: {told}"


def test_it_asks_once_more_and_then_leaves_it_to_the_people(start):
    play, ears = start()
    play("buzzer1")
    ears.reply("unsure")
    assert play("wait 1s").view.prompt.headline == "Ann, say it again" and ears.is_open
    ears.reply("unsure")
    assert "caught nothing" in play.view.notice
    assert play("wait 9s; buzzer1")["phase", "line"] == ("judging", [])
    assert (len(ears.asked), ears.is_open) == (2, False)
    assert play("next; right")["phase", "turn"] == ("roll", "Ann")


def test_tied_players_speak_in_turn_and_nothing_is_told_until_both_have(start):
    play, ears = start()
    play("phone Cy join")(tie(1, 2))
    assert not ears.asked and play.view.prompt.headline == "One at a time: Ann is next"
    assert play("wait 1s").view.prompt.headline == "Listening to Ann"
    ears.reply("right", "first words")
    assert "first words" not in repr((play.view, play.state, on_phone(play, "Cy")))
    assert not ears.is_open and "right" not in [cue.name for cue in play.cues]
    assert play("wait 1s").view.prompt.headline == on_phone(play, "Cy")["headline"] == "Listening to Bob"
    ears.reply("right", "second words")
    assert play["phase"] == "tiebreak"
    assert "first words" in play.view.notice and "second words" in on_phone(play, "Cy")["news"]
    play("wait 1s; buzzer2")
    ears.reply("right", "third words")
    assert play["phase", "turn"] == ("roll", "Bob")


def test_a_rival_makes_no_sound_over_an_answer_and_is_heard_next(start):
    play, ears = start(speaks=True)
    play("buzzer1; buzzer3")
    assert (len(ears.asked), ears.is_open, play.cues, play.voice.saying) == (1, True, [SPEAK_NOW], None)
    ears.reply("no", "Oz")
    assert play("wait 2s").voice.saying == "Cy" and not ears.is_open
    assert play("wait 1s").view.prompt.headline == "Listening to Cy"
    ears.reply("right", "it")
    assert play["phase", "turn", "line"] == ("judging", "Ann", ["Ann", "Cy"])
    assert play.view.notice.endswith("Heard Cy say “it”: right, but Ann is judged first")
    assert play("wait 1s; next")["phase", "turn"] == ("roll", "Cy")


@both_games
@pytest.mark.parametrize("button", ["wrong", "next", "right"])
def test_a_press_just_after_the_table_shows_the_answer_is_no_verdict(start, game, button):
    play, ears = start(game)
    play("buzzer1; wrong; buzzer2")
    ears.reply("right", "it")
    version = play.table.play.version
    assert play(button).table.play.version == version and "look before" in play.view.notice
    assert play(f"wait 1s; {button}").table.play.version != version


def test_a_bonus_waits_for_its_players_buzz(start):
    play, ears = start(speaks=True)
    play("buzzer2")
    ears.reply("right", "it")
    assert play("next; buzzer1")["phase"] == "bonus" and not ears.is_open and play.voice.saying
    assert play("buzzer2").voice.saying is None and ears.is_open
    ears.reply("right", "it")
    assert play["phase", "turn"] == ("roll", "Bob")
    assert play("undo; buzzer2")["phase"] == "bonus" and not ears.is_open


@both_games
@pytest.mark.parametrize("heard", [("no", "Pass the crisps"), ("unsure", "Pass the crisps"), ("unsure", "")])
def test_the_rooms_chatter_costs_nothing_to_one_who_may_be_typing(start, game, heard):
    play, ears = start(game, speaks=True)
    answer = play("phone Ann join; phone Ann buzz").table.play.game.card.answer
    ears.reply(*heard)
    assert play("wait 9s")["phase", "line"] == ("judging", []) and play.ignores("say Pass the salt")
    told = "The table is not sure: Ann, answer on your phone"
    assert play.view.prompt.headline == on_phone(play, "Ann")["headline"] == told
    assert (len(ears.asked), ears.is_open) == (1, False) and "crisps" not in repr(play.view)
    play(f"phone Ann answer {answer}")
    assert play["phase", "turn"] == ("roll", "Ann") or play.each("score") == [1, 0, 0]
    assert play.view.prompt.headline != told


def test_a_tie_goes_on_by_ear_once_a_phone_has_typed(start):
    play, ears = start()
    play("phone Ann join")(tie(1, 2))("wait 1s")
    ears.reply("no", "Pass the crisps")
    assert play("phone Ann answer Oz; wait 1s").view.prompt.headline == "Listening to Bob"
    ears.reply("right", "it")
    assert play("wait 1s; next")["phase", "turn"] == ("roll", "Bob")


def test_a_phone_asks_to_speak_for_its_own_bonus(start):
    play, ears = start()
    play("phone Ann join; phone Bob join; phone Bob buzz; say " + play.table.play.game.card.answer)("next")
    ann, bob = (Giver("player", "script", token) for token in play.table.room.state.members)
    assert "tap Speak" in on_phone(play, "Bob")["headline"]
    with pytest.raises(Refused):
        give(play.table, ann, PlayerButton(("speak",)))
    give(play.table, bob, PlayerButton(("speak",)))
    assert on_phone(play("wait 1s"), "Bob")["headline"] == "Listening to Bob" and ears.is_open


def test_the_screen_tells_a_player_with_no_buzzer_to_tap_speak(start):
    play, ears = start()
    play("undo; phone Dee join; next; phone Dee buzz")
    ears.reply("right", "it")
    assert play("next")["phase"] == "bonus" and "tap Speak" in play.view.prompt.detail


@pytest.mark.parametrize(
    "ending",
    [
        "wrong",
        "next",
        "undo",
        "hold undo",
        "host skip",
        "phone Ann answer Oz",
        "phone Ann reveal",
        "host remove Ann",
    ],
)
def test_whatever_ends_the_answer_shuts_the_microphone_and_a_late_reply_is_dropped(start, ending):
    play, ears = start()
    assert play("phone Ann join; phone Ann buzz") and ears.is_open
    version = play(ending).table.play.version
    assert not ears.is_open
    ears.reply("right", "late")
    assert play.table.play.version == version


def test_a_late_reply_is_not_taken_for_the_same_players_next_buzz(start):
    play, ears = start()
    play("buzzer1; undo; buzzer1")
    ears.reply("right", "late", to=0)
    assert play["phase"] == "judging" and ears.is_open


def test_another_game_ends_it(start):
    play, ears = start()
    play("buzzer1").table.play.begin(play.table.library.latest())
    ears.reply("right", "late")
    assert play("wait 1s")["phase"] == "judging" and not ears.is_open


@pytest.mark.parametrize("verdict", ["right", "no"])
def test_undo_hands_the_decision_to_the_people(start, verdict):
    play, ears = start()
    play("buzzer1")
    ears.reply(verdict, "it")
    assert play("undo; host position Bob 1; wait 5s")["phase"] == "judging" and len(ears.asked) == 1
    assert play("next; right")["phase", "turn"] == ("roll", "Ann")


@pytest.mark.parametrize("fault", ["dies", "is unplugged"])
def test_a_fault_leaves_it_to_the_people(start, fault):
    play, ears = start()
    play("buzzer1")
    if fault == "dies":
        ears.reply(None)
    else:
        ears.can_hear = False
    assert "could not listen" in play("wait 1ms").view.notice and not ears.is_open
    assert play("wrong")["line"] == ["Ann"]


@pytest.mark.parametrize(
    ("game", "language"),
    [
        (SMART_ASS, "de"),
        (f"smart-ass {TABLE_READS} --deck builtin:de", "en"),
        (f"{SMART_ASS} --set reader=host", "en"),
    ],
)
def test_it_listens_only_in_english_and_while_the_table_reads(start, game, language):
    play, ears = start(game, language)
    assert play("buzzer2")["phase"] == "judging"
    assert not ears.asked and play.cues[-1].colour == 2


def test_the_voice_is_never_heard_and_says_each_verdict_differently(start):
    play, ears = start(speaks=True)
    clue = play.voice.saying
    assert play("buzzer1").voice.saying is None and ears.deaf_ns == ECHO_NS
    ears.reply("unsure")
    assert play("wait 2s").voice.saying == "Say it again" and not ears.is_open
    assert play("wait 200ms").voice.saying is None and ears.is_open and ears.deaf_ns == 0
    ears.reply("no", "Oz")
    assert play.voice.saying.split() == f"I don't think so {clue}".split()
    play("buzzer2")
    ears.reply("unsure", "Ox")
    assert play.voice.saying.startswith("I'm not sure")
    play("buzzer3")
    ears.reply("right", "it")
    assert play("wait 1s").voice.saying == "Right!"
    assert play("wait 1s").voice.saying == "Is Ann right?"


def test_a_script_says_what_was_heard_but_not_without_a_buzz_or_after_undo(tmp_path):
    play = Play(SMART_ASS, write_decks(tmp_path))("next")
    answer = play.table.play.game.card.answer
    assert play.ignores(f"say {answer}")
    assert play(f"buzzer1; say {answer} or Oz; undo").ignores(f"say {answer}")
    assert play(f"undo; buzzer1; say um, is it {answer}?")["phase", "turn"] == ("roll", "Ann")
