"""Finds out whether the database can store anything, cheaply enough to be asked by every page."""

import asyncio
import time
from math import inf

import sqlalchemy as sa

from nolipan.runtime.log import LogError
from nolipan.store.tables import events, rooms
from nolipan.store.transactions import Transactions

FRESH_SECONDS = 2.0
_TIMEOUT_SECONDS = 4  # less than a page's, which would take silence for a dead link
_TRIAL_ROOM = "health-check"
_TRIAL_BYTES = 32 * 1024  # a disk that is nearly full may still take a few bytes, but no lesson


class StorageHealth:
    """Makes a trial write when asked. All who ask within a short time share its result."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._trial: asyncio.Task[bool] | None = None
        self._tried_at = -inf
        self._failures_then = 0

    async def can_store(self) -> bool:
        stale = (
            time.monotonic() - self._tried_at >= FRESH_SECONDS
            or self._transactions.failures != self._failures_then
        )
        if self._trial is None or (self._trial.done() and stale):
            self._trial = asyncio.create_task(self._try_to_store())
        trial = self._trial
        await asyncio.wait([trial], timeout=_TIMEOUT_SECONDS)
        return trial.done() and trial.result()

    async def _try_to_store(self) -> bool:
        try:
            await self._transactions.run_once(_write_and_erase)
        except LogError:
            return False
        finally:
            self._tried_at, self._failures_then = time.monotonic(), self._transactions.failures
        return True


def _write_and_erase(connection: sa.Connection) -> None:
    """Write to the tables that games use and erase the rows again, so as to fail when a game would."""
    connection.execute(rooms.insert(), {"id": _TRIAL_ROOM, "created": 0, "updated": 0, "finished": True})
    event = {"room": _TRIAL_ROOM, "number": 0, "at": 0, "format": 0, "data": "." * _TRIAL_BYTES}
    connection.execute(events.insert(), event)
    connection.execute(events.delete().filter_by(room=_TRIAL_ROOM))
    connection.execute(rooms.delete().filter_by(id=_TRIAL_ROOM))
