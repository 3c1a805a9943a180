"""One turn of a room: all that came in since the last, decided in order and stored by one commit."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Generic

from nolipan.runtime.log import Change, Entry, News, TurnResult
from nolipan.runtime.presence import Attendance
from nolipan.runtime.referee import AnyReferee, RoomType
from nolipan.runtime.sleep import Sleep


@dataclass
class Request(Generic[AnyReferee]):
    """It is judged as of `at`, when it came in. One whose `key` is in the log is passed over."""

    at: float
    decide: Callable[[AnyReferee], Sequence[object]]
    key: str | None = None
    error: Exception | None = None


class Turn(Generic[AnyReferee]):
    """It changes the room, `done` and `attendance`, so all three are spoilt if the commit fails."""

    def __init__(
        self, room_type: RoomType[AnyReferee], room: AnyReferee, done: set[str], attendance: Attendance
    ) -> None:
        self._room_type = room_type
        self._room = room
        self._done = done
        self._attendance = attendance
        self._entries: list[Entry] = []
        self._sequels: list[Change] = []
        self.changed = False
        self.audience: set[str] | None = set()  # as in Referee.audience

    def play(
        self,
        news: News,
        requests: Sequence[Request[AnyReferee]],
        here: Collection[str],
        now: float,
        sleep: Sleep | None = None,
    ) -> TurnResult:
        """Apply the news, then decide each request and each deadline up to `now`, in order of time."""
        for entry in news.entries:
            event = self._room_type.read_event(entry)
            self._room.apply(event, entry.at)
            self._note(event)
            if entry.action:
                self._done.add(entry.action)
        if self._attendance.count_elsewhere(news.elsewhere, now):
            self._note(None)
        if sleep:
            # Nobody could reach a sleeping computer, and clocks stop while nobody is there.
            self._admit((), sleep.began)
            self._admit(here, sleep.ended)
        self._admit(here, requests[0].at if requests else now)
        for request in requests:
            self._catch_up(request.at)  # so an action at a deadline is too late
            self._decide(request)
        self._catch_up(now)
        own = [Change(self._room.listing(), self._entries)] if self._entries else []
        return TurnResult([*own, *self._sequels], self._attendance.here)

    def _admit(self, here: Collection[str], at: float) -> None:
        self._catch_up(at)  # what fell due under the old presence happens first
        if self._attendance.count_here(here, at):
            self._note(None)
            self._catch_up(at)

    def _decide(self, request: Request[AnyReferee]) -> None:
        if request.key in self._done:
            return
        try:
            happened = request.decide(self._room)
        except Exception as error:  # deciding changes nothing, so even a bug fails this request alone
            request.error = error
            return
        self._record(happened, request.at, request.key)
        if happened and request.key:
            self._done.add(request.key)

    def _catch_up(self, now: float) -> None:
        room, presence = self._room, self._attendance.presence
        while (step := room.next_step(presence)) and step.at <= max(now, room.updated):
            self._record(step.events, step.at)

    def _record(self, happened: Sequence[object], at: float, key: str | None = None) -> None:
        self._entries += self._room_type.advance(self._room, happened, at, key)
        for sequel in self._room.sequels(happened).items():
            self._sequels.append(self._room_type.founding(*sequel, self._room.updated))
        for event in happened:
            self._note(event)

    def _note(self, event: object) -> None:
        self.changed = True
        if self.audience is not None:
            more = self._room.audience(event)
            self.audience = None if more is None else self.audience.union(more)
