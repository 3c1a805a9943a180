"""Reads a room's events as they are stored, for another process to parse."""

from collections.abc import AsyncIterator
from functools import partial

import sqlalchemy as sa

from nolipan.classroom.report.replay import Row
from nolipan.store.tables import events
from nolipan.store.transactions import Transactions

_ROWS_AT_ONCE = 1000  # a lesson may have 100,000, and live rooms wait while a batch is passed on

_ROWS = (
    sa.select(events.c.number, events.c.at, events.c.format, sa.cast(events.c.data, sa.Text))
    .where(events.c.room == sa.bindparam("room"), events.c.number >= sa.bindparam("first"))
    .order_by(events.c.number)
    .limit(_ROWS_AT_ONCE)
)


class SqlHistory:
    """Reads a lesson's stored events for the report, without holding up live rooms."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def batches(self, room: str) -> AsyncIterator[list[Row]]:
        """Yield all of a room's events in order, some at a time. Raises LogError."""
        first = 0
        while rows := await self._transactions.read_aside(partial(_read, room, first)):
            yield rows
            if len(rows) < _ROWS_AT_ONCE:
                return
            first += len(rows)


def _read(room: str, first: int, connection: sa.Connection) -> list[Row]:
    rows = connection.execute(_ROWS, {"room": room, "first": first}).all()
    return [(number, at, format_, text) for number, at, format_, text in rows]
