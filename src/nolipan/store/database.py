"""Opens the SQLite file and brings its schema up to date."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from nolipan.phrases import phrase
from nolipan.rooms.log import LogError
from nolipan.store.tables import REVISION, metadata

FILE_NAME = "nolipan.sqlite3"
MIGRATIONS = Path(__file__).parent / "migrations"

_version = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)


def open_database(folder: Path) -> sa.Engine:
    path = folder / FILE_NAME
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), hide_parameters=True)
    sa.event.listen(engine, "connect", _configure)
    # Python's driver would leave schema changes outside the transaction.
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with engine.begin() as connection:
            _migrate(connection, path)
        # Only now, because it rewrites the header, and a file that is refused must stay as it was.
        with engine.connect() as connection:
            connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
    except (OSError, SQLAlchemyError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", error)
        raise LogError(
            "cannot-open", phrase("Cannot keep games in {path}: {cause}", path=path, cause=cause)
        ) from error
    return engine


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # a deleted class leaves no names in free pages


def _migrate(connection: sa.Connection, path: Path) -> None:
    if not sa.inspect(connection).has_table(_version.name):
        # A new database needs no history, and the first page does not wait for Alembic to load.
        for schema in (metadata, _version.metadata):
            schema.create_all(connection, checkfirst=False)
        connection.execute(_version.insert(), {"version_num": REVISION})
    stored = connection.execute(sa.select(_version.c.version_num)).scalar_one()
    if stored > REVISION:
        raise LogError(
            "newer-format",
            phrase("{path} was saved by a newer version of Nolipan. Update Nolipan to open it.", path=path),
        )
    if stored < REVISION:
        upgrade(connection)


def upgrade(connection: sa.Connection, revision: str = REVISION) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
