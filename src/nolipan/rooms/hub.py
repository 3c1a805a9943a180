"""One server's rooms of one kind. A room is in memory only while someone is connected to it."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Generic

from nolipan.rooms import codes
from nolipan.rooms.live import Engine, LiveRoom
from nolipan.rooms.log import Log
from nolipan.rooms.referee import AnyReferee, Kind
from nolipan.rooms.seats import Visitor


class Hub(Generic[AnyReferee]):
    def __init__(
        self, kind: Kind[AnyReferee], log: Log, engine: Engine, clock: Callable[[], float] = time.time
    ) -> None:
        self.kind = kind
        self.log = log
        self._engine = engine
        self._clock = clock
        self._live: dict[str, LiveRoom[AnyReferee]] = {}
        self._connections: Counter[str] = Counter()

    async def open(self, first_events: Sequence[object]) -> str:
        """Create a room and return its id."""
        room_id = secrets.token_hex(10)
        await self.log.commit([self.kind.founding(room_id, first_events, self._clock())])
        return room_id

    async def read(self, room_id: str) -> AnyReferee:
        """The room as it is stored. It may be the live one, so use it before the next `await`."""
        if room_id in self._live:
            return await self._live[room_id].read()
        return await self.copy(room_id)

    async def copy(self, room_id: str) -> AnyReferee:
        """The room as it is stored, for the caller to keep."""
        return await asyncio.to_thread(self.kind.rebuild, room_id, await self.log.entries(room_id))

    async def forget(self, room_id: str) -> None:
        """Turn away whoever is connected to a room that was deleted."""
        if room_id in self._live:
            await self._live[room_id].forget()

    async def unused_code(self) -> str:
        while await self.log.room_with_code(code := codes.new_code()):
            pass
        return code

    @asynccontextmanager
    async def connect(
        self, room_id: str, visitor: Visitor, changed: asyncio.Event
    ) -> AsyncIterator[LiveRoom[AnyReferee]]:
        if room_id not in self._live:
            self._live[room_id] = LiveRoom(self.kind, room_id, self.log, self._engine, self._clock)
        live = self._live[room_id]
        self._connections[room_id] += 1
        try:
            await live.arrive(visitor, changed)
            try:
                yield live
            finally:
                await live.leave(visitor, changed)
        finally:
            self._connections[room_id] -= 1
            if not self._connections[room_id]:
                del self._connections[room_id]
                self._live.pop(room_id).close()
