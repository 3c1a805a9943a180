"""Opens the SQLite file and brings its schema up to date."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from nolipan.phrases import phrase
from nolipan.rooms.log import LogError
from nolipan.store.tables import REVISION

FILE_NAME = "nolipan.sqlite3"
MIGRATIONS = Path(__file__).parent / "migrations"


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
    except (OSError, DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", error)
        raise LogError(
            "cannot-open", phrase("Cannot keep games in {path}: {cause}", path=path, cause=cause)
        ) from error
    return engine


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _migrate(connection: sa.Connection, path: Path) -> None:
    stored = None
    if sa.inspect(connection).has_table("alembic_version"):
        stored = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
    if stored == REVISION:
        return
    if stored is not None and stored > REVISION:
        raise LogError(
            "newer-format",
            phrase("{path} was saved by a newer version of Nolipan. Update Nolipan to open it.", path=path),
        )
    # Imported late: Alembic takes a while to load, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, REVISION)
