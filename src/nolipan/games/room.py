"""What both games' rooms have: seats, a beginning, ways to leave, and a rematch."""

from abc import abstractmethod
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from nolipan.games import actions, events
from nolipan.games.actions import Action
from nolipan.games.events import Event
from nolipan.games.rematch import RematchOffer
from nolipan.games.seats import Seat
from nolipan.games.view import RoomView
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.runtime.errors import RefusedError
from nolipan.runtime.log import Listing
from nolipan.runtime.names import checked_name
from nolipan.runtime.presence import GRACE_SECONDS, Presence
from nolipan.runtime.referee import Referee, TimedEvents, View
from nolipan.runtime.visitor import Visitor

TEACHER = "teacher"  # the host of the games at a lesson's tables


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
        self.called_off = False
        self.rematch = RematchOffer()
        self._removed_by: set[str] = set()
        self._listed_at = at  # one player's tidying up must not reorder the other's list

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
    def _view_play(self, shared: RoomView, visitor: Visitor, now: float) -> RoomView: ...

    @abstractmethod
    def _opening_for_rematch(self, seed: str) -> events.Opened: ...

    def _next_in_play(self, presence: Presence) -> TimedEvents[Event] | None:
        return None

    def _leave_play(self, visitor: Visitor, seats: Sequence[int]) -> Sequence[Event]:
        """Return the events of leaving a game in progress. Unless a game knows better, that is resigning."""
        return self._decide_play(visitor, actions.Resign(id="leave", seat=seats[0])) or []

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
        if self.in_lesson and isinstance(
            action, actions.LeaveGame | actions.RemoveGame | actions.DeclineRematch
        ):
            raise RefusedError("in-lesson", phrase("In a lesson, the teacher decides who sits where."))
        if isinstance(action, actions.RemoveGame):
            return self._remove(visitor)
        decided = self._decide_seated(visitor, action)
        if decided and visitor.id in self._removed_by:
            return [events.ListChanged(visitor.id, listed=True), *decided]
        return decided

    def _decide_seated(self, visitor: Visitor, action: Action) -> Sequence[Event]:
        if isinstance(action, actions.LeaveGame):
            return self._leave(visitor, action.seats or self.seats_of(visitor))
        if not self.begun:
            raise RefusedError("not-begun", phrase("The game has not begun."))
        if isinstance(action, actions.Rematch | actions.DeclineRematch):
            return self._answer_rematch(visitor, action)
        self._check_not_over()
        decided = self._decide_play(visitor, action)
        if decided is None:
            raise RefusedError("wrong-game", phrase("That action belongs to another game."))
        return decided

    def next_step(self, presence: Presence) -> TimedEvents[Event] | None:
        if not self.begun:
            return None if self.has_vacancy else TimedEvents(self.updated, [events.Began()])
        return self._next_rematch(presence) if self.finished else self._next_in_play(presence)

    def apply(self, event: Event, at: float) -> None:
        super().apply(event, at)
        if not isinstance(event, events.ListChanged):
            self._listed_at = at
        match event:
            case events.SeatChanged(index, seat):
                self.seats[index] = seat
            case events.CalledOff():
                self.called_off = True
            case events.ListChanged(visitor, listed=True):
                self._removed_by.discard(visitor)
            case events.ListChanged(visitor, listed=False):
                self._removed_by.add(visitor)
                self.rematch.apply(event, self.people)
            case events.RematchAsked() | events.RematchDeclined() | events.RematchOpened():
                self.rematch.apply(event, self.people)
            case events.Began():
                self.begun = True
                self.seats = [seat for seat in self.seats if not seat.vacant]
                self._apply_play(event, at)
            case _:
                self._apply_play(event, at)

    def view(self, visitor: Visitor, presence: Presence, now: float) -> View:
        return {**self._view_play(self._shared_view(visitor, presence), visitor, now)}

    def _shared_view(self, visitor: Visitor, presence: Presence) -> RoomView:
        people = self.people
        return {
            "code": self.opened.code,
            "begun": self.begun,
            "finished": self.finished,
            "calledOff": self.called_off,
            "canLeave": not self.in_lesson and not self.finished and visitor.id in self.players,
            "canSit": self._may_sit(visitor),
            "canBegin": self._may_begin(visitor),
            "watching": sum(one not in people for one in presence.visitors),
            "allowsRematch": self.allows_rematch,
            "rematchPossible": self.rematch.is_possible_for(visitor.id, people),
            "rematchNews": self.rematch_news(visitor, {one for one in people if one not in presence}),
            "rematch": self.rematch.room,
            "seats": [
                {
                    "name": self.name(index, visitor),
                    "level": None if seat.level is None else self.level_names[seat.level],
                    "vacant": seat.vacant,
                    "mine": seat.visitor == visitor.id,
                    "away": seat.visitor is not None and seat.visitor not in presence,
                    "canFree": self._may_free(visitor, seat),
                    "wantsRematch": seat.visitor in self.wants_rematch,
                    "declinedRematch": seat.visitor in self.rematch.declined,
                    "left": self.has_left(index),
                }
                for index, seat in enumerate(self.seats)
            ],
        }

    def listing(self) -> Listing:
        # Whoever has left sees the game again once it is over, among their finished ones.
        listed = (self.people if self.finished else self.players) - self._removed_by
        return Listing(
            self.id,
            self.opened.code,
            frozenset(listed),
            self.finished or self.called_off,
            self._listed_at,
            removed_by=frozenset(self._removed_by & self.people),
        )

    def sequels(self, happened: Sequence[Event]) -> dict[str, Sequence[Event]]:
        opened = (event.room for event in happened if isinstance(event, events.RematchOpened))
        return {room: first_events(self.rematch_opening()) for room in opened}

    def rematch_news(self, visitor: Visitor, away: Container[str] = ()) -> Phrase | None:
        if self.in_lesson:
            return None
        names = {seat.visitor: self.name(index) for index, seat in enumerate(self.seats) if seat.visitor}
        return self.rematch.news_for(visitor.id, names, away)

    def rematch_opening(self) -> events.Opened:
        return self._opening_for_rematch(self.chance.secret("rematch seed"))

    @property
    def allows_rematch(self) -> bool:
        return True

    @property
    def wants_rematch(self) -> set[str]:
        return self.rematch.asked

    @property
    def people(self) -> set[str]:
        return {seat.visitor for seat in self.seats if seat.visitor}

    @property
    def players(self) -> set[str]:
        """The people who have not left the game."""
        return {
            seat.visitor for index, seat in enumerate(self.seats) if seat.visitor and not self.has_left(index)
        }

    @property
    def host(self) -> str:
        """Whoever opened the game or, once they have left, the next person at the table."""
        seated = [seat.visitor for seat in self.seats if seat.visitor]
        return seated[0] if seated and self.opened.host not in seated else self.opened.host

    @property
    def in_lesson(self) -> bool:
        return self.opened.host == TEACHER

    def has_left(self, index: int) -> bool:
        return False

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

    def _check_not_over(self) -> None:
        if self.finished:
            raise RefusedError("game-over", phrase("The game is over."))

    def _gone_at(self, visitor: str, presence: Presence) -> float:
        """When a disconnected person stops being waited for."""
        return presence.changed.get(visitor, self.updated) + GRACE_SECONDS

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
        if self.finished or seat.visitor == visitor.id or seat.visitor not in self.players:
            return False
        return visitor.owner or (not self.begun and visitor.id == self.host)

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
        waiting = not (self.begun or self.called_off)
        return waiting and taken >= 2 and (visitor.owner or visitor.id == self.host)

    def _begin(self, visitor: Visitor) -> Sequence[Event]:
        if not self._may_begin(visitor):
            raise RefusedError(
                "cannot-begin", phrase("The host begins the game, once there are two players.")
            )
        return [events.Began()]

    def _leave(self, visitor: Visitor, seats: Sequence[int]) -> Sequence[Event]:
        for index in seats:
            self._check_own_seat(visitor, index)
        self._check_not_over()
        if self.begun:
            leaving = [index for index in dict.fromkeys(seats) if not self.has_left(index)]
            return self._leave_play(visitor, leaving) if leaving else []
        freed = [events.SeatChanged(index, Seat()) for index in self.seats_of(visitor)]
        return freed if len(self.people) > 1 else [*freed, events.CalledOff()]

    def _remove(self, visitor: Visitor) -> Sequence[Event]:
        """A game that no other person waits for is only hidden, so its link can still bring it back."""
        if not (self.begun or self.finished):
            return self._leave(visitor, self.seats_of(visitor))
        if visitor.id in self._removed_by:
            return []
        awaited = not self.finished and self.players - {visitor.id}
        left = self._leave(visitor, self.seats_of(visitor)) if awaited else []
        return [*left, events.ListChanged(visitor.id, listed=False)]

    def _answer_rematch(
        self, visitor: Visitor, action: actions.Rematch | actions.DeclineRematch
    ) -> Sequence[Event]:
        if not self.finished:
            raise RefusedError("not-finished", phrase("The game is not over yet."))
        if not self.allows_rematch:
            raise RefusedError("tournament", phrase("A tournament game has no undo and no rematch."))
        if isinstance(action, actions.DeclineRematch):
            answerable = self.rematch.is_open and visitor.id not in self.rematch.declined
            return [events.RematchDeclined(visitor.id)] if answerable else []
        if visitor.id in self.wants_rematch:
            return []
        if not self.rematch.is_possible_for(visitor.id, self.people):
            raise RefusedError("no-rematch", phrase("There will be no rematch this time."))
        return [events.RematchAsked(visitor.id, profile=action.profile)]

    def _next_rematch(self, presence: Presence) -> TimedEvents[Event] | None:
        """It takes everyone who is still here; if there were others, at least one of them."""
        if not self.rematch.is_agreed(self.people):
            return None
        undecided = self.rematch.undecided(self.people)
        if any(visitor in presence for visitor in undecided):
            return None
        at = max((self._gone_at(visitor, presence) for visitor in undecided), default=self.updated)
        return TimedEvents(at, [events.RematchOpened(self.chance.secret("rematch room")[:20])])
