"""What both games' rooms have: seats, a beginning, and a rematch."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from nolipan.phrases import Phrase, phrase
from nolipan.rooms import actions, events
from nolipan.rooms.actions import Action
from nolipan.rooms.events import Event
from nolipan.rooms.log import Listing
from nolipan.rooms.referee import Referee, Step, View
from nolipan.rooms.seats import (
    GRACE_SECONDS,
    Presence,
    RefusedError,
    Seat,
    Visitor,
    checked_name,
)


@dataclass(frozen=True)
class Summary:
    """A line in a list of games."""

    variant: Phrase | str
    status: Phrase
    your_turn: bool = False


def first_events(opened: events.Opened) -> list[Event]:
    """A room whose seats are full begins at once."""
    return [opened] if any(seat.vacant for seat in opened.seats) else [opened, events.Began()]


class Room(Referee[Event, Action]):
    level_names: ClassVar[dict[int, Phrase]]

    def __init__(self, room_id: str, opened: events.Opened, at: float) -> None:
        super().__init__(room_id, opened.seed, at)
        self.opened = opened
        self.seats = list(opened.seats)
        self.begun = False
        self.wants_rematch: set[str] = set()
        self.rematch: str | None = None

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    @abstractmethod
    def summary(self, visitor: Visitor) -> Summary: ...

    @abstractmethod
    def default_name(self, index: int) -> Phrase: ...

    @abstractmethod
    def _decide_play(self, visitor: Visitor, action: Action) -> Sequence[Event] | None:
        """None for an action that belongs to another game."""

    @abstractmethod
    def _apply_play(self, event: Event, at: float) -> None: ...

    @abstractmethod
    def _view_play(self, visitor: Visitor, now: float) -> View: ...

    @abstractmethod
    def _opening_for_rematch(self, seed: str) -> events.Opened: ...

    def _next_in_play(self, presence: Presence) -> Step[Event] | None:
        return None

    def decide(self, visitor: Visitor, action: Action) -> Sequence[Event]:
        match action:
            case actions.Sit():
                return self._sit(visitor, checked_name(action.name))
            case actions.FreeSeat():
                return self._free(visitor, action.seat)
            case actions.Begin():
                return self._begin(visitor)
        if not self.seats_of(visitor):
            raise RefusedError("not-seated", phrase("You are watching this game, not playing it."))
        if not self.begun:
            raise RefusedError("not-begun", phrase("The game has not begun."))
        if isinstance(action, actions.Rematch):
            if not self.finished:
                raise RefusedError("not-finished", phrase("The game is not over yet."))
            if not self.allows_rematch:
                raise RefusedError("tournament", phrase("A tournament game has no undo and no rematch."))
            return [] if visitor.id in self.wants_rematch else [events.RematchAsked(visitor.id)]
        if self.finished:
            raise RefusedError("game-over", phrase("The game is over."))
        decided = self._decide_play(visitor, action)
        if decided is None:
            raise RefusedError("wrong-game", phrase("That action belongs to another game."))
        return decided

    def next_step(self, presence: Presence) -> Step[Event] | None:
        if not self.begun:
            return None if self.has_vacancy else Step(self.updated, [events.Began()])
        return self._next_rematch(presence) if self.finished else self._next_in_play(presence)

    def apply(self, event: Event, at: float) -> None:
        super().apply(event, at)
        match event:
            case events.SeatChanged(index, seat):
                self.seats[index] = seat
            case events.RematchAsked(visitor):
                self.wants_rematch.add(visitor)
            case events.RematchOpened(room):
                self.rematch = room
            case events.Began():
                self.begun = True
                self.seats = [seat for seat in self.seats if not seat.vacant]
                self._apply_play(event, at)
            case _:
                self._apply_play(event, at)

    def view(self, visitor: Visitor, presence: Presence, now: float) -> View:
        return {
            "code": self.opened.code,
            "begun": self.begun,
            "finished": self.finished,
            "canSit": self._may_sit(visitor),
            "canBegin": self._may_begin(visitor),
            "watching": len(presence.connections.keys() - self.people),
            "allowsRematch": self.allows_rematch,
            "rematch": self.rematch,
            "seats": [
                {
                    "name": self.name(index, visitor),
                    "level": None if seat.level is None else self.level_names[seat.level],
                    "vacant": seat.vacant,
                    "mine": seat.visitor == visitor.id,
                    "away": seat.visitor is not None and seat.visitor not in presence,
                    "canFree": self._may_free(visitor, seat),
                    "wantsRematch": seat.visitor in self.wants_rematch,
                }
                for index, seat in enumerate(self.seats)
            ],
            **self._view_play(visitor, now),
        }

    def listing(self) -> Listing:
        return Listing(self.id, self.opened.code, frozenset(self.people), self.finished, self.updated)

    def sequels(self, happened: Sequence[Event]) -> dict[str, Sequence[Event]]:
        opened = (event.room for event in happened if isinstance(event, events.RematchOpened))
        return {room: first_events(self.rematch_opening()) for room in opened}

    def rematch_opening(self) -> events.Opened:
        return self._opening_for_rematch(self.chance.secret("rematch seed"))

    @property
    def allows_rematch(self) -> bool:
        return True

    @property
    def people(self) -> set[str]:
        return {seat.visitor for seat in self.seats if seat.visitor}

    @property
    def has_vacancy(self) -> bool:
        return any(seat.vacant for seat in self.seats)

    def seats_of(self, visitor: Visitor) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.visitor == visitor.id]

    def name(self, index: int, reader: Visitor | None = None) -> str | Phrase:
        if reader and self.seats_of(reader) == [index] and not self.seats[index].name:
            return phrase("You")
        return self.seats[index].name or self.default_name(index)

    def _check_own_seat(self, visitor: Visitor, index: int) -> None:
        if index not in self.seats_of(visitor):
            raise RefusedError("not-your-seat", phrase("That is not your seat."))

    def _gone_at(self, visitor: str, presence: Presence) -> float:
        """When a disconnected person stops being waited for."""
        return presence.changed.get(visitor, self.updated) + GRACE_SECONDS

    def _may_sit(self, visitor: Visitor) -> bool:
        return self.has_vacancy and not self.finished and not self.seats_of(visitor)

    def _sit(self, visitor: Visitor, name: str) -> Sequence[Event]:
        if self.seats_of(visitor):
            raise RefusedError("already-seated", phrase("You already have a seat."))
        if not self._may_sit(visitor):
            raise RefusedError("no-seat", phrase("Every seat is taken, but you can watch."))
        vacant = [(index, seat) for index, seat in enumerate(self.seats) if seat.vacant]
        if self.opened.code is None and len(vacant) > 1:
            # The seats of one screen move to a new device together.
            return [events.SeatChanged(index, Seat(seat.name, visitor.id)) for index, seat in vacant]
        index, seat = next((entry for entry in vacant if entry[1].name == name), vacant[0])
        return [events.SeatChanged(index, Seat(name or seat.name, visitor.id))]

    def _may_free(self, visitor: Visitor, seat: Seat) -> bool:
        if self.finished or seat.visitor in (None, visitor.id):
            return False
        return visitor.owner or (not self.begun and visitor.id == self.opened.host)

    def _free(self, visitor: Visitor, index: int) -> Sequence[Event]:
        if index not in range(len(self.seats)) or not self._may_free(visitor, self.seats[index]):
            raise RefusedError("cannot-free", phrase("You cannot free that seat."))
        return [
            events.SeatChanged(other, replace(seat, visitor=None) if self.begun else Seat())
            for other, seat in enumerate(self.seats)
            if seat.visitor == self.seats[index].visitor
        ]

    def _may_begin(self, visitor: Visitor) -> bool:
        taken = sum(not seat.vacant for seat in self.seats)
        return not self.begun and taken >= 2 and (visitor.owner or visitor.id == self.opened.host)

    def _begin(self, visitor: Visitor) -> Sequence[Event]:
        if not self._may_begin(visitor):
            raise RefusedError(
                "cannot-begin", phrase("The host begins the game, once there are two players.")
            )
        return [events.Began()]

    def _next_rematch(self, presence: Presence) -> Step[Event] | None:
        """It takes everyone who is still here; if there were others, at least one of them."""
        if self.rematch or len(self.wants_rematch) < min(2, len(self.people)) or not self.wants_rematch:
            return None
        undecided = self.people - self.wants_rematch
        if any(visitor in presence for visitor in undecided):
            return None
        at = max((self._gone_at(visitor, presence) for visitor in undecided), default=self.updated)
        return Step(at, [events.RematchOpened(self.chance.secret("rematch room")[:20])])
