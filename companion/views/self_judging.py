"""What phones may know when the table reads."""

from typing import Any

from msgspec.structs import replace

from companion.core import line, table_reader
from companion.core.race import JUDGING, Guess, Racing
from companion.core.state import AnyGame, Game
from companion.core.teams import TeamId
from companion.questions.boxes import MAX_TEXT
from companion.views.cards import card_view
from companion.views.desk import Desk
from companion.views.game import OUT, PLAIN, Status
from companion.views.hearing import Hearing
from companion.views.host import ActionButton, Cover
from companion.views.player import GuessBox, PlayerNotes
from companion.views.prompts import VERDICTS
from table_words import joined, phrase

IN_LINE = Status(phrase("In line"), barred=True)
# On a phone, in place of the buzz that opens the microphone for a bonus.
SPEAK = ActionButton(phrase("Speak"), ("speak",))
TAP_SPEAK = phrase("Type your answer, or tap Speak and say it")


def status(game: Game[Any, Racing], team: TeamId) -> Status:
    """One whose guess waits has not lost the card, though it has no try left."""
    if team not in game.own.out:
        return PLAIN
    return IN_LINE if any(guess.team == team for guess in game.own.line) else OUT


def in_words(game: AnyGame, guess: Guess) -> str:
    name = game.name_of(guess.team)
    return phrase("{name}: “{words}”", name=name, words=guess.words) if guess.words else name


def line_in_words(game: Game[Any, Racing]) -> tuple[str, ...]:
    return tuple(in_words(game, guess) for guess in line.waiting(game))


def remarks(game: Game[Any, Racing]) -> tuple[str, ...]:
    """For the host's page."""
    guesses = line_in_words(game)
    return (phrase("In line: {guesses}", guesses=joined(", ", guesses)),) if guesses else ()


def notes(game: Game[Any, Racing], desk: Desk, team: TeamId) -> PlayerNotes:
    return replace(_judging(game, desk, team), line=line_in_words(game))


def _guessing(game: Game[Any, Racing], desk: Desk, team: TeamId) -> PlayerNotes:
    look = ActionButton(phrase("I said it: show me the answer"), ("reveal",))
    # A question that one team has without a race.
    bonus = phrase("Your bonus question") if game.phase != JUDGING else ""
    if not table_reader.takes_words(game, team):
        return PlayerNotes(joined(". ", [bonus, phrase("Say your answer aloud")]), buttons=(look,))
    read_on = [ActionButton(phrase("I said it: read on"), ("wrong",))] if not bonus else []
    tied = len(line.guessers(game)) > 1
    how = phrase("A tie: type your answer, or say it") if tied else phrase("Type your answer, or say it")
    speak = [SPEAK] if desk.hearing == Hearing(team, "awaits-buzz") else []
    return PlayerNotes(
        joined(". ", [bonus, TAP_SPEAK if speak else how]),
        buttons=(*speak, *read_on, look),
        guess=GuessBox(f"{game.round}.{sum(game.dealt.values())}.{game.own.place}", MAX_TEXT),
    )


def _judging(game: Game[Any, Racing], desk: Desk, team: TeamId) -> PlayerNotes:
    judged = team in line.guessers(game)
    if not (table_reader.reads(game) and judged and game.card) or game.card_finished:
        return PlayerNotes()
    if team not in game.own.peeked:
        return _guessing(game, desk, team)
    awaited = next(iter(table_reader.yet_to_speak(game, desk.phones)), game.turn)
    if team != awaited:
        return PlayerNotes(phrase("Wait for {name}", name=game.name_of(awaited)))
    answer = replace(card_view(game.card, finished=True), question="", choices=())
    verdicts = tuple(ActionButton(hint.press, (hint.signal,)) for hint in VERDICTS)
    return PlayerNotes(phrase("Were you right?"), answer, buttons=verdicts)


def cover(game: AnyGame) -> Cover | None:
    """Whoever holds the host's phone may be playing, and no card is anyone's to read."""
    return Cover(None, (game.round, *game.dealt.values())) if table_reader.reads(game) else None
