"""All the rooms of one server. A room is in memory only while someone is connected to it."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from nolipan.phrases import excerpt, phrase
from nolipan.rooms import codes, events
from nolipan.rooms.live import Engine, LiveRoom, stored_entries
from nolipan.rooms.log import Log, founding, rebuild
from nolipan.rooms.room import Room
from nolipan.rooms.seats import RefusedError, Seat, Visitor


class Hub:
    def __init__(self, log: Log, engine: Engine, clock: Callable[[], float] = time.time) -> None:
        self.log = log
        self._engine = engine
        self._clock = clock
        self._live: dict[str, LiveRoom] = {}
        self._connections: Counter[str] = Counter()

    async def open(
        self,
        host: Visitor,
        setup: events.TusksSetup | events.PharaohSetup,
        seats: Sequence[Seat],
        played: Sequence[events.Event] = (),
    ) -> str:
        """Create a room and return its id. It gets a short code if it has a seat for a friend."""
        code = await self._unused_code() if any(seat.vacant for seat in seats) else None
        opened = events.Opened(setup, tuple(seats), host.id, secrets.token_hex(16), code)
        room_id = secrets.token_hex(10)
        await self.log.commit([founding(room_id, opened, self._clock(), played)])
        return room_id

    async def read(self, room_id: str) -> Room:
        """A copy of the room as it is stored, for pages, lists and records."""
        return rebuild(room_id, await stored_entries(self.log, room_id))

    async def find(self, typed: str) -> str:
        room_id = await self.log.room_with_code(codes.read_code(typed))
        if room_id is None:
            raise RefusedError("no-such-code", phrase("No game has the code “{code}”.", code=excerpt(typed)))
        return room_id

    @asynccontextmanager
    async def connect(
        self, room_id: str, visitor: Visitor, changed: asyncio.Event
    ) -> AsyncIterator[LiveRoom]:
        if room_id not in self._live:
            self._live[room_id] = LiveRoom(room_id, self.log, self._engine, self._clock)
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

    async def _unused_code(self) -> str:
        while await self.log.room_with_code(code := codes.new_code()):
            pass
        return code
