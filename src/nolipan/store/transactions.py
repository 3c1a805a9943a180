"""Runs database work off the event loop, one transaction at a time."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import SQLAlchemyError

from nolipan.phrases import phrase
from nolipan.rooms.log import LogError

_Result = TypeVar("_Result")
_logger = logging.getLogger(__name__)


class Transactions:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        # SQLite has one writer at a time, and one thread keeps a read behind the write before it.
        self._thread = ThreadPoolExecutor(1, "store")

    def close(self) -> None:
        self._thread.shutdown()
        self._engine.dispose()

    async def run(self, work: Callable[[sa.Connection], _Result]) -> _Result:
        def in_transaction() -> _Result:
            with self._engine.begin() as connection:
                return work(connection)

        return await self._in_thread(in_transaction)

    async def empty_journal(self) -> None:
        """The write-ahead log keeps old pages, and with them whatever was deleted."""

        def checkpoint() -> None:
            with self._engine.connect() as connection:
                connection.connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await self._in_thread(checkpoint)

    async def _in_thread(self, work: Callable[[], _Result]) -> _Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (SQLAlchemyError, sqlite3.Error) as error:
            _logger.error("The database failed: %s", getattr(error, "orig", error))
            raise LogError(
                "storage-failed", phrase("The server cannot use its database just now. Try again.")
            ) from error
