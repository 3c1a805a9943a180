"""Who is learning: the profile that a page names, or else the one that this browser has chosen."""

import asyncio
import hashlib
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar
from weakref import WeakValueDictionary

from fastapi import Depends, Header
from starlette.requests import HTTPConnection

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.learning.profiles import Activity, Note, NoteOutcome, Profile, Profiles
from nolipan.web.common.site import site_of
from nolipan.web.security.visitors import visitor_of

_Summary = TypeVar("_Summary")
_LONGEST_DELAY_SECONDS = 30 * 24 * 3600
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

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
    delay: float | None = None  # the seconds since the work was done, if the page is sending it again

    @property
    def worked_at(self) -> float:
        """When the work in this request was done."""
        return time.time() - (self.delay or 0)

    @property
    def turn(self) -> asyncio.Lock:
        """A lock for this visitor's long jobs, so that one visitor cannot occupy every thread."""
        return _turns.setdefault(self.visitor, asyncio.Lock())

    @property
    def first(self) -> Profile:
        """The oldest profile of this browser."""
        return self.kept[0] if self.kept else self.profile

    async def keep(self) -> None:
        if self.profile not in self.kept:
            await self.store.add(self.profile, self.visitor, time.time())

    async def note(
        self, activity: Activity, subject: str, step: str, outcome: NoteOutcome, detail: str = ""
    ) -> None:
        await self.keep()
        await self.store.note(self.profile.id, Note(activity, subject, step, outcome, self.worked_at, detail))

    async def summarize(
        self,
        summary: Callable[[Iterator[Note]], _Summary],
        *activities: Activity,
        subject: str | None = None,
        latest: int | None = None,
    ) -> _Summary:
        """Return what `summary` makes of the notes. It runs in another thread, since they may be many."""
        async with self.turn:
            return await self.store.summarize(
                self.profile.id, summary, activities, subject=subject, latest=latest
            )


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


async def _learner(
    connection: HTTPConnection,
    profile: str | None = None,
    nolipan_profile: Annotated[str | None, Header()] = None,
    nolipan_delay: Annotated[float | None, Header(ge=0)] = None,
) -> Learner:
    """A page names the profile that it shows, since another tab may have switched to a different one.

    Its script does that in a header, and its forms in the query.
    """
    learner = await learner_of(connection, nolipan_profile or profile)
    return replace(learner, delay=nolipan_delay and min(nolipan_delay, _LONGEST_DELAY_SECONDS))


CurrentLearner = Annotated[Learner, Depends(_learner)]
