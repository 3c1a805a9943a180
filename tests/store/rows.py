import sqlalchemy as sa

from nolipan.runtime.log import Change, Entry, Listing
from nolipan.store.database import engine_for

AWKWARD = "하늘'; -- %s :name \\ 🐘"
AT = 1798226250.1234567


def change(room, *numbers, people=("ann",), at=AT, finished=False, code=None, **listed):
    listing = Listing(room, code, frozenset(people), finished, at, **listed)
    return Change(listing, [Entry(number, at, 1, {"text": AWKWARD}, f"ann {number}") for number in numbers])


def everything_in(place):
    """Each table's rows, read without migrating."""
    engine, schema = engine_for(place), sa.MetaData()
    with engine.connect() as connection:
        schema.reflect(connection)
        rows = {
            name: sorted((dict(row) for row in connection.execute(table.select()).mappings()), key=repr)
            for name, table in schema.tables.items()
        }
    engine.dispose()
    return rows
