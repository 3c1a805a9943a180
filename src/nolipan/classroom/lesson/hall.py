"""Several games at once, each refereed by its own room inside the lesson."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from nolipan.classroom.lesson import actions, events
from nolipan.classroom.lesson.activity import Activity, not_now
from nolipan.classroom.lesson.register import Pupil, Register
from nolipan.phrases import phrase
from nolipan.rooms import actions as game_actions
from nolipan.rooms import events as game
from nolipan.rooms.referee import Chance, Step
from nolipan.rooms.room import Room, first_events
from nolipan.rooms.seats import Presence, RefusedError, Seat, Visitor

_Game = TypeVar("_Game", bound=Room)
_TEACHER = "teacher"


def seat_for(pupil: Pupil) -> Seat:
    return Seat(pupil.label, str(pupil.id))


def as_player(pupil: Pupil) -> Visitor:
    return Visitor(str(pupil.id))


def at_table(table: int, happened: Iterable[game.Event]) -> list[events.Event]:
    return [events.AtTable(table, event) for event in happened]


def presence_at(room: Room, presence: Presence) -> Presence:
    """The rest of the class is not watching this table."""
    return Presence(Counter(pupil for pupil in room.people if pupil in presence), presence.changed)


class Hall(Activity, Generic[_Game]):
    def __init__(self, register: Register, chance: Chance) -> None:
        super().__init__(register, chance)
        self.tables: dict[int, _Game] = {}
        self.games: list[_Game] = []  # also those that a rematch or a new round replaced
        self._players: set[str | None] = set()  # who has taken a tile, moved or resigned

    @property
    def is_ticking(self) -> bool:
        return not self.ended and any(not room.finished for room in self.tables.values())

    def table_of(self, pupil: Pupil) -> int | None:
        return next((table for table, room in self.tables.items() if str(pupil.id) in room.people), None)

    def has_played(self, pupil: Pupil) -> bool:
        return str(pupil.id) in self._players

    def play(self, pupil: Pupil, action: actions.Action) -> Sequence[events.Event]:
        table = self.table_of(pupil)
        if table is None:
            raise RefusedError("not-seated", phrase("You are watching this game, not playing it."))
        if not isinstance(action, game_actions.Action):
            raise not_now()
        return at_table(table, self.tables[table].decide(as_player(pupil), action))

    def next_step(self, presence: Presence) -> Step[events.Event] | None:
        steps = (
            (step, table)
            for table, room in self.tables.items()
            if (step := room.next_step(self._waited_for(room, presence)))
        )
        step, table = min(steps, key=lambda entry: entry[0].at, default=(None, 0))
        if step is None:
            return None
        if isinstance(step.events[0], game.RematchOpened):
            return Step(step.at, at_table(table, first_events(self.tables[table].rematch_opening())))
        return Step(step.at, at_table(table, step.events))

    def apply(self, event: events.Event, now: float) -> None:
        match event:
            case events.AtTable(table, game.Opened() as opened):
                self.tables[table] = self._open(str(len(self.games)), opened, now)
                self.games.append(self.tables[table])
            case events.AtTable(table, happened):
                room = self.tables[table]
                if (seat := self._actor(room, happened)) is not None:
                    self._players.add(room.seats[seat].visitor)
                room.apply(happened, now)
            case events.Renamed() | events.PupilAdded():
                for room in self.games:
                    room.seats = [replace(seat, name=self._label(seat)) for seat in room.seats]

    def _waited_for(self, room: _Game, presence: Presence) -> Presence:
        return presence_at(room, presence)

    def _label(self, seat: Seat) -> str:
        return self.register.pupils[int(seat.visitor)].label if seat.visitor else ""

    def _seating(
        self, table: int, setup: game.TusksSetup | game.PharaohSetup, seats: Iterable[Seat]
    ) -> list[events.Event]:
        seed = self.chance.secret(f"table {table} after {len(self.games)}")
        return at_table(table, first_events(game.Opened(setup, tuple(seats), _TEACHER, seed)))

    @abstractmethod
    def _actor(self, room: _Game, event: game.Event) -> int | None:
        """The seat whose play this event is, asked before it is applied."""

    @abstractmethod
    def _open(self, room_id: str, opened: game.Opened, now: float) -> _Game: ...
