"""The rooms' log on PostgreSQL, where any number of servers take turns with a room."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from nolipan.runtime.errors import no_such_room
from nolipan.runtime.log import News, TurnResult
from nolipan.runtime.presence import GRACE_SECONDS, Presence
from nolipan.store.database import ROOM_LOCKS
from nolipan.store.log import CHANNEL, SqlLog, read_entries, write_changes
from nolipan.store.peers import Peers
from nolipan.store.tables import presence
from nolipan.store.transactions import Transactions

_PATIENCE_SECONDS = 5
_ROOM = sa.bindparam("room", type_=sa.String)
_LOCK = sa.select(sa.func.pg_advisory_xact_lock(ROOM_LOCKS, sa.func.hashtext(_ROOM)))
_SERVERS = sa.select(
    presence, sa.func.pg_try_advisory_xact_lock_shared(presence.c.server).label("dead")
).where(presence.c.room == _ROOM)
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, sa.bindparam("notice")))


class SharedLog(SqlLog):
    """A `Log` that locks a room for each turn, and passes its events and presence on to the other servers."""

    def __init__(self, transactions: Transactions) -> None:
        super().__init__(transactions)
        self._followers: list[Callable[[str | None], None]] = []
        self._loop: asyncio.AbstractEventLoop | None = None
        self._peers = Peers(transactions.engine, self._wake)
        self._peers.connected.wait(_PATIENCE_SECONDS)

    def close(self) -> None:
        self._peers.close()

    def follow(self, wake: Callable[[str | None], None]) -> None:
        self._followers.append(wake)

    async def take_turn(self, room: str, length: int, play: Callable[[News], TurnResult]) -> None:
        if not self._peers.connected.is_set():  # the others take this server for dead
            raise self._transactions.failure("no connection")
        loop = self._loop = asyncio.get_running_loop()
        self._peers.failed.pop(room, None)
        waited_for = True

        async def on_loop(news: News) -> TurnResult:
            if not waited_for:
                raise TimeoutError
            return play(news)

        def under_lock(connection: sa.Connection) -> None:
            connection.execute(_LOCK, {"room": room})
            entries = read_entries(room, length - 1, connection)
            if not entries:
                raise no_such_room()
            rows = {row.server: row for row in connection.execute(_SERVERS, {"room": room})}
            own = rows.pop(self._peers.number, None)
            elsewhere, gone = self._others(rows)
            playing = asyncio.run_coroutine_threadsafe(on_loop(News(entries[1:], elsewhere)), loop)
            outcome = playing.result(_PATIENCE_SECONDS)
            write_changes(outcome.changes, connection)
            moved = sorted(outcome.here.visitors) != (own.visitors if own else [])
            if moved or gone:
                self._write_presence(room, outcome.here, elsewhere, gone, connection)
            if rows and (moved or gone or outcome.changes):
                connection.execute(_NOTIFY, {"notice": f"{self._peers.number} {room}"})

        try:
            await self._transactions.run_once(under_lock)
        except Exception:
            self._peers.failed[room] = time.monotonic()
            raise
        finally:
            waited_for = False

    def _others(self, rows: dict[int, sa.Row[Any]]) -> tuple[Presence, list[int]]:
        """Return who is on the other servers, and the dead servers that are no longer waited for."""
        elsewhere, gone = Presence(), []
        for server, row in rows.items():
            changed, seen = row.changed, self._peers.last_seen(server)
            # Those whose server has just died are on their way to another, so clocks keep running.
            if not row.dead or (seen and time.time() <= seen + GRACE_SECONDS):
                elsewhere.visitors.update(row.visitors)
            else:
                gone.append(server)
                # With no witness to its death, clocks stop where the log ends, as after a restart.
                changed = dict.fromkeys(row.visitors, seen) if seen else {}
            for visitor, at in changed.items():
                elsewhere.changed[visitor] = max(at, elsewhere.changed.get(visitor, 0))
        return elsewhere, gone

    def _write_presence(
        self, room: str, here: Presence, elsewhere: Presence, gone: list[int], connection: sa.Connection
    ) -> None:
        stale = presence.delete().where(presence.c.room == room)
        if not (here.visitors or elsewhere.visitors):
            connection.execute(stale)
            return
        connection.execute(stale.where(presence.c.server.in_([self._peers.number, *gone])))
        state = {"visitors": sorted(here.visitors), "changed": here.changed}
        connection.execute(presence.insert(), {"room": room, "server": self._peers.number, **state})

    def _wake(self, room: str | None) -> None:
        if self._loop:
            for wake in self._followers:
                with suppress(RuntimeError):  # the server has stopped
                    self._loop.call_soon_threadsafe(wake, room)
