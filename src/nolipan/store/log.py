"""The rooms' log in SQL."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from nolipan.phrases import phrase
from nolipan.rooms.log import Change, Entry, LogError
from nolipan.store.tables import events, members, rooms

_Result = TypeVar("_Result")
_logger = logging.getLogger(__name__)


class SqlLog:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        # SQLite has one writer at a time, and one thread keeps a read behind the write before it.
        self._thread = ThreadPoolExecutor(1, "store")

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def commit(self, changes: Sequence[Change]) -> None:
        await self._in_transaction(partial(_write_all, changes))

    async def entries(self, room: str) -> list[Entry]:
        query = (
            sa.select(events.c.number, events.c.at, events.c.format, events.c.data, events.c.action)
            .where(events.c.room == room)
            .order_by(events.c.number)
        )
        return await self._in_transaction(
            lambda connection: [Entry(*row) for row in connection.execute(query)]
        )

    async def room_with_code(self, code: str) -> str | None:
        query = sa.select(rooms.c.id).where(rooms.c.code == code).order_by(rooms.c.created.desc()).limit(1)
        room: str | None = await self._in_transaction(lambda connection: connection.scalar(query))
        return room

    async def rooms(self, visitor: str | None, *, finished: bool, limit: int, offset: int = 0) -> list[str]:
        query = sa.select(rooms.c.id).where(rooms.c.finished == finished)
        if visitor is not None:
            query = query.join(members).where(members.c.visitor == visitor)
        query = query.order_by(rooms.c.updated.desc()).limit(limit).offset(offset)
        return await self._in_transaction(lambda connection: list(connection.scalars(query)))

    async def best_score(self, visitor: str, contest: str) -> int | None:
        query = (
            sa.select(sa.func.max(rooms.c.score))
            .select_from(rooms.join(members))
            .where(members.c.visitor == visitor, rooms.c.contest == contest)
        )
        score: int | None = await self._in_transaction(lambda connection: connection.scalar(query))
        return score

    async def _in_transaction(self, work: Callable[[sa.Connection], _Result]) -> _Result:
        def run() -> _Result:
            with self._engine.begin() as connection:
                return work(connection)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except SQLAlchemyError as error:
            _logger.error("The database failed: %s", getattr(error, "orig", error))
            raise LogError(
                "storage-failed", phrase("The server cannot use its database just now. Try again.")
            ) from error


def _write_all(changes: Sequence[Change], connection: sa.Connection) -> None:
    for change in changes:
        _write(connection, change)


def _write(connection: sa.Connection, change: Change) -> None:
    listing = change.listing
    state = {
        "updated": listing.updated,
        "finished": listing.finished,
        "contest": listing.contest,
        "score": listing.score,
    }
    if change.entries[0].number == 0:
        connection.execute(
            rooms.insert(), {"id": listing.id, "code": listing.code, "created": listing.updated, **state}
        )
    else:
        connection.execute(rooms.update().where(rooms.c.id == listing.id), state)
    connection.execute(events.insert(), [{"room": listing.id, **vars(entry)} for entry in change.entries])
    in_room = members.c.room == listing.id
    if set(connection.scalars(sa.select(members.c.visitor).where(in_room))) != listing.people:
        connection.execute(members.delete().where(in_room))
        for visitor in listing.people:
            connection.execute(members.insert(), {"room": listing.id, "visitor": visitor})
