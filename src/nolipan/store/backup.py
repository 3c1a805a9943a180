"""A backup is one SQLite file with the database's own schema, so the same migrations keep it opening."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path

import sqlalchemy as sa
from alembic.util import CommandError
from sqlalchemy.exc import SQLAlchemyError

from nolipan.errors import NolipanError
from nolipan.files import cannot_write, read_file
from nolipan.phrases import phrase
from nolipan.store import database, tables
from nolipan.store.database import Place, cause_of_failure, name_of

# In the header of an SQLite file: the application id, and the kind of journal.
_MARK_AT, _MARK = 68, b"Noli"
_JOURNAL_AT, _WRITE_AHEAD = 18, 2
_ROWS_AT_ONCE = 2000


def back_up(place: Place, file: Path) -> dict[str, int]:
    """Copies one moment of the database, which it never changes. Returns the rows of each table."""
    if os.path.lexists(file) and not _is_backup(file):
        reason = phrase("{path} already exists, and is not a backup. Choose another name.", path=file)
        raise NolipanError("file-exists", reason)
    with _snapshot(place) as (source, revision), _draft_of(file) as draft, _new_file(draft) as target:
        database.upgrade(target, revision)
        target.exec_driver_sql(f"PRAGMA application_id = {int.from_bytes(_MARK)}")
        schema = sa.MetaData()
        schema.reflect(target, only=lambda name, _: name in tables.metadata.tables)
        return _copy(schema, source, target)


def restore(file: Path, place: Place, *, replace: bool = False) -> dict[str, int]:
    """All of it or none. Returns the rows of each table."""
    with _unpacked(file) as source, _alone_with(place) as target:
        for table in reversed(tables.metadata.sorted_tables):
            if not replace and target.execute(table.select().limit(1)).first():
                reason = phrase(
                    "{path} already holds games or classes. Add --replace to erase them and restore.",
                    path=name_of(place),
                )
                raise NolipanError("not-empty", reason)
            target.execute(table.delete())
        return _copy(tables.metadata, source, target)


def _is_backup(file: Path) -> bool:
    """One that a server has opened as its database has become that."""
    header = read_file(file, _MARK_AT + len(_MARK) - 1)
    return header[_MARK_AT:] == _MARK and header[_JOURNAL_AT] != _WRITE_AHEAD


def _copy(schema: sa.MetaData, source: sa.Connection, target: sa.Connection) -> dict[str, int]:
    counts = {table.name: 0 for table in schema.sorted_tables if table.name != tables.presence.name}
    for name in counts:
        table = schema.tables[name]
        rows = source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE)).mappings()
        for some in rows.partitions():
            target.execute(table.insert(), [dict(row) for row in some])
            counts[name] += len(some)
    return counts


@contextmanager
def _snapshot(place: Place) -> Iterator[tuple[sa.Connection, str]]:
    nothing = NolipanError("no-database", phrase("No games are kept in {path}.", path=name_of(place)))
    if isinstance(place, Path) and not (place / database.FILE_NAME).exists():
        raise nothing
    with _transaction(database.engine_for(place), place, "REPEATABLE READ") as connection:
        if not (revision := database.stored_revision(connection, name_of(place))):
            raise nothing
        yield connection, revision


@contextmanager
def _draft_of(file: Path) -> Iterator[Path]:
    """The file is replaced only once the draft is whole. Its owner alone may read it."""
    try:
        handle, name = tempfile.mkstemp(".part", f"{file.name}.", file.parent)
        os.close(handle)
        try:
            yield Path(name)
            Path(name).replace(file)
        finally:
            with suppress(OSError):
                Path(name).unlink()
    except OSError as error:
        raise cannot_write(file, error) from error


@contextmanager
def _new_file(path: Path) -> Iterator[sa.Connection]:
    engine = database.sqlite_engine(path)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _unpacked(file: Path) -> Iterator[sa.Connection]:
    """A copy, since an older backup must be migrated and the file must stay as it is."""
    read_file(file, 0)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / database.FILE_NAME
        try:
            with (
                closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as packed,
                closing(sqlite3.connect(copy)) as unpacked,
            ):
                packed.backup(unpacked)
                if (found := unpacked.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                    raise sqlite3.DatabaseError(found)
            with _new_file(copy) as connection:
                connection.execute(tables.events.select().limit(0))
                if not database.stored_revision(connection, str(file)):
                    raise sqlite3.DatabaseError("no version")
                database.upgrade(connection)
        except (sqlite3.Error, SQLAlchemyError, CommandError) as error:
            reason = phrase(
                "{path} is not a whole Nolipan backup: {cause}", path=file, cause=cause_of_failure(error)
            )
            raise NolipanError("bad-backup", reason) from error
        with _new_file(copy) as connection:
            yield connection


@contextmanager
def _alone_with(place: Place) -> Iterator[sa.Connection]:
    """A running server would go on from what it has in memory."""
    in_use = NolipanError("in-use", phrase("A server is using {path}. Stop it first.", path=name_of(place)))
    engine = database.open_database(place)
    with _transaction(engine, place, "READ COMMITTED") as connection:
        if isinstance(place, Path):
            connection.exec_driver_sql("PRAGMA busy_timeout = 0")
            connection.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
            try:
                connection.execute(tables.presence.delete())
            except sa.exc.OperationalError as error:
                raise in_use if "locked" in cause_of_failure(error) else error from None
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(database.SCHEMA_LOCK, 0)))
            if connection.exec_driver_sql(database.ALIVE).first():
                raise in_use
            connection.execute(tables.presence.delete())
        yield connection


@contextmanager
def _transaction(engine: sa.Engine, place: Place, isolation: str) -> Iterator[sa.Connection]:
    shared = not isinstance(place, Path)
    try:
        with (
            engine.execution_options(isolation_level=isolation) if shared else engine
        ).begin() as connection:
            if shared:
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection
    except (SQLAlchemyError, sqlite3.Error, JSONDecodeError) as error:
        reason = phrase("Nothing was copied, and nothing changed: {cause}", cause=cause_of_failure(error))
        raise NolipanError("storage-failed", reason) from error
    finally:
        engine.dispose()
