import asyncio
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from nolipan.rooms.log import Change, Entry, Listing, LogError
from nolipan.store import tables
from nolipan.store.database import FILE_NAME, open_database, upgrade
from nolipan.store.log import SqlLog
from nolipan.store.transactions import Transactions
from tests.support.refusals import refused


def change(room, *numbers):
    listing = Listing(room, None, frozenset({"ann"}), False, 1.0, None, None)
    return Change(listing, [Entry(number, 1.0, 1, {"text": "하늘'; --"}) for number in numbers])


def test_the_migrations_build_the_schema(tmp_path):
    migrated = sa.create_engine("sqlite://")
    with migrated.begin() as connection:
        upgrade(connection, "head")
    for engine in migrated, open_database(tmp_path):
        with engine.connect() as connection:
            context = MigrationContext.configure(connection)
            assert compare_metadata(context, tables.metadata) == []
            assert context.get_current_revision() == tables.REVISION
        engine.dispose()


def test_a_commit_is_all_or_nothing_and_numbers_are_unique(tmp_path):
    async def use(log):
        await log.commit([change("a", 0, 1)])
        with pytest.raises(LogError):
            await log.commit([change("b", 0), change("a", 1)])
        return await log.entries("a"), await log.entries("b")

    with closing(Transactions(open_database(tmp_path))) as database:
        kept, lost = asyncio.run(use(SqlLog(database)))
    assert (kept, lost) == (change("a", 0, 1).entries, [])


def test_a_newer_database_is_refused_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript("CREATE TABLE alembic_version AS SELECT '9999' AS version_num")
    before = (tmp_path / FILE_NAME).read_bytes()
    with refused("newer-format"):
        open_database(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / FILE_NAME).write_text("my homework " * 100)
    with refused("cannot-open"):
        open_database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my homework " * 100
