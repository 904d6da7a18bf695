"""The organiser's end: it keeps the record, and tells each table what it has to know.

Any thread may call it. Whatever it says is on its disk first, so it can be killed at any moment.
"""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from companion.core.cards import Card
from companion.core.refusal import Refused
from companion.session.folders import TOURNAMENT_RECORD
from companion.tournament.address import PLAIN_PORT, Address
from companion.tournament.link import keeping, wire
from companion.tournament.link.connection import Line, Subscriber
from companion.tournament.link.door import Door, Request, new_code
from companion.tournament.link.parcels import Shelf
from companion.tournament.link.sealing import (
    Herald,
    Junk,
    Pair,
    digest,
    id_of,
    new_secret,
    public_key,
    sender_of,
)
from companion.tournament.link.wire import (
    Bulletin,
    Denial,
    Farewell,
    Fetch,
    Knock,
    Letter,
    Parcel,
    TableStatus,
)
from companion.tournament.rules import edits, record
from companion.tournament.rules.messages import Places, TableOrder
from companion.tournament.rules.record import Tournament
from companion.tournament.rules.reports import order_for, take_report
from companion.tournament.rules.standings import standings_of
from firmware_bridge.files import write_whole
from table_words import phrase

# Of standings to all tables together, between two ticks. In a burst of results, the rest wait for the next.
BURST_BYTES = 4_000_000
_OFFICE = "office.json"


class _Office(Struct, frozen=True):
    secret: bytes
    code: str
    outside: Address | None
    # Of its own broker, where the tables last found it.
    port: int = PLAIN_PORT
    run: int = 0
    # By the id of a heat's cards: their text first, and then their pictures and sounds.
    cards: dict[str, tuple[Parcel, ...]] = field(default_factory=dict)


@dataclass
class _Contact:
    pair: Pair
    # What it was last sent, and what it last said that it has.
    order: TableOrder | None = None
    letter: wire.Stamp = wire.NEVER
    cards: Parcel | None = None
    heard_at: float | None = None
    # When the standings were last sent to it alone.
    repeated: wire.Stamp = wire.NEVER


def _results(tournament: Tournament, table: str) -> list[Places | None]:
    return [heat.sittings[table].result for heat in tournament.heats if table in heat.sittings]


class OrganiserEnd(Subscriber):
    @classmethod
    def open(
        cls,
        folder: Path,
        media: Path,
        tournament: Tournament,
        outside: Address | None = None,
        changed: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> Self:
        keeping.begin(folder)
        write_whole(folder / TOURNAMENT_RECORD, record.encoded(tournament))
        return cls(folder, media, _Office(new_secret(), new_code(), outside), changed, clock)

    @classmethod
    def resume(
        cls,
        folder: Path,
        media: Path,
        changed: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> Self | None:
        office = keeping.load(folder / _OFFICE, _Office)
        return cls(folder, media, office, changed, clock) if office else None

    def __init__(
        self,
        folder: Path,
        media: Path,
        office: _Office,
        changed: Callable[[], None],
        clock: Callable[[], float],
    ) -> None:
        self.folder, self._media, self._changed, self._clock = folder, media, changed, clock
        self._lock = threading.RLock()
        self._shelf = Shelf(folder / "cards")
        self._door = Door(office.secret, office.code, clock)
        self._contacts: dict[str, _Contact] = {}
        self._line: Line | None = None
        self._count = 0
        self._allowance = BURST_BYTES
        self._owes_standings = False
        self._shown: object = None
        self.id = id_of(public_key(office.secret))
        self.code, self.outside = office.code, office.outside
        self.has_ended = False
        # Why a table's report could not be saved. The table repeats it until it is.
        self.failure = ""
        self.tournament = record.decoded((folder / TOURNAMENT_RECORD).read_bytes())
        # The time too, so that tables still listen after the folder has been put back from a copy.
        self._save(replace(office, run=max(office.run + 1, int(time.time()))))
        self._bulletin = Bulletin(self._stamp(), standings_of(self.tournament))

    @property
    def port(self) -> int:
        return self._office.port

    @property
    def waiting(self) -> tuple[Request, ...]:
        with self._lock:
            return self._door.waiting

    def in_reach(self, table: str) -> bool:
        heard_at = contact.heard_at if (contact := self._contacts.get(table)) else None
        return heard_at is not None and self._clock() - heard_at < wire.SILENCE_SECONDS

    def has_cards(self, table: str) -> bool:
        """Whether it has said that it has those of the latest heat, or that heat has none."""
        cards = self._cards_of(order_for(self.tournament, table))
        return not cards or (table in self._contacts and self._contacts[table].cards == cards[0])

    def lacks_cards(self, number: int) -> bool:
        """Those of a heat that was seated before a restore."""
        cards = self.tournament.heat(number).cards.id
        return bool(cards) and cards not in self._office.cards

    def edit(self, change: Callable[[Tournament], Tournament]) -> None:
        with self._lock:
            self._change(change(self.tournament), self._contacts)

    def store_cards(self, cards_id: str, cards: Iterable[Card]) -> None:
        """Slow, and before the edit that seats their heat. Their pictures and sounds must be in `media`."""
        parcel = self._shelf.pack(cards, self._media)
        parcels = (parcel, *self._shelf.packet(parcel).media.values())
        with self._lock:
            self._save(replace(self._office, cards=self._office.cards | {cards_id: parcels}))

    def answer(self, table: str, digits: str, agrees: bool) -> None:
        with self._lock:
            request = next(
                (each for each in self.waiting if (each.table, each.digits) == (table, digits)), None
            )
            if request is None:
                if agrees != (table in self.tournament.open_tables):
                    raise Refused(phrase("That table is not asking to join any more"))
                return
            if agrees:
                self.edit(lambda tournament: edits.add_table(tournament, table, request.name))
                self._door.forget(table)
            else:
                self._door.deny(table, Denial("refused"))
            self._changed()

    def remove(self, table: str) -> None:
        self.edit(lambda tournament: edits.remove_table(tournament, table))

    def remember_port(self, port: int) -> None:
        with self._lock:
            if port != self.port and not self.has_ended:
                self._save(replace(self._office, port=port))

    def end(self) -> None:
        """Tells the tables that are in reach, and forgets it all."""
        with self._lock:
            keeping.end(self.folder / _OFFICE)
            self.has_ended = True
            for contact in self._contacts.values():
                self._send(contact.pair, Denial("closed"))

    def connected(self, line: Line) -> None:
        with self._lock:
            self._line = line
            line.subscribe(wire.CALLS)
            line.subscribe(wire.to_organiser(self.id))
        self._changed()

    def disconnected(self, trouble: str) -> None:
        with self._lock:
            self._line = None
            for contact in self._contacts.values():
                contact.heard_at = None
        self._changed()

    def tick(self) -> None:
        with self._lock:
            self._allowance = BURST_BYTES
            self._post_standings()
            self._show()

    def heard(self, topic: str, payload: bytes) -> None:
        key = sender_of(payload)
        table = id_of(key)
        with self._lock, suppress(Junk):
            pair = self._contacts[table].pair if table in self._contacts else Pair(self._office.secret, key)
            if topic == wire.CALLS:
                self._send(pair, wire.Greeting())
                return
            message = pair.open(payload, wire.FROM_TABLE)
            entered = self.tournament.tables.get(table)
            if isinstance(message, Farewell):
                self._contacts.pop(table, None)
            elif self.has_ended or (entered and entered.removed):
                self._send(pair, Denial("closed" if self.has_ended else "removed"))
            elif entered:
                self._serve(table, self._contacts.setdefault(table, _Contact(pair)), message)
            elif isinstance(message, Knock):
                self._send(pair, self._door.knock(key, message, self.tournament.name))
                self._show()

    def _serve(self, table: str, contact: _Contact, message: Knock | TableStatus | Fetch) -> None:
        if isinstance(message, Fetch):
            if message.parcel in self._cards_of(order_for(self.tournament, table)):
                self._send(contact.pair, self._shelf.piece(message))
            return
        # Whatever it said, it gets a letter.
        contact.order = None
        if isinstance(message, Knock):
            self._write_to([table])
            return
        # Only what names a newer letter of this run shows that the table is there: the rest may be replayed.
        before = self.in_reach(table), contact.cards, self.failure
        if message.letter > max(contact.letter, (self._office.run, 0)):
            contact.letter, contact.cards, contact.heard_at = message.letter, message.cards, self._clock()
        # With a later letter it has surely missed them. Till then they may be on their way, behind a queue.
        if message.standings < self._bulletin.stamp and message.letter > max(
            self._bulletin.stamp, contact.repeated
        ):
            contact.repeated = self._stamp()
            self._send(contact.pair, self._bulletin)
        tournament = self.tournament
        for report in message.reports:
            tournament = take_report(tournament, table, report)
        try:
            self._change(tournament, [table], _results(tournament, table) != _results(self.tournament, table))
        except OSError as error:
            self.failure = keeping.cannot_save(error)
        self._write_to([table])
        if before != (self.in_reach(table), contact.cards, self.failure):
            self._changed()

    def _change(self, tournament: Tournament, touched: Iterable[str], moves_standings: bool = True) -> None:
        if tournament is self.tournament or self.has_ended:
            return
        write_whole(self.folder / TOURNAMENT_RECORD, record.encoded(tournament))
        self.tournament, self.failure = tournament, ""
        self._owes_standings |= moves_standings
        self._post_standings()
        self._write_to(touched)
        self._changed()

    def _post_standings(self) -> None:
        if not self._owes_standings or self._allowance <= 0:
            return
        self._owes_standings = False
        standings, before = standings_of(self.tournament), self._bulletin.standings
        if replace(standings, revision=before.revision) != before:
            self._bulletin = Bulletin(self._stamp(), standings)
            if self._line:
                sealed = self._herald().seal(self._bulletin)
                self._allowance -= len(sealed) * len(self._contacts)
                self._line.publish(wire.to_all(self.id), sealed)

    def _write_to(self, tables: Iterable[str]) -> None:
        """Those whose order is new. A table that has missed a new key is sent the standings when it asks."""
        circle = self._herald().circle
        for table in list(tables):
            contact = self._contacts[table]
            if self.tournament.tables[table].removed:
                self._send(self._contacts.pop(table).pair, Denial("removed"))
            elif (order := order_for(self.tournament, table)) != contact.order:
                contact.order = order
                cards = next(iter(self._cards_of(order)), None)
                self._send(contact.pair, Letter(self._stamp(), order, cards, circle, self.outside is None))

    def _herald(self) -> Herald:
        """Its key is another after each removal."""
        removed = (table.encode() for table, each in self.tournament.tables.items() if each.removed)
        return Herald(self._office.secret, digest(b"shared", self._office.secret, *removed))

    def _cards_of(self, order: TableOrder) -> tuple[Parcel, ...]:
        return self._office.cards.get(order.heat.cards, ()) if order.heat else ()

    def _show(self) -> None:
        shown = self._door.waiting, list(filter(self.in_reach, self._contacts))
        if shown != self._shown:
            self._shown = shown
            self._changed()

    def _send(self, pair: Pair, message: Struct) -> None:
        if self._line:
            self._line.publish(wire.to_table(id_of(pair.other)), pair.seal(message))

    def _stamp(self) -> wire.Stamp:
        self._count += 1
        return self._office.run, self._count

    def _save(self, office: _Office) -> None:
        keeping.save(self.folder / _OFFICE, office)
        self._office = office
