"""A game as one team's phone may know it, built from the public view and what the game allows that team."""

from msgspec.structs import replace

from companion.core import table_reader
from companion.core.colours import style_of
from companion.core.race import JUDGING
from companion.core.state import AnyGame
from companion.core.teams import TeamId
from companion.games.registry import package_of, rules_of
from companion.presentation.mirror import mirror
from companion.views.desk import Desk, TimerView
from companion.views.game import GameView, NightView, Prompt, TeamView
from companion.views.host import ActionButton
from companion.views.player import NO_NOTES, BuzzerState, Countdown, PlayerNotes, PlayerView, TeamColour
from firmware_bridge.signals import MS
from table_words import decimal, phrase


def player_notes(game: AnyGame, desk: Desk, team: TeamId) -> PlayerNotes:
    if not game.is_playing(team):
        return NO_NOTES
    notes = package_of(game.name).views.player(game, desk, team)
    return _withheld(game, team, notes) if game.card and (team, game.card.key) in desk.withheld else notes


def _withheld(game: AnyGame, team: TeamId, notes: PlayerNotes) -> PlayerNotes:
    """Without the card's secret, or a way to it. A Reader can put the card aside, so that play goes on."""
    rules, buttons = rules_of(game.name), [each for each in notes.buttons if each.words != ("reveal",)]
    if notes.secret is None:
        return replace(notes, buttons=tuple(buttons))
    if rules.race and rules.race.holder(game) == team and rules.accepts(game, "skip"):
        buttons.append(ActionButton(phrase("Another card"), ("skip",)))
    return replace(
        notes, headline=phrase("A new phone is not shown this card"), secret=None, buttons=tuple(buttons)
    )


def player_view(game: AnyGame, desk: Desk, shown: GameView, prompt: Prompt, team: TeamId) -> PlayerView:
    """`shown` and `prompt` are made once, for all phones."""
    seen, notes = shown.teams[team], player_notes(game, desk, team)
    buzzer = _out_of_turn(game, desk, team) or _buzzer(shown, seen, notes)
    style = style_of(seen.colour)
    tells_of_hearing = desk.hearing and desk.hearing.stage != "awaits-buzz"
    view = PlayerView(
        seen.name,
        TeamColour(style.colour, style.symbol, seen.colour),
        f"{shown.id}/{team}",
        shown.title,
        shown.phase,
        prompt.headline if tells_of_hearing else notes.headline or prompt.headline,
        prompt.news,
        "" if notes.hides_score else seen.score_label,
        None if notes.hides_place else seen.place,
        len(shown.teams),
        seen.status,
        team in shown.winners,
        buzzer,
        next(buzz.margin_ns for buzz in shown.race if buzz.team == team) if buzzer == "beaten" else None,
        desk.misfires.get(team),
        notes,
        _countdown(desk.timer) if desk.timer and notes.sheet else None,
        replace(mirror(shown, notes, team), dealt=bool(game.decks)),
    )
    return _on_the_podium(view, shown.night, team) if shown.night and shown.night.finished else view


def _on_the_podium(view: PlayerView, night: NightView, team: TeamId) -> PlayerView:
    """The night's result takes the place of its last game's, as on the big screen."""
    row = next(row for row in night.standings if row.team.id == team)
    return replace(
        view, score_label=decimal(row.total), place=row.place, teams=len(night.standings), won=row.place == 1
    )


def _countdown(timer: TimerView) -> Countdown:
    due_ms = None if timer.due_ns is None else timer.due_ns // MS
    return Countdown(timer.duration_ns // MS, due_ms, timer.left_ns // MS)


def _out_of_turn(game: AnyGame, desk: Desk, team: TeamId) -> BuzzerState | None:
    if team in desk.delayed:
        return "delayed"
    if game.phase != JUDGING or not table_reader.reads(game):
        return None
    if game.card_finished:
        return "off"
    if team in game.own.unjudged:
        won_race = any(buzz.team == team and (buzz.tied or buzz is game.race[0]) for buzz in game.race)
        return None if won_race else "queued"
    may = table_reader.takes_rival(game, team, desk.phones) and team in rules_of(game.name).answerers(game)
    return "rival" if may else None


def _buzzer(shown: GameView, team: TeamView, notes: PlayerNotes) -> BuzzerState:
    if team.armed:
        return "armed"
    if not shown.races or shown.is_over or notes.buttons or notes.picks:
        return "off"
    if team.id in shown.judged:
        return "tied" if any(buzz.tied for buzz in shown.race) else "first"
    if team.resting or team.status.barred:
        return "guessed" if any(guess.team == team.id for guess in shown.line) else "out"
    buzz = next((buzz for buzz in shown.race if buzz.team == team.id), None)
    if not (shown.buzzed and buzz):
        return "waiting"
    # Those who won the race may have been judged already, while others still are.
    return "tied" if buzz.tied else "waiting" if buzz is shown.race[0] else "beaten"
