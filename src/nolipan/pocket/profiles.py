"""Learners' profiles in the browser's database."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple
from typing import TypeVar

from nolipan.learning.profiles import Exercise, Note, Profile
from nolipan.learning.study import Study
from nolipan.pocket.database import Database, Key, Write

_Summary = TypeVar("_Summary")


class PocketProfiles:
    """The `Profiles` of one device, which has only one visitor. Notes stay in memory once they are read."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._created: dict[str, float] = {}
        self._profiles: dict[str, Profile] = {}
        self._notes: dict[str, dict[Key, Note]] = {}
        self._changing = asyncio.Lock()  # each change looks at what is there, and then waits for the database

    async def load(self) -> None:
        """Read the list of profiles. Call it once, before any other method."""
        for profile_id, name, created in await self._database.read("profile"):
            self._profiles[profile_id], self._created[profile_id] = Profile(profile_id, name), created

    async def of(self, visitor: str | None) -> list[Profile]:
        return sorted(self._profiles.values(), key=lambda profile: self._created[profile.id])

    async def add(
        self,
        profile: Profile,
        visitor: str,
        at: float,
        notes: Iterable[Note] = (),
        studies: Sequence[Study] = (),
    ) -> None:
        async with self._changing:
            if profile.id not in self._profiles:
                firsts = {_key(profile.id, note): note for note in reversed([*notes])}
                writes = [Write("put", key, astuple(note)) for key, note in firsts.items()]
                await self._put(profile, at, [*writes, *(_saving(profile.id, study) for study in studies)])

    async def rename(self, profile: Profile) -> None:
        async with self._changing:
            if profile.id in self._profiles:
                await self._put(profile, self._created[profile.id])

    async def delete(self, profile_id: str) -> None:
        async with self._changing:
            await self._database.write(
                [Write("delete", (part, profile_id)) for part in ("profile", "note", "study")]
            )
            self._profiles.pop(profile_id, None)
            self._notes.pop(profile_id, None)

    async def note(self, profile_id: str, note: Note) -> None:
        async with self._changing:
            key, kept = _key(profile_id, note), await self._notes_of(profile_id)
            if profile_id in self._profiles and key not in kept:
                await self._database.write([Write("put", key, astuple(note))])
                kept[key] = note

    async def notes(
        self, profile_id: str, activities: Sequence[Exercise] = (), subject: str | None = None
    ) -> list[Note]:
        async with self._changing:
            kept = await self._notes_of(profile_id)
        chosen = [
            note
            for note in kept.values()
            if (not activities or note.activity in activities) and subject in (None, note.subject)
        ]
        return sorted(chosen, key=lambda note: note.at)

    async def summarize(
        self,
        profile_id: str,
        summary: Callable[[Iterator[Note]], _Summary],
        activities: Sequence[Exercise] = (),
        *,
        subject: str | None = None,
        latest: int | None = None,
    ) -> _Summary:
        notes = await self.notes(profile_id, activities, subject)
        return summary(iter(notes[-latest:] if latest else notes))

    async def studies(self, profile_id: str, study_id: str | None = None) -> list[Study]:
        rows = await self._database.read("study", profile_id, *([] if study_id is None else [study_id]))
        return sorted((Study(*row) for row in rows), key=lambda study: study.changed)

    async def save_study(self, profile_id: str, study: Study) -> None:
        async with self._changing:
            if profile_id in self._profiles:
                await self._database.write([_saving(profile_id, study)])

    async def delete_study(self, profile_id: str, study_id: str) -> None:
        await self._database.write([Write("delete", ("study", profile_id, study_id))])

    async def _put(self, profile: Profile, created: float, work: Iterable[Write] = ()) -> None:
        row = Write("put", ("profile", profile.id), [profile.id, profile.name, created])
        await self._database.write([row, *work])
        self._profiles[profile.id], self._created[profile.id] = profile, created

    async def _notes_of(self, profile_id: str) -> dict[Key, Note]:
        if profile_id not in self._profiles:
            return {}
        if profile_id not in self._notes:
            notes = (Note(*row) for row in await self._database.read("note", profile_id))
            self._notes[profile_id] = {_key(profile_id, note): note for note in notes}
        return self._notes[profile_id]


def _saving(profile_id: str, study: Study) -> Write:
    return Write("put", ("study", profile_id, study.id), astuple(study))


def _key(profile_id: str, note: Note) -> Key:
    return "note", profile_id, note.activity, note.subject, note.step
