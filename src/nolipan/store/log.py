"""The rooms' log in SQL."""

from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa

from nolipan.rooms.log import Change, Entry
from nolipan.store.tables import events, members, rooms
from nolipan.store.transactions import Transactions


class SqlLog:
    def __init__(self, transactions: Transactions) -> None:
        self._in_transaction = transactions.run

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

    async def room_with_code(self, code: str) -> tuple[str, bool] | None:
        query = sa.select(rooms.c.id, rooms.c.school_class).where(rooms.c.code == code)
        query = query.order_by(rooms.c.created.desc()).limit(1)
        row = await self._in_transaction(lambda connection: connection.execute(query).first())
        return None if row is None else (row.id, row.school_class is not None)

    async def rooms(self, visitor: str | None, *, finished: bool, limit: int, offset: int = 0) -> list[str]:
        query = sa.select(rooms.c.id).where(rooms.c.finished == finished, rooms.c.school_class.is_(None))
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
        fixed = {"id": listing.id, "code": listing.code, "school_class": listing.school_class}
        connection.execute(rooms.insert(), {**fixed, "created": listing.updated, **state})
    else:
        connection.execute(rooms.update().where(rooms.c.id == listing.id), state)
    connection.execute(events.insert(), [{"room": listing.id, **vars(entry)} for entry in change.entries])
    in_room = members.c.room == listing.id
    if set(connection.scalars(sa.select(members.c.visitor).where(in_room))) != listing.people:
        connection.execute(members.delete().where(in_room))
        for visitor in listing.people:
            connection.execute(members.insert(), {"room": listing.id, "visitor": visitor})
