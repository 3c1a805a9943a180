"""Learners' profiles in SQL."""

from collections.abc import Sequence

import sqlalchemy as sa

from nolipan.learning.profiles import Activity, Note, Profile
from nolipan.store import tables
from nolipan.store.tables import profiles
from nolipan.store.transactions import Transactions


class SqlProfiles:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def of(self, visitor: str | None) -> list[Profile]:
        query = sa.select(profiles.c.id, profiles.c.name).order_by(profiles.c.created)
        if visitor is not None:
            query = query.where(profiles.c.visitor == visitor)
        return await self._transactions.run(lambda link: [Profile(*row) for row in link.execute(query)])

    async def add(self, profile: Profile, visitor: str, at: float, notes: Sequence[Note] = ()) -> None:
        firsts = {(note.activity, note.subject, note.step): note for note in reversed(notes)}
        rows = [{"profile": profile.id, **vars(note)} for note in firsts.values()]

        def write(connection: sa.Connection) -> None:
            if not _exists(connection, profiles, id=profile.id):
                connection.execute(profiles.insert(), {**vars(profile), "visitor": visitor, "created": at})
                if rows:
                    connection.execute(tables.notes.insert(), rows)

        await self._transactions.run(write)

    async def rename(self, profile: Profile) -> None:
        change = profiles.update().filter_by(id=profile.id).values(name=profile.name)
        await self._transactions.run(lambda connection: connection.execute(change))

    async def delete(self, profile_id: str) -> None:
        def write(connection: sa.Connection) -> None:
            connection.execute(tables.notes.delete().filter_by(profile=profile_id))
            connection.execute(profiles.delete().filter_by(id=profile_id))

        await self._transactions.run(write)
        await self._transactions.empty_journal()

    async def note(self, profile_id: str, note: Note) -> None:
        key = {"profile": profile_id, "activity": note.activity, "subject": note.subject, "step": note.step}

        def write(connection: sa.Connection) -> None:
            if _exists(connection, profiles, id=profile_id) and not _exists(connection, tables.notes, **key):
                connection.execute(tables.notes.insert(), key | vars(note))

        await self._transactions.run(write)

    async def notes(
        self, profile_id: str, activities: Sequence[Activity] = (), subject: str | None = None
    ) -> list[Note]:
        columns = tables.notes.c
        query = sa.select(*list(columns)[1:]).where(columns.profile == profile_id).order_by(columns.at)
        if activities:
            query = query.where(columns.activity.in_(activities))
        if subject is not None:
            query = query.where(columns.subject == subject)
        return await self._transactions.run(lambda link: [Note(*row) for row in link.execute(query)])


def _exists(connection: sa.Connection, table: sa.Table, **key: str) -> bool:
    return connection.execute(table.select().filter_by(**key)).first() is not None
