"""Who is learning: the profile that this browser has chosen."""

import hashlib
import time
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from nolipan.learning.profiles import Activity, Note, Outcome, Profile, Profiles
from nolipan.web.context import site_of, visitor_of

PROFILE_COOKIE = "nolipan-profile"


@dataclass(frozen=True)
class Learner:
    """A visitor's first profile has no name, and is stored only once there is something to keep."""

    profile: Profile
    kept: list[Profile]
    visitor: str
    store: Profiles

    async def keep(self) -> None:
        if self.profile not in self.kept:
            await self.store.add(self.profile, self.visitor, time.time())

    async def note(
        self, activity: Activity, subject: str, step: str, outcome: Outcome, detail: str = ""
    ) -> None:
        await self.keep()
        await self.store.note(self.profile.id, Note(activity, subject, step, outcome, time.time(), detail))

    async def notes(self, *activities: Activity, subject: str | None = None) -> list[Note]:
        return await self.store.notes(self.profile.id, activities, subject)


async def _learner(connection: HTTPConnection) -> Learner:
    store, visitor = site_of(connection).profiles, visitor_of(connection).id
    kept = await store.of(visitor)
    chosen = [profile for profile in kept if profile.id == connection.cookies.get(PROFILE_COOKIE)]
    unnamed = Profile(hashlib.sha256(f"profile {visitor}".encode()).hexdigest()[:20], "")
    return Learner([*chosen, *kept, unnamed][0], kept, visitor, store)


CurrentLearner = Annotated[Learner, Depends(_learner)]
