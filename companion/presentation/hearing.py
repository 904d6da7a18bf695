"""In words: whom the table listens to, and what it heard."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.core import line
from companion.core.state import AnyGame
from companion.views.desk import Desk
from companion.views.game import Hint, Prompt
from companion.views.hearing import Hearing, SpokenGuess
from companion.views.means import on_a_phone
from companion.views.self_judging import SPEAK, TAP_SPEAK
from table_words import joined, phrase


def with_hearing(prompt: Prompt, game: AnyGame, desk: Desk) -> Prompt:
    if desk.hearing:
        return _asking(prompt, game, desk, desk.hearing)
    if desk.heard:
        return replace(prompt, news=joined(" • ", [heard_in_words(game, desk.heard), prompt.news]))
    return prompt


def _asking(prompt: Prompt, game: AnyGame, desk: Desk, hearing: Hearing) -> Prompt:
    name = game.name_of(hearing.team)
    if hearing.stage == "awaits-buzz":
        if on_a_phone(game, desk, hearing.team):
            return replace(prompt, detail=TAP_SPEAK)
        if not game.team(hearing.team).buzzer:
            return prompt
        hints = (*prompt.hints, Hint("buzzer", SPEAK.label))
        return replace(prompt, detail=phrase("Buzz when you are ready, then say your answer"), hints=hints)
    if hearing.stage == "left-to-phone":
        headline = phrase("The table is not sure: {name}, answer on your phone", name=name)
        return replace(prompt, headline=headline, detail="")
    if hearing.again:
        headline = phrase("{name}, say it again", name=name)
    elif hearing.stage == "calling":
        headline = phrase("One at a time: {name} is next", name=name)
    else:
        headline = phrase("Listening to {name}", name=name)
    if hearing.stage == "calling":
        detail = phrase("Wait for the tone")
    elif len(line.guessers(game)) > 1:
        detail = phrase("Say one answer. The others wait for their turn")
    else:
        detail = phrase("Say one answer, while the others keep quiet")
    return replace(prompt, headline=headline, detail=detail)


def heard_in_words(game: AnyGame, heard: Sequence[SpokenGuess]) -> str:
    return joined(" • ", [_told(game, each) for each in heard if each.team in game.teams])


def _told(game: AnyGame, guess: SpokenGuess) -> str:
    name = game.name_of(guess.team)
    if guess.verdict == "right" and game.own.line and game.turn != guess.team:
        return phrase(
            "Heard {name} say “{words}”: right, but {first} is judged first",
            name=name,
            words=guess.words,
            first=game.name_of(game.turn),
        )
    if guess.verdict == "right":
        return phrase("Heard {name} say “{words}”: right", name=name, words=guess.words)
    if guess.verdict == "no":
        return phrase("Heard {name} say “{words}”: not what the card says", name=name, words=guess.words)
    return phrase("Heard {name} say “{words}”: not sure", name=name, words=guess.words)
