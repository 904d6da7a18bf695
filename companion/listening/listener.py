"""When the table listens, and to whom. It runs on the referee's thread, and waits for nothing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from companion.core import line, table_reader
from companion.core.cards import Card, language_of
from companion.core.events import Buzzed
from companion.core.race import JUDGING
from companion.core.state import AnyGame
from companion.core.teams import TeamId
from companion.listening.protocol import LANGUAGE, Heard
from companion.session.dialogs import Dialogs
from companion.session.play.current import Play
from companion.session.sounds import SPEAK_NOW, Sounds, cue_for
from companion.views.hearing import Hearing
from firmware_bridge.hub import Hub
from firmware_bridge.signals import MS, QueuedCall
from table_words import phrase

# A sound that has been stopped is still on its way through a television and the room.
ECHO_NS = 150 * MS
# Tied players may both shout at once, and neither's shout may count for the other.
TIE_PAUSE_NS = 1200 * MS
TURN_PAUSE_NS = 400 * MS
# The microphone opens once the screen has drawn, or after this if there is no screen.
FRAME_WAIT_NS = 30 * MS

COULD_NOT_LISTEN = phrase("The table could not listen: judge this one yourselves")
SAY_IT_AGAIN = phrase("Say it again")
REMARKS = {"right": phrase("Right!"), "no": phrase("I don't think so"), "unsure": phrase("I'm not sure")}


class Ears(Protocol):
    @property
    def can_hear(self) -> bool: ...

    def listen(self, card: Card, from_ns: int, on_heard: Callable[[Heard | None], None]) -> None:
        """Sound from before `from_ns` is dropped. `on_heard` is told on any thread: None for a fault."""

    def start(self) -> None:
        """Open the microphone, if `listen` has asked for it."""

    def stop(self) -> None: ...


class TableVoice(Protocol):
    # When it finishes, or last fell silent.
    quiet_ns: int
    remarks: tuple[str, ...]

    def interject(self, text: str) -> None: ...


class _Turn(NamedTuple):
    card: Card
    place: int
    team: TeamId


def _turn_of(game: AnyGame) -> _Turn | None:
    if game.card and game.turn and table_reader.takes_words(game, game.turn):
        return _Turn(game.card, game.own.place, game.turn)
    return None


class AnswerListener:
    def __init__(self, play: Play, dialogs: Dialogs, sounds: Sounds, hub: Hub, ears: Ears) -> None:
        self._play, self._dialogs, self._sounds, self._hub, self._ears = play, dialogs, sounds, hub, ears
        self._voice: TableVoice | None = None
        # The answer that it has taken up, even if it has since left that one to the people.
        self._turn: _Turn | None = None
        # Before the cue and the voice, which keep quiet if it listens.
        play.on_change.insert(0, self._follow)
        play.on_own_buzz.append(self._buzzed)

    def speak_with(self, voice: TableVoice) -> None:
        self._voice, voice.remarks = voice, (*REMARKS.values(), SAY_IT_AGAIN)

    def settle(self) -> None:
        """Once the events so far are dealt with, and before their picture is drawn."""
        hearing = self._play.hearing
        if hearing and hearing.needs_quiet and self._dialogs.top:
            self._end()
        elif hearing and not self._is_able:
            self._end()
            self._play.say(COULD_NOT_LISTEN)

    @property
    def _is_able(self) -> bool:
        return self._ears.can_hear and self._play.language() == LANGUAGE

    def _follow(self, before: AnyGame | None) -> None:
        game = self._play.referee.game
        turn = _turn_of(game) if self._play.awaits_guess else None
        stepped = before is not None and self._play.referee.stepped
        if stepped and turn == self._turn:
            return
        follows_another = self._turn is not None
        self._end()
        if not (before and stepped and turn and self._is_able):
            return
        if language_of(turn.card.deck, LANGUAGE) != LANGUAGE:
            return
        if game.phase != JUDGING:
            if turn != _turn_of(before):
                self._turn, self._play.hearing = turn, Hearing(turn.team, "awaits-buzz")
        elif any(isinstance(event, Buzzed) for event in game.events):
            self._turn = turn
            if len(line.guessers(game)) == 1:
                self._listen(turn)
            elif cue := cue_for(game):
                self._sounds.play(cue)
                self._call(turn, game.name_of(turn.team), TIE_PAUSE_NS)
        elif follows_another:
            self._turn = turn
            self._call(turn, game.name_of(turn.team), TURN_PAUSE_NS)

    def _buzzed(self) -> None:
        if self._turn and self._play.hearing and self._play.hearing.stage == "awaits-buzz":
            self._listen(self._turn)

    def _end(self) -> None:
        self._turn = None
        if self._play.hearing:
            self._play.hearing = None
            self._ears.stop()

    def _if_still(self, hearing: Hearing | None, job: Callable[[], None]) -> None:
        """Each stage is a new object, so what was meant for one never lands on a later one."""
        self.settle()
        if hearing is self._play.hearing:
            job()

    def _at(self, time_ns: int, job: Callable[[], None]) -> None:
        self._hub.schedule(QueuedCall(time_ns, partial(self._if_still, self._play.hearing, job)))

    @property
    def _echo_ends_ns(self) -> int:
        return self._voice.quiet_ns + ECHO_NS if self._voice else 0

    def _say(self, text: str) -> None:
        if self._voice:
            self._voice.interject(text)

    def _call(self, turn: _Turn, words: str, pause_ns: int, again: bool = False) -> None:
        def call() -> None:
            self._say(words)
            self._at(max(self._hub.clock(), self._echo_ends_ns), partial(self._listen, turn, again))

        self._play.hearing = Hearing(turn.team, "calling", again)
        self._at(self._hub.clock() + pause_ns, call)

    def _listen(self, turn: _Turn, again: bool = False) -> None:
        """The voice and a card's sound stop now. If neither was sounding, every sample counts."""
        now_ns, hearing = self._hub.clock(), Hearing(turn.team, "listening", again)
        from_ns = now_ns + ECHO_NS if turn.card.sound else min(self._echo_ends_ns, now_ns + ECHO_NS)

        def on_heard(heard: Heard | None) -> None:
            self._hub.post(partial(self._if_still, hearing, partial(self._take, turn, heard, again)))

        self._play.hearing = hearing
        self._sounds.play(SPEAK_NOW)
        self._ears.listen(turn.card, from_ns, on_heard)
        self._at(now_ns + FRAME_WAIT_NS, self._ears.start)

    def _take(self, turn: _Turn, heard: Heard | None, again: bool) -> None:
        play = self._play
        self._ears.stop()
        if heard and not play.takes_by_ear(heard.verdict):
            play.hearing = Hearing(turn.team, "left-to-phone")
            return
        if heard and not heard.words and not again:
            self._call(turn, SAY_IT_AGAIN, 0, again=True)
            return
        play.hearing = None
        if heard is None:
            play.say(COULD_NOT_LISTEN)
        elif not heard.words:
            play.say(phrase("The table caught nothing: judge this one yourselves"))
        else:
            play.hear(heard.words, heard.verdict)
            play.under_way().surprise()
            if len(play.under_way().desk.heard) == 1:
                self._say(REMARKS[heard.verdict])
