"""Manages the profiles of one device: listing, adding, renaming, deleting and exporting them.

Where a function takes `owner`, that says whether the visitor owns the server and so may reach any profile.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.learning.badges import new_profile_id
from nolipan.learning.learner import Learner
from nolipan.learning.personal_best import bests_of, with_bests
from nolipan.learning.profiles import MAX_PROFILES, Note, Profile, profile_file
from nolipan.learning.study import Study
from nolipan.runtime.log import Log
from nolipan.runtime.names import checked_name
from nolipan.runtime.referee import View


async def profiles_page(learner: Learner, *, owner: bool = False) -> View:
    everyones = await learner.services.profiles.of(None) if owner else []
    return {"others": [profile for profile in everyones if profile not in learner.kept]}


async def find(learner: Learner, profile_id: str, *, owner: bool = False) -> Profile:
    """Return the profile with this id. Raises NolipanError if the visitor has no such profile."""
    for profile in [learner.profile, *(await learner.services.profiles.of(None) if owner else learner.kept)]:
        if profile.id == profile_id:
            return profile
    raise NolipanError("no-such-page", phrase("There is no such profile on this device."))


async def create(learner: Learner, name: str) -> Profile:
    """Add an empty profile under a name that was typed."""
    return await add(learner, _required(name), [])


async def add(learner: Learner, name: str, notes: Iterable[Note], studies: Sequence[Study] = ()) -> Profile:
    """Add a profile with what was read from its file. It gets a new id, so nothing is overwritten."""
    if len(learner.kept) >= MAX_PROFILES:
        reason = phrase("A device has at most {most} profiles. Delete one first.", most=MAX_PROFILES)
        raise NolipanError("too-many-profiles", reason)
    profile = Profile(new_profile_id([one.id for one in learner.kept or [learner.profile]]), name)
    await learner.services.profiles.add(profile, learner.visitor, time.time(), notes, studies)
    return profile


async def rename(learner: Learner, profile_id: str, name: str, *, owner: bool = False) -> Profile:
    renamed = replace(await find(learner, profile_id, owner=owner), name=_required(name))
    await learner.keep()
    await learner.services.profiles.rename(renamed)
    return renamed


async def delete(learner: Learner, profile_id: str, *, owner: bool = False) -> None:
    await learner.services.profiles.delete((await find(learner, profile_id, owner=owner)).id)


async def export(log: Log, learner: Learner, profile_id: str, *, owner: bool = False) -> tuple[bytes, str]:
    """Return the content and the name of a profile's file."""
    profile = await find(learner, profile_id, owner=owner)
    bests = await bests_of(log, learner, profile.id)
    studies = await learner.services.profiles.studies(profile.id)
    content = await replace(learner, profile=profile).summarize(
        lambda notes: profile_file(profile, with_bests(notes, bests, time.time()), studies)
    )
    return content, f"{profile.name or 'profile'}.nolipan.json"


def _required(name: str) -> str:
    if not (name := checked_name(name)):
        raise NolipanError("no-name", phrase("A profile needs a name."))
    return name
