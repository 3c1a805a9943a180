"""The event log, read behind the server's back."""

from collections import Counter, defaultdict

import sqlalchemy as sa

from nolipan.runtime.log import Entry

_COLUMNS = [sa.column(name) for name in ("room", "number", "at", "format")]
_EVENTS = sa.table("events", *_COLUMNS, sa.column("data", sa.JSON), sa.column("action"))


def sqlite_of(server):
    """Read-only, so that mending the file after a crash is left to the server."""
    return f"sqlite:///{(server.data / 'nolipan.sqlite3').as_uri()}?mode=ro&uri=true"


def read_log(database, room=None):
    """The entries of every room or of one, by room. `database` is a URL for SQLAlchemy."""
    query = sa.select(_EVENTS).order_by(_EVENTS.c.number)
    rooms = defaultdict(list)
    with sa.create_engine(database, poolclass=sa.NullPool).connect() as connection:
        for name, *entry in connection.execute(query.where(_EVENTS.c.room == room) if room else query):
            rooms[name].append(Entry(*entry))
    return dict(rooms)


def action_id(entry):
    """As its sender gave it."""
    return entry.action and entry.action.split()[-1]


def times_taken(log):
    return Counter(action_id(entry) for entries in log.values() for entry in entries if entry.action)
