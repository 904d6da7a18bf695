"""The table of handlers: one for each command, found by the type of its first argument."""

from concurrent.futures import Future
from functools import singledispatch
from typing import Any

from companion.competition import night, season
from companion.control import commands
from companion.control.commands import Command, Giver
from companion.control.host_words import BUTTONS
from companion.core.refusal import Ignored, Refused
from companion.core.results import Night
from companion.core.state import Action
from companion.core.teams import TeamId
from companion.presentation.player import player_notes
from companion.presentation.unhosted import table_buttons
from companion.session.league_dialog import hide_league, show_league
from companion.session.records.seasons import Records
from companion.session.table import Table
from companion.session.unhosted.consent import claims_for
from companion.views.self_judging import SPEAK
from companion.views.unhosted import GameOffers
from table_words import joined, phrase


@singledispatch
def handle(command: Command[Any], table: Table, giver: Giver) -> object:
    """Only for `give`, which has checked the giver and the state."""
    raise NotImplementedError(f"{type(command).__name__} has no handler")


# Playing.


@handle.register
def _press(command: commands.PressButton | commands.HoldNext, table: Table, giver: Giver) -> None:
    button = command.button if isinstance(command, commands.PressButton) else "hold-next"
    try:
        table.play.under_way().host_button(button)
    except Ignored as reason:
        table.play.say(str(reason))


@handle.register
def _skip(command: commands.SkipCard, table: Table, giver: Giver) -> None:
    table.play.act(Action("skip"))


@handle.register
def _run_clock(command: commands.RunClock, table: Table, giver: Giver) -> None:
    table.play.under_way().pacing.run_clock(command.on)


@handle.register
def _play_sound(command: commands.PlaySound, table: Table, giver: Giver) -> None:
    table.play.under_way().pacing.playback.hold(not command.on)


@handle.register
def _call_interval(command: commands.CallInterval, table: Table, giver: Giver) -> None:
    table.play.under_way().pacing.call_interval(command.on)


@handle.register
def _close_menus(command: commands.CloseMenus, table: Table, giver: Giver) -> None:
    table.dialogs.close_all()


@handle.register
def _own_action(command: commands.OwnAction, table: Table, giver: Giver) -> None:
    play, text = table.play, " ".join(command.texts)
    writing = play.referee.package.rules.writing
    if command.verb == "answer" and command.team:
        play.answer(command.team, command.texts)
    elif command.verb == "answer-box" and command.team:
        play.answer_box(command.team, command.number or 0, text)
    elif writing and command.verb in writing.pledges and command.team:
        number, text = writing.pledge_as_answer(play.referee.game, command.verb, command.team, text)
        play.answer(command.team, text, number)
    else:
        play.act(Action(command.verb, command.team, command.number, text, language=play.language()))


@handle.register
def _give_verdict(command: commands.GiveVerdict, table: Table, giver: Giver) -> None:
    referee = table.play.referee
    if command.game != referee.id:
        raise Refused(commands.STALE)
    if step := referee.answer_book.take_verdict(referee.game, command.question, command.verdict):
        table.play.act(step)


# Corrections.


@handle.register
def _add(command: commands.AddTeam, table: Table, giver: Giver) -> None:
    team, handicap = (
        table.roster.new_id(table.play.referee.game.teams),
        table.roster.handicap_of(command.name),
    )
    table.play.act(Action("add", team, command.seat, command.name, handicap=handicap))


@handle.register
def _rename(command: commands.RenameTeam, table: Table, giver: Giver) -> None:
    table.play.act(Action("rename", command.team, text=command.name))


@handle.register
def _remove(command: commands.RemoveTeam, table: Table, giver: Giver) -> None:
    table.play.act(Action("remove", command.team))


@handle.register
def _reinstate(command: commands.ReinstateTeam, table: Table, giver: Giver) -> None:
    table.play.act(Action("reinstate", command.team))


@handle.register
def _set_handicap(command: commands.SetHandicap, table: Table, giver: Giver) -> None:
    table.play.act(Action("handicap", command.team, settings=command.values))


@handle.register
def _change_settings(command: commands.ChangeSettings, table: Table, giver: Giver) -> None:
    table.play.act(Action("set", settings=command.values))


# Choosing what to play.


@handle.register
def _start(command: commands.StartGame, table: Table, giver: Giver) -> None:
    first, whole = command.programme[0], Night(command.programme) if command.night else None
    table.starter.start(first, command.names, command.stock, whole, command.buzzed, command.season)
    _remember_decks(table, command.chosen)


@handle.register
def _replan(command: commands.ReplanNight, table: Table, giver: Giver) -> None:
    table.play.act(night.replanning(table.play.referee.game, command.to_come))
    _remember_decks(table, command.chosen)


def _remember_decks(table: Table, chosen: dict[str, tuple[str, ...]]) -> None:
    for game, decks in chosen.items():
        table.preferences.remember_decks(game, decks)


@handle.register
def _reopen(command: commands.ReopenGame, table: Table, giver: Giver) -> None:
    table.play.begin(table.library.reopen(command.game, keeps_order=command.game in table.play.heats))


# What players do.


@handle.register
def _join(command: commands.JoinRoom, table: Table, giver: Giver) -> None:
    table.room.join(giver.token, command.name)


@handle.register
def _leave(command: commands.LeaveRoom, table: Table, giver: Giver) -> None:
    table.room.leave(giver.token)


@handle.register
def _player_button(command: commands.PlayerButton, table: Table, giver: Giver) -> None:
    if table.dialogs.pause_play:
        raise Refused(phrase("The game is paused"))
    controls, team = table.play.under_way(), table.room.team_of(giver.token)
    if team is None:
        raise Refused(commands.NOT_OFFERED)
    if command.words not in player_notes(controls.referee.game, controls.desk, team).offers:
        _table_button(command.words, table, team)
        return
    verb, *numbers = command.words
    if verb in BUTTONS:
        controls.host_button(verb, team)
    elif command.words == SPEAK.words:
        table.play.own_buzz()
    else:
        table.play.act(Action(verb, team, int(numbers[0]) if numbers else None))


def _table_button(words: tuple[str, ...], table: Table, team: TeamId) -> None:
    controls, (_, prompt) = table.play.under_way(), table.play.shown()
    game = controls.referee.game
    labels = {each.words: each.label for each in table_buttons(game, controls.desk, prompt, team)}
    if words not in labels:
        raise Refused(commands.NOT_OFFERED)
    if words[0] not in BUTTONS:
        table.play.act(Action(words[0], TeamId(int(words[1]))))
        table.notices.say(phrase("{name} chose “{choice}”", name=game.name_of(team), choice=labels[words]))
        return
    if words != ("undo",):
        controls.host_button(words[0])
        return
    table.undo_limit.check()
    controls.host_button("undo")
    who = phrase("{name} pressed Undo", name=game.name_of(team))
    table.notices.say(joined(". ", [who, table.notices.notice]))


@handle.register
def _type_guess(command: commands.TypeGuess, table: Table, giver: Giver) -> None:
    if table.dialogs.top:
        raise Refused(phrase("The game is paused"))
    controls, team = table.play.under_way(), table.room.team_of(giver.token)
    box = team and player_notes(controls.referee.game, controls.desk, team).guess
    if not (team and box) or (giver.place == "remote" and command.occasion != box.occasion):
        raise Refused(commands.STALE)
    table.play.guess(command.text, team)


@handle.register
def _hand_in(command: commands.HandIn, table: Table, giver: Giver) -> Future[None]:
    if (team := table.room.team_of(giver.token)) is None:
        raise Refused(commands.DROPPED)
    saved: Future[None] = Future()
    table.play.answer(
        team,
        command.text,
        command.question,
        command.time_ns,
        lambda: saved.set_result(None),
        lambda reason: saved.set_exception(Refused(reason)),
        command.doubt_ns,
    )
    return saved


# What players do when nobody is the host.


@handle.register
def _list_games(command: commands.ListGames, table: Table, giver: Giver) -> GameOffers:
    return table.chooser.offers(giver.token)


@handle.register
def _choose_game(command: commands.ChooseGame, table: Table, giver: Giver) -> Future[None] | None:
    return table.chooser.choose(giver.token, command.choice)


@handle.register
def _answer_proposal(command: commands.AnswerProposal, table: Table, giver: Giver) -> Future[None] | None:
    return table.chooser.answer(giver.token, command.number, command.agrees)


@handle.register
def _answer_claim(command: commands.AnswerClaim, table: Table, giver: Giver) -> None:
    room = table.room
    claims = claims_for(giver.token, room.state, table.play.game, table.chooser.state)
    claim = next((each for each in claims if each.team == command.team), None)
    if claim is None:
        raise Refused(commands.NOT_OFFERED)
    if command.agrees:
        who = room.name_of(giver.token)
        room.admit_on_trust(claim.team)
        table.notices.say(phrase("{name} agreed to a new phone for {team}", name=who, team=claim.name))
    else:
        room.deny(claim.team)


# The players' phones.


@handle.register
def _change_players_page(command: commands.ChangePlayersPage, table: Table, giver: Giver) -> None:
    if (page := table.players_page) is None:
        raise Refused(commands.NOT_OFFERED)
    # A heat's seats have the code beside them, and the names that the phones must type.
    stays = page.code() is None and table.tournament and table.tournament.shows_seats
    show = page.open if stays else page.show
    {"show": show, "hide": page.hide, "close": page.close, "new-code": page.new_code}[command.change]()


@handle.register
def _take_newcomers(command: commands.TakeNewcomers, table: Table, giver: Giver) -> None:
    table.room.take_newcomers(command.on)


@handle.register
def _admit(command: commands.AdmitPhone, table: Table, giver: Giver) -> None:
    table.room.admit(command.team)


@handle.register
def _deny(command: commands.DenyPhone, table: Table, giver: Giver) -> None:
    table.room.deny(command.team)


@handle.register
def _release(command: commands.ReleasePhone, table: Table, giver: Giver) -> None:
    table.room.release(command.team)


@handle.register
def _rename_entrant(command: commands.RenameEntrant, table: Table, giver: Giver) -> None:
    table.room.rename(command.team, command.name)


# The venue's show.


@handle.register
def _set_line(command: commands.SetVenueLine, table: Table, giver: Giver) -> None:
    table.venue.set_line(command.line)


@handle.register
def _set_logo(command: commands.SetLogo, table: Table, giver: Giver) -> None:
    table.venue.set_logo(command.logo)


@handle.register
def _remove_logo(command: commands.RemoveLogo, table: Table, giver: Giver) -> None:
    table.venue.set_logo("")


@handle.register
def _check_names(command: commands.CheckNames, table: Table, giver: Giver) -> None:
    table.venue.check_names(command.on)


@handle.register
def _hold_name(command: commands.HoldName, table: Table, giver: Giver) -> None:
    table.venue.hold(command.name, command.held)


# Seasons.


@handle.register
def _enter_season(command: commands.EnterSeason, table: Table, giver: Giver) -> None:
    table.seasons.enter(command.season, command.game)


@handle.register
def _count_evening(command: commands.CountEvening, table: Table, giver: Giver) -> None:
    table.seasons.take_out(command.evening, not command.counts)


@handle.register
def _count_best(command: commands.CountBest, table: Table, giver: Giver) -> None:
    league = table.seasons.records.league(command.season)
    table.seasons.change(season.with_best(league.season, command.best))


@handle.register
def _merge(command: commands.MergeTeams, table: Table, giver: Giver) -> None:
    league = table.seasons.records.league(command.season)
    table.seasons.change(season.with_merge(league, command.name, command.into))


@handle.register
def _unmerge(command: commands.UnmergeTeam, table: Table, giver: Giver) -> None:
    league = table.seasons.records.league(command.season)
    table.seasons.change(season.without_merge(league.season, command.name))


@handle.register
def _show_league(command: commands.ShowLeague, table: Table, giver: Giver) -> None:
    show_league(table.dialogs, table.seasons, command.season)


@handle.register
def _hide_league(command: commands.HideLeague, table: Table, giver: Giver) -> None:
    hide_league(table.dialogs)


# Reading.


@handle.register
def _recall_games(command: commands.RecallGames, table: Table, giver: Giver) -> commands.Archive:
    # A snapshot has the game in play already, and reading a long one would hold it up.
    is_past = not table.play.controls or table.play.referee.id != command.game
    reported = table.library.reported(command.game, is_past) if command.game else []
    return commands.Archive(table.library.past(), table.library.decks_in_use(), reported)


@handle.register
def _recall_dealt(command: commands.RecallDealt, table: Table, giver: Giver) -> set[str]:
    return table.library.dealt_card_keys()


@handle.register
def _mend_questions(command: commands.MendQuestions, table: Table, giver: Giver) -> None:
    if table.play.controls and table.play.referee.id == command.game:
        table.play.referee.mend(dict(command.cards))


@handle.register
def _recall_seasons(command: commands.RecallSeasons, table: Table, giver: Giver) -> Records:
    return table.seasons.records
