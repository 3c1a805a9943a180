"""Opens the database, SQLite or PostgreSQL, and brings its schema up to date."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.runtime.log import LogError
from nolipan.store.damage import is_damage
from nolipan.store.tables import REVISION, metadata

Place = Path | sa.URL  # a folder for SQLite, or PostgreSQL's address

FILE_NAME = "nolipan.sqlite3"
MIGRATIONS = Path(__file__).parent / "migrations"
POSTGRES_CONNECTIONS = 8
_HEADER_BYTES = 100  # of an SQLite file

# PostgreSQL's advisory locks. A server holds one with a single key, its number; the others have two keys.
SCHEMA_LOCK, ROOM_LOCKS = 1, 2
# Each server holds an advisory lock on its own number, which PostgreSQL frees when the server is gone.
ALIVE = """
    SELECT objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND classid = 0 AND objsubid = 1 AND mode = 'ExclusiveLock' AND granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
"""

# A link that has died is noticed within seconds.
_LINK = {
    "connect_timeout": "3",
    "keepalives_idle": "3",
    "keepalives_interval": "1",
    "keepalives_count": "3",
    "tcp_user_timeout": "6000",
    "application_name": "nolipan",
    "client_encoding": "utf8",
}
# From the other end too: the locks of a server that is frozen or cut off are taken from it.
_SESSION = (
    "SET idle_in_transaction_session_timeout = '5s'; SET tcp_keepalives_idle = 3;"
    " SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3; SET tcp_user_timeout = 6000"
)

_version = sa.Table(
    "alembic_version", sa.MetaData(), sa.Column("version_num", sa.String(32), primary_key=True)
)


def postgres_address(text: str) -> sa.URL:
    """Parse the address given to --database, and refuse one that is not PostgreSQL's."""
    try:
        address = sa.make_url(text.strip())
    except (ArgumentError, ValueError):
        address = None
    if address is None or address.get_backend_name() not in ("postgresql", "postgres"):
        reason = phrase(
            "A database is given as postgresql://USER:PASSWORD@HOST/NAME. For SQLite, use --data."
        )
        raise NolipanError("bad-database", reason)
    return address.set(drivername="postgresql")


def name_of(place: Place) -> str:
    """Return the database's name for messages, without the password or any parameter that may hold it."""
    return str(place / FILE_NAME if isinstance(place, Path) else place.set(query={}))


def cause_of_failure(error: Exception) -> str:
    """Return the first line of an error. PostgreSQL's further lines quote what was being stored."""
    cause = error.orig if isinstance(error, DBAPIError) else getattr(error, "strerror", None) or error
    return str(cause).partition("\n")[0] or type(cause).__name__


def cannot_open(place: Place, error: Exception) -> LogError:
    """Return the error that explains why the database did not open."""
    values = {"path": name_of(place), "cause": cause_of_failure(error)}
    if is_damage(error) and isinstance(place, Path):
        reason = phrase(
            "{path} is damaged: {cause}. Save what can be read with “nolipan backup FILE”. Then bring that or"
            " an earlier backup back with “nolipan restore FILE --replace”.",
            **values,
        )
    else:
        reason = phrase("Cannot keep games in {path}: {cause}", **values)
    return LogError("cannot-open", reason)


def files_of(database: Path) -> list[Path]:
    """Return an SQLite file and the journals that may lie beside it."""
    return [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def check_not_emptied(folder: Path) -> None:
    """Refuse a file that was cut to nothing. SQLite would take it for a new one, and erase its journal."""
    file = folder / FILE_NAME
    if file.exists() and file.stat().st_size < _HEADER_BYTES:
        reason = phrase(
            "{path} is damaged: the file is empty, so its games and classes are gone. Bring a backup back"
            " with “nolipan restore FILE --replace”, or delete the file to start afresh.",
            path=file,
        )
        raise LogError("storage-damaged", reason)


def make_folder(folder: Path) -> None:
    folder.mkdir(0o700, parents=True, exist_ok=True)  # it will hold names and private links


def engine_for(place: Place) -> sa.Engine:
    return sqlite_engine(place / FILE_NAME) if isinstance(place, Path) else _postgres(place)


def open_database(place: Place) -> sa.Engine:
    """Open the database, creating or migrating it as needed. Raises LogError if that fails."""
    engine = engine_for(place)
    try:
        if isinstance(place, Path):
            make_folder(place)
            check_not_emptied(place)
            if not (place / FILE_NAME).exists():
                _create(place)
        with engine.begin() as connection:
            _migrate(connection, place)
        if isinstance(place, Path):
            # Only now, because it rewrites the header, and a file that is refused must stay as it was.
            with engine.connect() as connection:
                connection.connection.cursor().execute("PRAGMA journal_mode = WAL")
                stored_revision(connection, name_of(place))  # a read takes the lock that `restore` looks for
            _refuse_once_moved(engine, place / FILE_NAME)
    except (OSError, SQLAlchemyError, sqlite3.Error, LogError) as error:
        engine.dispose()
        if isinstance(error, LogError):
            raise
        raise cannot_open(place, error) from error
    return engine


def _create(folder: Path) -> None:
    """Create an SQLite database. It is named only once whole, so a killed start leaves no empty file."""
    file, draft = folder / FILE_NAME, folder / f"{FILE_NAME}.new"
    # The journal of a deleted database would be played into the new one.
    for left_over in (*files_of(draft), *files_of(file)[1:]):
        left_over.unlink(missing_ok=True)
    engine = sqlite_engine(draft)
    try:
        with engine.begin() as connection:
            _migrate(connection, folder)
    finally:
        engine.dispose()
    draft.replace(file)


def _postgres(address: sa.URL) -> sa.Engine:
    try:
        engine = sa.create_engine(
            address.set(drivername="postgresql+psycopg", query=_LINK | dict(address.query)),
            hide_parameters=True,
            isolation_level="READ COMMITTED",  # a read after a lock must see what its last holder wrote
            pool_size=POSTGRES_CONNECTIONS,
        )
    except ImportError as error:
        reason = phrase("PostgreSQL needs Nolipan's “postgres” extra, which installs psycopg.")
        raise NolipanError("missing-extra", reason) from error

    @sa.event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        connection.cursor().execute(_SESSION)
        connection.commit()

    return engine


def sqlite_engine(file: Path) -> sa.Engine:
    engine = sa.create_engine(sa.URL.create("sqlite", database=str(file)), hide_parameters=True)
    sa.event.listen(engine, "connect", _configure)
    # Python's driver would leave schema changes outside the transaction.
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _refuse_once_moved(engine: sa.Engine, file: Path) -> None:
    """Make transactions fail once the file is moved or emptied. SQLite would write on, and lose it all."""
    opened = file.stat()

    @sa.event.listens_for(engine, "begin", insert=True)
    def check(_connection: sa.Connection) -> None:
        with suppress(OSError):
            if os.path.samestat(opened, now := file.stat()) and now.st_size >= _HEADER_BYTES:
                return
        raise sqlite3.OperationalError(f"{file} was moved, deleted or emptied")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # a deleted class leaves no names in free pages


def _migrate(connection: sa.Connection, place: Place) -> None:
    if not isinstance(place, Path):  # servers may start together
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(SCHEMA_LOCK, 0)))
    stored = stored_revision(connection, name_of(place))
    if stored is None:
        # A new database needs no history, and the first page does not wait for Alembic to load.
        for schema in (metadata, _version.metadata):
            schema.create_all(connection, checkfirst=False)
        connection.execute(_version.insert(), {"version_num": REVISION})
    elif stored < REVISION:
        upgrade(connection)


def stored_revision(connection: sa.Connection, name: str) -> str | None:
    """Return the schema's revision, or None for a new database. Refuse one from a newer Nolipan."""
    if not sa.inspect(connection).has_table(_version.name):
        return None
    stored: str = connection.execute(sa.select(_version.c.version_num)).scalar_one()
    if stored > REVISION:
        reason = phrase(
            "{path} was saved by a newer version of Nolipan. Update Nolipan to open it.", path=name
        )
        raise LogError("newer-format", reason)
    return stored


def upgrade(connection: sa.Connection, revision: str = REVISION) -> None:
    """Run the Alembic migrations up to a revision."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
