"""Presses, holds and lifts become a game's actions. Also keeps what they show that is no step."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import Struct

from companion.core import table_reader
from companion.core.refusal import Ignored, Refused
from companion.core.settings import PEEK
from companion.core.state import Action, AnyGame
from companion.core.teams import TeamId
from companion.games.package import MarkerUse
from companion.presentation.unhosted import is_hosted
from companion.session.play.lockouts import Lockouts
from companion.session.play.pacing import Pacing
from companion.session.play.races import Races, team_behind
from companion.session.play.referee import Referee
from companion.session.play.smartbox import Smartbox
from companion.views.desk import Desk, Means
from companion.views.hearing import Hearing, SpokenGuess
from companion.views.means import press_next
from firmware_bridge.signals import (
    HOST_BUTTONS,
    LONG_HOLD_NS,
    MS,
    SHORT_HOLD_NS,
    Clock,
    Hold,
    Press,
    Release,
    is_remote,
)
from table_words import phrase

# The button that closed a menu must rest this long before it counts in the game.
RUN_ON_NS = 1500 * MS
# Nobody judges sooner than this after the table has shown the answer by itself.
SURPRISE_NS = 800 * MS


class _Down(Struct, frozen=True):
    """A button that is down: the phase it was pressed in, and the game's changes once the press had acted."""

    phase: str
    changes: int
    # The press was a further step through the entries, or followed a menu's last.
    continues: bool


class Requests(Struct, frozen=True):
    """What a press can ask of the table around the game."""

    say: Callable[[str], None]
    pause: Callable[[], None]
    play_on: Callable[[], None]
    schedule: Callable[[Press], None]
    has_host_phone: Callable[[], bool] = lambda: False
    in_reach: Callable[[], frozenset[TeamId]] = frozenset
    phones: Callable[[], frozenset[TeamId]] = frozenset
    late_answers_ns: Callable[[], int] = int
    has_buttons: Callable[[], bool] = lambda: True
    withheld: Callable[[], frozenset[tuple[TeamId, str]]] = frozenset
    hearing: Callable[[], Hearing | None] = lambda: None
    heard: Callable[[], tuple[SpokenGuess, ...]] = tuple
    own_buzz: Callable[[], None] = lambda: None
    is_heat: Callable[[], bool] = lambda: False


class Controls:
    def __init__(self, referee: Referee, box: Smartbox, requests: Requests, clock: Clock) -> None:
        self.referee = referee
        self._package = referee.package
        self._box = box
        self._requests = requests
        self._races = Races(referee, requests.say, requests.schedule, requests.phones)
        self._run_ons = Lockouts[str](RUN_ON_NS)
        self._surprises = Lockouts[str](SURPRISE_NS)
        self._down: dict[tuple[str, str], _Down] = {}
        self._entry: int | None = None
        self._peeking = False
        # Next is down where a hold would show the answer, so it acts as it comes up.
        self._next_waits = False
        self._clock = clock
        self._turn_began_ns = clock()
        self.pacing = Pacing(referee, clock, requests.late_answers_ns)

    @property
    def desk(self) -> Desk:
        referee = self.referee
        return Desk(
            dict(self._box.seated),
            self._box.reports_lifts,
            self._entry,
            self._peeking,
            self._turn_began_ns,
            referee.can_undo,
            referee.changes,
            referee.stepped,
            self._requests.phones(),
            self._races.misfires,
            self.pacing.timer.view,
            self.pacing.playback.state,
            self.pacing.interval,
            self._requests.has_host_phone(),
            self._races.delayed,
            self._requests.in_reach(),
            self._box.found,
            self._means,
            self._requests.withheld(),
            self._requests.hearing(),
            self._requests.heard(),
            self._requests.is_heat(),
        )

    @property
    def _means(self) -> Means:
        """Pins may have nothing on them, so where no team has a buzzer, phones come first."""
        game, requests = self.referee.game, self._requests
        phones_can = requests.has_host_phone() or (requests.phones() and not is_hosted(game))
        if not requests.has_buttons():
            return "phones" if phones_can else "keyboard"
        return "phones" if phones_can and not any(team.buzzer for team in game.teams.values()) else "buttons"

    @property
    def marker_use(self) -> MarkerUse | None:
        markers = self._package.markers
        return markers(self.referee.game) if markers else None

    def changed(self, before: AnyGame, now_ns: int) -> None:
        game = self.referee.game
        self._entry, self._peeking = None, False
        if (before.phase, before.turn) != (game.phase, game.turn):
            self._turn_began_ns = now_ns
        self.pacing.changed(before)
        self._races.changed(before, now_ns)

    def time_out(self, due_ns: int) -> None:
        """Unless a press from before that moment has changed things."""
        if self.pacing.timer.due_ns == due_ns:
            self.pacing.timer.stop(due_ns)
            if not self._races.delaying:
                self._act(Action("timeout"), due_ns)

    def let_go(self) -> None:
        """A menu takes over the buttons."""
        self.pacing.pause()
        self._down.clear()
        self._next_waits = False
        self._races.drop_delayed()
        self._entry, self._peeking = None, False

    def take_back(self, last: Press) -> None:
        """A menu hands the buttons back, closed by this press."""
        if last.signal in HOST_BUTTONS:
            self._run_ons.start(last.signal, last.time_ns)

    def surprise(self) -> None:
        """The table has moved on by itself. A press meant as Read on must not land as Wrong."""
        if self.referee.accepts("right") and table_reader.is_shown_to_all(self.referee.game):
            now_ns = self._clock()
            for signal in ("right", "wrong", "next"):
                self._surprises.start(signal, now_ns)

    def handle(self, event: Press | Hold | Release) -> None:
        button, game = (event.source, event.signal), self.referee.game
        if isinstance(event, Press) and event.delayed:
            self._races.take_delayed(event)
            return
        if isinstance(event, Press):
            stepping = event.signal not in HOST_BUTTONS and self._entry is not None
            if runs_on := self._run_ons.catches(event.signal, event.time_ns):
                self._requests.say(phrase("The menu is closed: wait a moment before pressing that again"))
            elif runs_on := self._surprises.bars(event.signal, event.time_ns):
                self._requests.say(phrase("The table has shown the answer: look before you press"))
            else:
                self._press(event)
            if not is_remote(event.signal):
                self._down[button] = _Down(game.phase, self.referee.changes, stepping or runs_on)
            return
        down = self._down.get(button)
        undisturbed = down is not None and (down.phase, down.changes) == (game.phase, self.referee.changes)
        fresh = down is not None and not down.continues
        if isinstance(event, Hold):
            if undisturbed and (fresh or event.signal == "undo"):
                self._hold(event)
            return
        self._down.pop(button, None)
        if event.signal == "next":
            waited, self._next_waits, self._peeking = self._next_waits, False, False
            if waited and undisturbed and not event.lost:
                self._try_host_button("next")
                return
        if undisturbed and fresh and not event.lost:
            self._release(event.signal)

    def lift(self, marker: int) -> None:
        self._try(Action("lift", number=marker))

    def host_button(self, verb: str, team: TeamId | None = None) -> None:
        """`right`, `wrong`, `next`, `hold-next` or `undo`; from a player's phone, with its team."""
        game = self.referee.game
        if self.pacing.interval and verb != "undo":
            self.pacing.interval = False
        elif verb == "undo" and self.pacing.closing:
            self.pacing.closing = None
        elif verb == "undo":
            self.referee.undo()
        elif verb == "hold-next" and game.is_over:
            self._requests.play_on()
        elif verb in ("next", "hold-next") and self._races.delaying:
            raise Ignored(phrase("Wait: someone has buzzed"))
        elif verb == "next" and self.pacing.timer.waits_for_next:
            self.pacing.timer.start(self._clock())
        else:
            self._act(replace(self._meaning_of(verb), team=team), self._clock())

    def _meaning_of(self, verb: str) -> Action:
        game, stepping = self.referee.game, self._package.stepping
        if stepping and (action := stepping.button(game, self.desk, verb)):
            return action
        return Action(table_reader.verb_for(game, verb, self.referee.accepts))

    def _act(self, action: Action, time_ns: int) -> None:
        requests = self._requests
        self.pacing.act(replace(action, phones=requests.phones(), in_reach=requests.in_reach()), time_ns)

    def _withheld(self) -> int | None:
        writing = self._package.rules.writing
        if writing is None or self.pacing.interval or self._requests.has_host_phone():
            return None
        return writing.withheld(self.referee.game)

    @property
    def _may_peek(self) -> bool:
        referee = self.referee
        judging = referee.accepts("right") and not referee.accepts("next")
        return (
            judging and referee.game.settings.get(PEEK.key) == "on" and not table_reader.reads(referee.game)
        )

    def _entries(self) -> Sequence[int]:
        stepping = self._package.stepping
        return stepping.entries(self.referee.game, self.desk) if stepping else ()

    def _try(self, action: Action) -> None:
        # An input that the phase does not list changes nothing, and needs no remark.
        with suppress(Refused):
            self.referee.act(action)

    def _try_host_button(self, verb: str) -> None:
        plays_on = verb == "hold-next" and self.referee.game.is_over
        listed = verb == "undo" or plays_on or self.referee.accepts(verb)
        try:
            self.host_button(verb)
        except Refused as refusal:
            if listed or isinstance(refusal, Ignored):
                self._requests.say(str(refusal))

    def _press(self, press: Press) -> None:
        referee, entry = self.referee, self._entry
        if press.signal not in HOST_BUTTONS:
            if team := team_behind(referee.game, press.signal):
                self._buzz(team.id, press)
        elif press.signal == "next" and self._withheld() is not None:
            self._next_waits = True
        elif press.signal == "next" and self._may_peek:
            self._peeking = True
        elif press.signal == "wrong" and entry and (entries := self._entries()):
            self._entry = max((each for each in entries if each < entry), default=entries[-1])
        elif press.signal != "undo":
            self._try_host_button(press.signal)

    def _buzz(self, team: TeamId, press: Press) -> None:
        game = self.referee.game
        if self._races.take(team, press):
            return
        if game.is_ready and game.is_playing(team):
            self._requests.say(
                press_next(self.desk, phrase("Start round"), phrase("Press Next to start the round"))
            )
        elif team == game.turn and (entries := self._entries()):
            self._entry = next((each for each in entries if each > (self._entry or 0)), entries[0])
        elif team == game.turn:
            self._requests.own_buzz()
            self._try(Action("own-buzzer", team))

    def _hold(self, hold: Hold) -> None:
        if team := team_behind(self.referee.game, hold.signal):
            # A buzzer that also steps through entries acts only on a hold that no slow step reaches.
            if hold.held_ns == (LONG_HOLD_NS if self._entries() else SHORT_HOLD_NS):
                self._try(Action("hold-buzzer", team.id))
        elif hold.signal == "next" and self._next_waits:
            self._next_waits = False
            if (question := self._withheld()) is not None:
                self.referee.answer_book.seal(question)
        elif hold.signal == "next" and hold.held_ns == LONG_HOLD_NS:
            self._try_host_button("hold-next")
        elif hold.signal == "undo" and hold.held_ns == LONG_HOLD_NS:
            self._requests.pause()

    def _release(self, signal: str) -> None:
        game = self.referee.game
        team = team_behind(game, signal)
        if signal == "undo":
            self._try_host_button("undo")
        elif signal == "next" and game.is_over:
            self._requests.say(phrase("Keep it down for two seconds"))
        elif team and team.id == game.turn and self._entry is None and self.referee.accepts("pass"):
            self._requests.say(phrase("Hold your buzzer to pass"))
