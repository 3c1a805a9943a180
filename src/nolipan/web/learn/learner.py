"""Who is learning: the profile that a page names, or else the one that this browser has chosen."""

import hashlib
import time
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from nolipan.errors import NolipanError
from nolipan.learning.profiles import Activity, Note, Outcome, Profile, Profiles
from nolipan.phrases import phrase
from nolipan.web.context import site_of, visitor_of

PROFILE_COOKIE = "nolipan-profile"


class ProfileGoneError(NolipanError):
    """The profile that a request names is no longer on this device."""

    way_out = ("/profiles", phrase("Choose a profile"))

    def __init__(self) -> None:
        reason = phrase("This profile has been deleted, so nothing more can be saved to it.")
        super().__init__("profile-gone", reason)


@dataclass(frozen=True)
class Learner:
    """A visitor's first profile has no name, and is stored only once there is something to keep."""

    profile: Profile
    kept: list[Profile]
    visitor: str
    store: Profiles

    @property
    def first(self) -> Profile:
        """The oldest profile of this browser."""
        return self.kept[0] if self.kept else self.profile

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


async def learner_of(connection: HTTPConnection, profile_id: str | None = None) -> Learner:
    """Return this browser's profile with that id, or without an id the active one.

    Raises NolipanError if the profile has been deleted, so that its work never goes to another.
    """
    store, visitor = site_of(connection).profiles, visitor_of(connection).id
    kept = await store.of(visitor)
    unnamed = Profile(hashlib.sha256(f"profile {visitor}".encode()).hexdigest()[:20], "")
    if profile_id:
        choices = [profile for profile in [*kept, unnamed] if profile.id == profile_id]
    else:
        active = [profile for profile in kept if profile.id == connection.cookies.get(PROFILE_COOKIE)]
        choices = [*active, *kept, unnamed]
    if not choices:
        raise ProfileGoneError
    return Learner(choices[0], kept, visitor, store)


async def _learner(connection: HTTPConnection) -> Learner:
    """A page sends the profile that it shows as `?profile=`, since another tab may have switched."""
    return await learner_of(connection, connection.query_params.get("profile"))


CurrentLearner = Annotated[Learner, Depends(_learner)]
