"""All that people do in a night. A move gives something true if it happened, and tells the model."""

import shlex
from collections.abc import Callable
from typing import NamedTuple

from tests.evenings.model import Given, night_points
from tests.evenings.programme import CHOICES, NAMES, QUESTIONS, WAGER
from tests.playing import tie

RACES = ("quiz", "smart-ass")


class Move(NamedTuple):
    make: Callable
    weight: float
    games: tuple[str, ...]
    phases: tuple[str, ...]
    # It must leave the public state as it was.
    quiet: bool

    def suits(self, state):
        game, phase = state["game"], state["phase"]
        return game in (self.games or [game]) and phase in (self.phases or [phase])


MOVES = {}


def move(weight, games=(), phases=(), quiet=False):
    """With no games or phases, it is for all."""
    return lambda make: MOVES.setdefault(make.__name__, Move(make, weight, games, phases, quiet)).make


# Teams and their phones.


@move(2)
def join(night):
    """A newcomer, a paper team that gets a phone, or a team that comes back."""
    model = night.model
    name = night.one_of(set(NAMES) - (model.phones & model.teams))
    return name and _let_in(night, name, new_phone=name not in model.phones)


@move(1)
def change_phone(night):
    name = night.one_of(night.model.phones & night.model.teams)
    return name and _let_in(night, name, new_phone=True)


def _let_in(night, name, new_phone):
    # After the last podium, a phone that gives a team's name may be meant for another evening.
    if name in night.model.teams and night.state and night.state["night"]["finished"]:
        return False
    night.note(f"{name} joins on {'a new' if new_phone else 'its'} phone")
    if let_in := night.venue.join(name, new_phone):
        for names in (night.model.phones, night.model.awake, night.model.asking):
            names.add(name)
    return let_in


@move(1, quiet=True)
def sleep(night):
    name = night.one_of(night.model.awake)
    night.model.awake.discard(name)
    return name and night.do(f"phone {name} leave")


@move(0.5)
def ten_minutes_pass(night):
    return night.model.phones - night.model.awake and night.do("wait 601s")


@move(3)
def wake(night):
    if name := night.one_of(night.model.phones - night.model.awake):
        night.note(f"{name} wakes")
        night.venue.wake(name)
        night.model.awake.add(name)
    return name


@move(0.7, quiet=True)
def go_to_paper(night):
    if name := night.one_of(night.model.phones & night.model.teams):
        _drop_phone(night, name)
    return name


def _drop_phone(night, name):
    night.note(f"{name}'s phone is dropped")
    night.venue.drop_phone(name)
    night.model.phones.discard(name)
    night.model.awake.discard(name)


@move(1.2)
def leave(night):
    return _change_teams(night, night.one_of(night.model.teams), added=False)


@move(0.6)
def add_paper_team(night):
    return _change_teams(night, night.one_of(set(NAMES) - night.model.teams - night.model.asking), added=True)


def _change_teams(night, name, added):
    if done := name and night.do(f"host {'add' if added else 'remove'} {name}"):
        night.model.host_changes(night.venue.steps, name, added)
    return done


# The table.


@move(0.5, quiet=True)
def change_language(night):
    night.model.language = night.one_of({"en", "de", "fr", "es"} - {night.model.language})
    night.note(f"the table speaks {night.model.language}")
    night.venue.speak(night.model.language)
    return True


@move(0.5, quiet=True)
def restart(night):
    night.venue.restart()
    night.model.awake.clear()
    return True


@move(2.5)
def undo(night):
    steps = night.venue.steps
    for _ in range(night.dice.choice((1, 1, 1, 2, 4))):
        night.do("host undo")
    night.model.undo_to(night.venue.steps)
    return night.venue.steps < steps


# The host.


def correction(night, name):
    """Of one of this team's figures, with few values, so that ties are common."""
    dice, state = night.dice, night.state
    if state["game"] == "smart-ass":
        return f"host position {name} {dice.randint(0, 4)}"
    if state["game"] != "pub-quiz":
        return f"host score {name} {dice.randint(0, 3)}"
    question, points = dice.choice(list(QUESTIONS)), dice.choice(("0", "1", "2", "2", "0.5", "none"))
    if QUESTIONS[question].kind == "tie-break":
        return f"host guess {question} {name} {int(QUESTIONS[question].answer) + dice.randint(0, 2)}"
    what = dice.choice((f"mark {question}", f"total {dice.randint(1, state['round'])}"))
    return f"host {what} {name} {points}"


@move(2.5)
def correct(night):
    return night.do(correction(night, night.one_of(night.playing)))


@move(3, ["pub-quiz"], ["scores"])
def level_with_the_leader(night):
    """By a total, which is right if the team has scored in this round alone."""
    best = max(player["score"] for player in night.state["players"])
    return night.do(f"host total {night.state['round']} {night.one_of(night.playing)} {best}")


@move(3, ["quiz", "smart10"], ["over"])
def level_the_night(night):
    """The night's runner-up gets the top score, which often ties the night."""
    best = max(player["score"] for player in night.state["players"])
    return night.do(f"host score {night.state['night']['standings'][1]['name']} {best}")


@move(0.4)
def skip(night):
    return night.do("host skip")


@move(18)
def go_on(night):
    return night.state["phase"] != "over" and night.do("host next; wait 1s")


@move(25, phases=["judging", "marking", "bonus"])
def judge(night):
    return night.do(f"host {night.dice.choice(('right', 'right', 'wrong'))}")


@move(6)
def run_it_from_a_phone(night):
    """Whether or not the game lets that phone."""
    name = night.one_of(night.model.awake & night.model.teams)
    key = night.dice.choice(("next", "next", "right", "wrong", "undo"))
    if done := name and night.do(f"phone {name} {key}"):
        night.model.undo_to(night.venue.steps)
    return done


@move(1, quiet=True)
def choose_a_game_alone(night):
    """Nobody agrees, so the night must go on."""
    name = night.one_of(night.model.awake & night.model.teams)
    return name and not night.state["night"]["finished"] and night.venue.choose_game(name)


@move(7, phases=["over"])
def next_game(night):
    venue, model, state = night.venue, night.model, night.state
    if state["night"]["finished"] and not venue.can_play_off:
        night.ended = True
        return False
    if not venue.is_playoff:
        model.results.append(night_points(state))
    if name := night.one_of(model.awake & model.teams):
        night.do(f"phone {name} hold-next; wait 1s")
    if venue["night"]["game"] == state["night"]["game"]:
        night.do("host hold-next; wait 1s")
    assert venue["night"]["game"] == state["night"]["game"] + 1
    model.new_game()
    # A team that left with no result is forgotten now, so its phone is put away.
    for name in sorted(model.phones.difference(model.teams, model.asking, *model.results)):
        _drop_phone(night, name)
    return True


# Play.


@move(25, ["pub-quiz"], ["question"])
def answer(night):
    """To any question that the team's phone has open."""
    name = night.one_of(night.model.awake)
    number = name and night.one_of({each["number"] for each in night.venue.sheet(name) if each["open"]})
    if not number:
        return False
    given = _an_answer(night, QUESTIONS[number])
    night.note(f"{name} answers {number}: {given.text}")
    assert night.venue.answer(name, number, given.boxes), "an open question took no answer"
    night.model.answers[number, name] = given
    return True


@move(5, ["pub-quiz"], ["question"])
def answer_on_paper(night):
    name, number = night.one_of(night.model.teams - night.model.awake), night.state["question"]
    given = _an_answer(night, QUESTIONS[number])
    if done := name and night.do(f"host answer {name} {shlex.join(given.boxes)}"):
        night.model.answers[number, name] = given
    return done


@move(12, ["pub-quiz"], ["ready"])
def play_joker(night):
    """Or take it back."""
    name, jokers, now = (
        night.one_of(night.playing & night.model.teams),
        night.model.jokers,
        night.state["round"],
    )
    if done := name and night.do(f"host joker {name}"):
        assert jokers.get(name, now) == now != 3, "a second joker, or one on a wager"
        if not jokers.pop(name, None):
            jokers[name] = now
    return done


@move(30, ["pub-quiz"], ["wager"])
def stake(night):
    name, points = night.one_of(night.playing & night.model.teams), night.dice.choice((0, 1, 1, 2))
    if done := name and night.do(f"host stake {name} {points}"):
        night.model.stakes[WAGER, name] = points
    return done


@move(8, ["pub-quiz"], ["question"], quiet=True)
def give_an_early_verdict(night):
    venue, mark = night.venue, night.dice.choice(("right", "half", "wrong", None))
    if doubt := night.one_of(venue.doubts):
        night.note(f"{doubt} is {mark}")
        sheets = {name: venue.sheet(name) for name in night.model.awake}
        venue.give_verdict(*doubt, mark)
        assert sheets == {name: venue.sheet(name) for name in night.model.awake}
        night.model.verdicts[doubt] = mark
    return doubt


def _an_answer(night, question):
    if question.kind in ("nearest", "tie-break"):
        off_by = night.dice.choice((0, 0.125, 0.125, 2))
        mark = "." if night.model.language == "en" else ","
        return Given((str(int(question.answer) + off_by).replace(".", mark),), off_by)
    rights = question.answer.split(";")
    if question.kind in ("parts", "list", "order", "several"):
        return _in_boxes(night.dice, question.kind, rights)
    wrong = question.answer.lower() if question.kind == "exact" else "Paris"
    text = night.dice.choice(CHOICES if question.kind in ("choice", "any") else (question.answer, wrong))
    return Given((text,), 0 if text in rights else None)


def _in_boxes(dice, kind, rights):
    """Each is right, blank, a repeat or surely wrong, so that no host is asked."""
    others = CHOICES if kind == "several" else (*rights, "9")
    boxes = tuple(dice.choice((right, right, dice.choice(("", *others)))) for right in rights)
    points = {
        "parts": sum(text == right for text, right in zip(boxes, rights, strict=True)),
        "list": len(set(boxes) & set(rights)),
        "order": list(boxes) == rights,
        "several": set(boxes) == set(rights),
    }[kind]
    return Given(boxes, 0 if points else None, points)


@move(25, RACES, ["question", "clues", "tiebreak"])
def buzz(night):
    name = night.one_of(night.playing)
    seat = night.state["seats"][[player["name"] for player in night.state["players"]].index(name)]
    return night.do(f"phone {name} buzz" if name in night.model.awake else f"buzzer{seat}")


@move(3, RACES, ["question", "clues", "judging"])
def buzz_together(night):
    return night.do(tie(1, 2))


@move(15, RACES, ["judging"])
def judge_on_a_phone(night):
    name, key = night.state["turn"], night.dice.choice(("reveal", "reveal", "right", "wrong"))
    return name in night.model.awake and night.do(f"phone {name} {key}")


@move(20, RACES, ["judging"])
def read_on(night):
    state = night.state
    hidden = state["settings"]["reader"] == "table" and state["card"] and not state["card"]["answer"]
    return hidden and night.do("host wrong")


@move(20, RACES, ["judging", "bonus"])
def type_a_guess(night):
    name, card, steps = night.state["turn"], night.venue.table.play.game.card, night.venue.steps
    if card and name in night.model.awake:
        night.do(f"phone {name} answer {night.dice.choice((card.answer, 'Oz'))}")
    return night.venue.steps > steps


@move(40, RACES, ["judging", "bonus"])
def speak(night):
    """Once the table is ready for it. It may catch nothing, or fail."""
    venue, state = night.venue, night.state
    if not venue.table.play.hearing:
        return False
    seat = state["seats"][[player["name"] for player in state["players"]].index(state["turn"])]
    night.do(f"buzzer{seat}" if state["phase"] == "bonus" else "wait 1300ms")
    if not (name := venue.listens_to):
        return False
    verdict, words = night.dice.choice(
        [("right", "Whales"), ("right", "Whales"), ("no", "Oz"), ("unsure", "Ox"), ("unsure", ""), (None, "")]
    )
    night.note(f"{name} is heard to say {words!r}: {verdict}")
    steps = venue.steps
    play = venue.table.play
    may_be_typing = state["phase"] == "judging" and play.game.turn in play.phones
    venue.ears.reply(verdict, words)
    assert venue.steps == steps + (verdict == "right" if may_be_typing else bool(words))
    if state["phase"] == "judging" and venue.steps > steps and play.game.card_finished and play.game.own.line:
        # Meant as Read on or Show answer, a moment too late.
        steps = venue.steps
        night.do(night.dice.choice(("wrong", "next")))
        assert venue.steps == steps
    night.do("wait 1s")
    return True


@move(3, RACES, quiet=True)
def reply_late(night):
    ears = night.venue.ears
    stale = len(ears.asked) - bool(night.venue.listens_to)
    if stale:
        ears.reply("right", "Too late", to=night.dice.choice((stale - 1, night.dice.randrange(stale))))
    return stale


@move(4, RACES, ["ready"])
def change_reader(night):
    return night.do(f"host set reader={night.dice.choice(('rotate', 'host', 'table'))}")


@move(15, ["smart10"], ["turn"])
def lift_a_marker(night):
    return night.do(f"host lift {night.dice.randint(1, 10)}")


@move(2, ["smart-ass"])
def excuse_from_reading(night):
    return night.do(f"host handicap {night.one_of(night.playing)} reads={night.dice.choice(('yes', 'no'))}")


@move(8, ["smart-ass"], ["ready"])
def land_on_the_real_board(night):
    return night.do(f"host {night.dice.choice(('bonus', 'silence', 'win'))} {night.one_of(night.playing)}")
