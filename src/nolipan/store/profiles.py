"""Learners' profiles in SQL.

A profile can hold hundreds of thousands of notes, and on SQLite every game's commit waits for the transaction
before it. So notes are written and deleted in short batches, and read on a connection of their own.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from itertools import islice, starmap
from typing import TypeVar

import sqlalchemy as sa

from nolipan.learning.profiles import Exercise, Note, Profile
from nolipan.learning.study import Study
from nolipan.store import tables
from nolipan.store.tables import profiles
from nolipan.store.transactions import Transactions

_Summary = TypeVar("_Summary")
_BATCH = 500
_NOBODY = ""  # the visitor of a profile whose notes are still being written


class SqlProfiles:
    """Stores profiles, their notes and their studies. It implements `Profiles`."""

    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions

    async def of(self, visitor: str | None) -> list[Profile]:
        query = sa.select(profiles.c.id, profiles.c.name).order_by(profiles.c.created)
        if visitor is not None:
            query = query.where(profiles.c.visitor == visitor)
        return [Profile(*row) for row in await self._transactions.rows(query)]

    async def add(
        self,
        profile: Profile,
        visitor: str,
        at: float,
        notes: Iterable[Note] = (),
        studies: Sequence[Study] = (),
    ) -> None:
        remaining = iter(notes)
        batch = list(islice(remaining, _BATCH))
        is_long = len(batch) == _BATCH

        def create(connection: sa.Connection) -> bool:
            if _exists(connection, profile.id):
                return False
            owner = _NOBODY if is_long else visitor
            connection.execute(profiles.insert(), {**vars(profile), "visitor": owner, "created": at})
            _add_notes(profile.id, batch, connection)
            for study in studies:
                _save_study(profile.id, study, connection)
            return True

        if not (await self._transactions.run(create) and is_long):
            return
        while batch := list(islice(remaining, _BATCH)):
            await self._transactions.run(partial(_add_notes, profile.id, batch))
        await self._transactions.execute(profiles.update().filter_by(id=profile.id).values(visitor=visitor))

    async def rename(self, profile: Profile) -> None:
        await self._transactions.execute(profiles.update().filter_by(id=profile.id).values(name=profile.name))

    async def delete(self, profile_id: str) -> None:
        key = tables.notes.primary_key.columns
        batch = sa.select(*key).where(tables.notes.c.profile == profile_id).limit(_BATCH)

        def delete_some(connection: sa.Connection) -> bool:
            """Return whether more is left."""
            if connection.execute(tables.notes.delete().where(sa.tuple_(*key).in_(batch))).rowcount == _BATCH:
                return True
            connection.execute(tables.notes.delete().filter_by(profile=profile_id))
            connection.execute(tables.studies.delete().filter_by(profile=profile_id))
            connection.execute(profiles.delete().filter_by(id=profile_id))
            return False

        while await self._transactions.run(delete_some):
            pass
        await self._transactions.empty_journal()

    async def note(self, profile_id: str, note: Note) -> None:
        await self._transactions.run(partial(_add_notes, profile_id, [note]))

    async def notes(
        self, profile_id: str, activities: Sequence[Exercise] = (), subject: str | None = None
    ) -> list[Note]:
        return await self.summarize(profile_id, list, activities, subject=subject)

    async def summarize(
        self,
        profile_id: str,
        summary: Callable[[Iterator[Note]], _Summary],
        activities: Sequence[Exercise] = (),
        *,
        subject: str | None = None,
        latest: int | None = None,
    ) -> _Summary:
        columns = tables.notes.c
        query = sa.select(*list(columns)[1:]).where(columns.profile == profile_id)
        if activities:
            query = query.where(columns.activity.in_(activities))
        if subject is not None:
            query = query.where(columns.subject == subject)
        if latest is not None:
            query = sa.select(query.order_by(columns.at.desc()).limit(latest).subquery())
        query = query.order_by(query.selected_columns.at).execution_options(yield_per=_BATCH)

        def read(connection: sa.Connection) -> _Summary:
            with connection.execute(query) as rows:
                return summary(starmap(Note, rows))

        return await self._transactions.read_aside(read)

    async def studies(self, profile_id: str, study_id: str | None = None) -> list[Study]:
        columns = tables.studies.c
        query = sa.select(columns.id, columns.revision, columns.label, columns.text, columns.changed)
        query = query.where(columns.profile == profile_id).order_by(columns.changed)
        if study_id is not None:
            query = query.where(columns.id == study_id)
        return await self._transactions.read_aside(
            lambda connection: [*starmap(Study, connection.execute(query))]
        )

    async def save_study(self, profile_id: str, study: Study) -> None:
        await self._transactions.run(partial(_save_study, profile_id, study))

    async def delete_study(self, profile_id: str, study_id: str) -> None:
        await self._transactions.execute(tables.studies.delete().filter_by(profile=profile_id, id=study_id))


def _exists(connection: sa.Connection, profile_id: str) -> bool:
    return connection.execute(profiles.select().filter_by(id=profile_id)).first() is not None


def _save_study(profile_id: str, study: Study, connection: sa.Connection) -> None:
    if _exists(connection, profile_id):
        dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
        insert = dialect.insert(tables.studies).values(profile=profile_id, **vars(study))
        connection.execute(insert.on_conflict_do_update(index_elements=["profile", "id"], set_=vars(study)))


def _add_notes(profile_id: str, notes: Sequence[Note], connection: sa.Connection) -> None:
    """Add those of the notes that are new, unless the profile has been deleted."""
    if notes and _exists(connection, profile_id):
        dialect = import_module(f"sqlalchemy.dialects.{connection.dialect.name}")
        rows = [{"profile": profile_id, **vars(note)} for note in notes]
        connection.execute(dialect.insert(tables.notes).on_conflict_do_nothing(), rows)
