"""Who sits where in a game, and the lobby's actions: sitting down, freeing a seat and beginning."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from nolipan.games import events
from nolipan.games.events import Event
from nolipan.games.seats import Seat
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.runtime.errors import RefusedError
from nolipan.runtime.visitor import Visitor


class Seating(ABC):
    """The part of a `Room` that knows its seats. It only decides; `Room.apply` makes the changes.

    A seat is known by its index. One visitor has several seats when people share a screen.
    """

    def __init__(self, opened: events.Opened) -> None:
        self.opened = opened
        self.seats = list(opened.seats)
        self.begun = False
        self.called_off = False

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether the game is over."""

    @abstractmethod
    def default_name(self, index: int) -> Phrase:
        """Return the name of a seat whose player gave none."""

    @property
    def people(self) -> set[str]:
        """The ids of the visitors who have a seat."""
        return {seat.visitor for seat in self.seats if seat.visitor}

    @property
    def players(self) -> set[str]:
        """The ids of the seated visitors who have not left the game."""
        return {
            seat.visitor for index, seat in enumerate(self.seats) if seat.visitor and not self.has_left(index)
        }

    @property
    def host(self) -> str:
        """The visitor who opened the game or, once they have left, the next person at the table."""
        seated = [seat.visitor for seat in self.seats if seat.visitor]
        return seated[0] if seated and self.opened.host not in seated else self.opened.host

    def has_left(self, index: int) -> bool:
        """Return whether a seat's player has left for good, in a game that can go on without them."""
        return False

    @property
    def has_vacancy(self) -> bool:
        return any(seat.vacant for seat in self.seats)

    def seats_of(self, visitor: Visitor) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.visitor == visitor.id]

    def name(self, index: int, reader: Visitor | None = None) -> str | Phrase:
        """Return a seat's name. If it has none and is the reader's only seat, it is called “You”."""
        if reader and self.seats_of(reader) == [index] and not self.seats[index].name:
            return phrase("You")
        return self.seats[index].name or self.default_name(index)

    def _check_own_seat(self, visitor: Visitor, index: int) -> None:
        if index not in self.seats_of(visitor):
            raise RefusedError("not-your-seat", phrase("That is not your seat."))

    def _may_sit(self, visitor: Visitor) -> bool:
        return self.has_vacancy and not (self.finished or self.called_off or self.seats_of(visitor))

    def _sit(self, visitor: Visitor, name: str) -> Sequence[Event]:
        if self.seats_of(visitor):
            raise RefusedError("already-seated", phrase("You already have a seat."))
        if self.called_off:
            raise RefusedError("no-seat", phrase("This game was called off."))
        if not self._may_sit(visitor):
            raise RefusedError("no-seat", phrase("Every seat is taken, but you can watch."))
        vacant = [(index, seat) for index, seat in enumerate(self.seats) if seat.vacant]
        if self.opened.code is None and len(vacant) > 1:
            # The seats of one screen move to a new device together.
            return [events.SeatChanged(index, Seat(seat.name, visitor.id)) for index, seat in vacant]
        index, seat = next((entry for entry in vacant if entry[1].name == name), vacant[0])
        return [events.SeatChanged(index, Seat(name or seat.name, visitor.id))]

    def _may_free(self, visitor: Visitor, seat: Seat) -> bool:
        """Return whether the visitor may empty another's seat.

        The server's owner may until the game ends, and the host may until it begins.
        """
        if self.finished or seat.visitor == visitor.id or seat.visitor not in self.players:
            return False
        return visitor.owner or (not self.begun and visitor.id == self.host)

    def _free(self, visitor: Visitor, index: int) -> Sequence[Event]:
        """Empty every seat that this seat's visitor has. In a begun game the seats keep their names."""
        if index not in range(len(self.seats)) or not self._may_free(visitor, self.seats[index]):
            raise RefusedError("cannot-free", phrase("You cannot free that seat."))
        return [
            events.SeatChanged(other, replace(seat, visitor=None) if self.begun else Seat())
            for other, seat in enumerate(self.seats)
            if seat.visitor == self.seats[index].visitor
        ]

    def _may_begin(self, visitor: Visitor) -> bool:
        taken = sum(not seat.vacant for seat in self.seats)
        waiting = not (self.begun or self.called_off)
        return waiting and taken >= 2 and (visitor.owner or visitor.id == self.host)

    def _begin(self, visitor: Visitor) -> Sequence[Event]:
        if not self._may_begin(visitor):
            raise RefusedError(
                "cannot-begin", phrase("The host begins the game, once there are two players.")
            )
        return [events.Began()]
