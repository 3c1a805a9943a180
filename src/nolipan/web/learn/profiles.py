"""A learner's progress, and the profiles of one device."""

import time
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.learning import practice
from nolipan.learning.looks import new_profile_id
from nolipan.learning.profiles import MAX_PROFILES, Note, Profile, profile_file
from nolipan.learning.progress import progress_of
from nolipan.runtime.seats import Visitor, checked_name
from nolipan.tusks import puzzles
from nolipan.web.common.cookies import NAME_COOKIE, remember
from nolipan.web.common.rendering import download, go_to, page, status_of
from nolipan.web.learn.importing import read_upload
from nolipan.web.learn.learner import PROFILE_COOKIE, CurrentLearner, Learner, learner_of
from nolipan.web.security.visitors import CurrentVisitor

router = APIRouter()
_Name = Annotated[str, Form()]


@router.get("/learn")
async def progress(request: Request, learner: CurrentLearner) -> Response:
    return page(
        request,
        "learn/progress.html",
        learner=learner,
        progress=await learner.summarize(partial(progress_of, today=date.today())),
        puzzles=len(puzzles.shipped()),
        kinds=practice.KINDS,
    )


@router.get("/profiles")
async def profiles_page(request: Request, learner: CurrentLearner, visitor: CurrentVisitor) -> Response:
    return await _page(request, learner, visitor)


@router.post("/profiles")
async def create(
    request: Request, learner: CurrentLearner, visitor: CurrentVisitor, name: _Name = ""
) -> Response:
    try:
        return await _added(learner, _given(name), [])
    except NolipanError as error:
        return await _page(request, learner, visitor, error)


@router.post("/profiles/import")
async def import_profile(
    request: Request, learner: CurrentLearner, visitor: CurrentVisitor, file: UploadFile
) -> Response:
    """Always as a new profile, so that nothing is overwritten."""
    try:
        async with learner.turn:
            return await _added(learner, *await read_upload(await file.read()))
    except NolipanError as error:
        return await _page(request, learner, visitor, error)


@router.post("/profiles/{profile_id}/choose")
async def choose(learner: CurrentLearner, visitor: CurrentVisitor, profile_id: str) -> Response:
    return _as(await _own(learner, replace(visitor, owner=False), profile_id))


@router.post("/profiles/{profile_id}/name")
async def rename(
    request: Request, learner: CurrentLearner, visitor: CurrentVisitor, profile_id: str, name: _Name = ""
) -> Response:
    try:
        renamed = replace(await _own(learner, visitor, profile_id), name=_given(name))
    except NolipanError as error:
        return await _page(request, learner, visitor, error)
    await learner.keep()
    await learner.store.rename(renamed)
    return _as(renamed, "/profiles") if profile_id == learner.profile.id else go_to("/profiles")


@router.post("/profiles/{profile_id}/delete")
async def delete(
    request: Request, learner: CurrentLearner, visitor: CurrentVisitor, profile_id: str
) -> Response:
    await learner.store.delete((await _own(learner, visitor, profile_id)).id)
    if profile_id == learner.profile.id:
        return _as((await learner_of(request)).profile, "/profiles")
    return go_to("/profiles")


@router.get("/profiles/{profile_id}/export")
async def export(learner: CurrentLearner, visitor: CurrentVisitor, profile_id: str) -> Response:
    profile = await _own(learner, visitor, profile_id)
    learner = replace(learner, profile=profile)
    content = await learner.summarize(partial(profile_file, profile))
    return download(content, f"{profile.name or 'profile'}.nolipan.json", "application/json")


def _given(name: str) -> str:
    if not (name := checked_name(name)):
        raise NolipanError("no-name", phrase("A profile needs a name."))
    return name


async def _own(learner: Learner, visitor: Visitor, profile_id: str) -> Profile:
    for profile in [learner.profile, *(await learner.store.of(None) if visitor.owner else learner.kept)]:
        if profile.id == profile_id:
            return profile
    raise NolipanError("no-such-page", phrase("There is no such profile on this device."))


async def _added(learner: Learner, name: str, notes: Iterable[Note]) -> Response:
    if len(learner.kept) >= MAX_PROFILES:
        reason = phrase("A device has at most {most} profiles. Delete one first.", most=MAX_PROFILES)
        raise NolipanError("too-many-profiles", reason)
    profile = Profile(new_profile_id([one.id for one in learner.kept or [learner.profile]]), name)
    await learner.store.add(profile, learner.visitor, time.time(), notes)
    return _as(profile)


def _as(profile: Profile, path: str = "/learn") -> Response:
    """Make a profile the active one. New games take its name, and not that of whoever played last."""
    response = go_to(path)
    remember(response, PROFILE_COOKIE, profile.id)
    remember(response, NAME_COOKIE, profile.name)
    return response


async def _page(
    request: Request, learner: Learner, visitor: Visitor, error: NolipanError | None = None
) -> Response:
    everyones = await learner.store.of(None) if visitor.owner else []
    return page(
        request,
        "learn/profiles.html",
        status_of(error) if error else 200,
        learner=learner,
        others=[profile for profile in everyones if profile not in learner.kept],
        problem=error and error.reason,
    )
