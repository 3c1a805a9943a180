"""Saves, finds and deletes the studies of a profile."""

import time
from dataclasses import replace
from typing import Annotated, TypedDict

from pydantic import BaseModel, Field

from nolipan.learning.learner import Learner
from nolipan.learning.study import Study, check_room
from nolipan.learning.study_draft import Draft, record_of

StudyId = Annotated[str, Field(pattern=r"^[0-9a-f]{1,40}$")]


class Save(BaseModel):
    """A page's request to save a draft. The page makes up the ids, so a request sent twice counts once."""

    id: StudyId
    revision: StudyId
    replaces: list[str]  # the revisions that the draft grew from
    draft: Draft


class SavedView(TypedDict):
    id: str  # another than was asked for, if it was saved as a copy
    revision: str
    label: str


async def save(learner: Learner, asked: Save) -> SavedView:
    """Save a draft. If its study was changed elsewhere meanwhile, it becomes a copy, and both are kept.

    Raises NolipanError if the draft is wrong or there is no room for it.
    """
    store, profile = learner.services.profiles, learner.profile.id
    async with learner.lock:
        record = await learner.services.offload(record_of, asked.draft)
        study = Study.of(record, asked.id, asked.revision, time.time())
        kept = {one.id: one for one in await store.studies(profile)}
        if (stored := kept.get(study.id)) and stored.text == study.text:
            return {"id": stored.id, "revision": stored.revision, "label": stored.label}
        if stored and stored.revision not in asked.replaces:
            study = replace(study, id=asked.revision)
        if study.id == asked.id or study.id not in kept:
            check_room([*(kept | {study.id: study}).values()])
            await learner.keep()
            await store.save_study(profile, study)
    return {"id": study.id, "revision": study.revision, "label": study.label}


async def find(learner: Learner, study_id: str) -> tuple[Learner, Study | None]:
    """Return a study, and the learner as the profile that has it, who may no longer be the active one."""
    for profile in dict.fromkeys([learner.profile, *learner.kept]):
        for study in await learner.services.profiles.studies(profile.id, study_id):
            return replace(learner, profile=profile), study
    return learner, None


async def listed(learner: Learner) -> list[Study]:
    """Return the profile's studies, the last changed first."""
    return (await learner.services.profiles.studies(learner.profile.id))[::-1]


async def delete(learner: Learner, study_id: str) -> None:
    await learner.services.profiles.delete_study(learner.profile.id, study_id)
