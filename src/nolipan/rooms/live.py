"""A room in memory: it takes actions one at a time, commits, and only then tells its watchers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Generic, Protocol

from nolipan.rooms.actions import Message
from nolipan.rooms.log import Change, Log, LogError
from nolipan.rooms.referee import AnyReferee, Kind, Question, View
from nolipan.rooms.seats import Presence, RefusedError, Visitor
from nolipan.tusks.pieces import Move

_logger = logging.getLogger(__name__)
_RETRY_SECONDS = 1.0
_LEAST_THINKING_SECONDS = 0.7  # so that the person's own move lands before the answer flies


class Engine(Protocol):
    @property
    def warm(self) -> bool:
        """False while a move would have to wait for compiling."""

    async def warm_up(self) -> None: ...

    async def answer(self, question: Question) -> Move: ...


class LiveRoom(Generic[AnyReferee]):
    def __init__(
        self, kind: Kind[AnyReferee], room_id: str, log: Log, engine: Engine, clock: Callable[[], float]
    ) -> None:
        self._kind = kind
        self._id = room_id
        self._log = log
        self._engine = engine
        self._clock = clock
        self._lock = asyncio.Lock()
        self._room: AnyReferee | None = None  # None whenever memory may differ from the log
        self._done: set[str] = set()
        self._presence = Presence()
        self._watchers: set[asyncio.Event] = set()
        self._timer: asyncio.Task[None] | None = None
        self._thinking: tuple[Question, asyncio.Task[None]] | None = None

    async def act(self, visitor: Visitor, action: Message) -> None:
        """Returns once the action is stored. Sent twice, it counts once."""
        key = f"{visitor.id[:16]} {action.id}"
        async with self._turn() as (room, now):
            if key not in self._done:
                await self._commit(room, room.decide(visitor, action), now, key)

    async def read(self) -> AnyReferee:
        async with self._lock:
            return await self._loaded()

    async def forget(self) -> None:
        async with self._lock:
            self._room = None
            self.close()
            self._tell()

    async def view(self, visitor: Visitor) -> View:
        async with self._lock:
            room = await self._loaded()
            return {**room.view(visitor, self._presence, self._clock()), "engineWarm": self._engine.warm}

    async def arrive(self, visitor: Visitor, changed: asyncio.Event) -> None:
        """From now on, `changed` is set whenever the visitor's view may have changed."""
        self._watchers.add(changed)
        await self._change_presence(lambda now: self._presence.arrive(visitor.id, now))

    async def leave(self, visitor: Visitor, changed: asyncio.Event) -> None:
        self._watchers.discard(changed)
        with suppress(RefusedError):  # the room was deleted
            await self._change_presence(lambda now: self._presence.leave(visitor.id, now))

    def close(self) -> None:
        for task in (self._timer, self._thinking and self._thinking[1]):
            if task:
                task.cancel()

    async def _change_presence(self, change: Callable[[float], None]) -> None:
        # What fell due under the old presence happens first. Storage that fails is retried by the timer.
        with suppress(LogError):
            async with self._turn():
                pass
        change(self._clock())
        self._tell()
        with suppress(LogError):
            async with self._turn():
                pass

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[tuple[AnyReferee, float]]:
        """Sole use of the room, with deadlines met before and after: an action at one is too late."""
        async with self._lock:
            try:
                room, now = await self._loaded(), self._clock()
                await self._catch_up(room, now)
                yield room, now
                await self._catch_up(room, now)
            finally:
                self._plan()

    async def _loaded(self) -> AnyReferee:
        if self._room is None:
            entries = await self._log.entries(self._id)
            self._room = self._kind.rebuild(self._id, entries)
            self._done = {entry.action for entry in entries if entry.action}
            self._tell()
        return self._room

    async def _catch_up(self, room: AnyReferee, now: float) -> None:
        while (step := room.next_step(self._presence)) and step.at <= max(now, room.updated):
            await self._commit(room, step.events, step.at)

    async def _commit(
        self, room: AnyReferee, happened: Sequence[object], at: float, key: str | None = None
    ) -> None:
        if not happened:
            return
        # If the commit fails or is cancelled, the room stays dropped and is read again from the log.
        self._room = None
        entries = self._kind.advance(room, happened, at, key)
        sequels = [self._kind.founding(*sequel, room.updated) for sequel in room.sequels(happened).items()]
        await self._log.commit([Change(room.listing(), entries), *sequels])
        self._room = room
        if key:
            self._done.add(key)
        self._tell()

    def _tell(self) -> None:
        for changed in self._watchers:
            changed.set()

    def _plan(self) -> None:
        """Set the timer for the next deadline, and the engine to work if it is the computer's turn."""
        if self._timer and self._timer is not asyncio.current_task():
            self._timer.cancel()
        self._timer = None
        if self._room is None:
            self._timer = asyncio.create_task(self._wake_after(_RETRY_SECONDS))
            return
        if step := self._room.next_step(self._presence):
            self._timer = asyncio.create_task(self._wake_after(step.at - self._clock()))
        question = self._room.question()
        if self._thinking and self._thinking[0] != question:
            if self._thinking[1] is not asyncio.current_task():
                self._thinking[1].cancel()
            self._thinking = None
        if question and not self._thinking:
            self._thinking = question, asyncio.create_task(self._think(question))

    async def _wake_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        with suppress(LogError, RefusedError):
            async with self._turn():
                pass

    async def _think(self, question: Question) -> None:
        while True:
            try:
                await self._engine.warm_up()
                self._tell()
                move, _ = await asyncio.gather(
                    self._engine.answer(question), asyncio.sleep(_LEAST_THINKING_SECONDS)
                )
                async with self._turn() as (room, now):
                    if room.question() == question:
                        await self._commit(room, room.answer(move), now)
                return
            except Exception as error:
                _logger.warning("The computer could not move and will try again: %r", error)
                await asyncio.sleep(_RETRY_SECONDS)
