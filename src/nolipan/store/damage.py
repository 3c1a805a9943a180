"""Tells a damaged database from one that is only full, busy or out of reach."""

import sqlite3
from collections.abc import Iterable
from json import JSONDecodeError

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from nolipan.i18n.phrases import phrase
from nolipan.runtime.log import LogError
from nolipan.store.tables import designs

_SQLITE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_POSTGRES_CODES = ("XX001", "XX002")  # data_corrupted and index_corrupted


def is_damage(error: BaseException) -> bool:
    """Return whether the error means that stored bytes are wrong, so that trying again cannot help."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return (
        # SQLite does not check the text within a page, so damage there shows only when it is decoded.
        isinstance(cause, JSONDecodeError)
        or (isinstance(cause, sqlite3.OperationalError) and str(cause).startswith("Could not decode"))
        or getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_CODES
        or getattr(cause, "sqlstate", None) in _POSTGRES_CODES
    )


def check_pages(connection: sa.Connection) -> None:
    """Read every page of an SQLite file, and raise SQLite's own error if one is damaged."""
    found = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
    # A long text goes on in further pages, and SQLite does not notice if the last of them is zeroed.
    zeroed = sa.select(designs.c.id).where(sa.func.instr(sa.cast(designs.c.text, sa.LargeBinary), b"\0") > 0)
    if found == "ok" and sa.inspect(connection).has_table(designs.name) and connection.scalar(zeroed):
        found = "a text is partly zeroed"
    if found != "ok":
        error = sqlite3.DatabaseError(found)
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


def check_unbroken(numbers: Iterable[int], first: int) -> None:
    """Refuse events with a gap in their numbers, which is all that a zeroed page leaves in PostgreSQL."""
    if any(number != expected for expected, number in enumerate(numbers, first)):
        raise damaged()


def damaged() -> LogError:
    """Return the error for a visitor whose request met a damaged part of the database."""
    reason = phrase(
        "Part of the server's database is damaged, and trying again will not help. Whoever runs the server"
        " can rescue the rest with “nolipan backup” and then “nolipan restore”."
    )
    return LogError("storage-damaged", reason)
