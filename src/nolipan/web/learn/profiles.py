"""The routes that manage the profiles of one device. A cookie says which profile is active."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from nolipan.errors import NolipanError
from nolipan.learning import profile_list
from nolipan.learning.finished_games import read_finished_games
from nolipan.learning.learner import Learner
from nolipan.learning.profiles import Profile
from nolipan.web.common.cookies import NAME_COOKIE, remember
from nolipan.web.common.edition import CurrentHub, edition_of
from nolipan.web.common.rendering import download, go_to, page, status_of
from nolipan.web.learn.learner import PROFILE_COOKIE, CurrentLearner, learner_of
from nolipan.web.security.visitors import CurrentVisitor, visitor_of

router = APIRouter(prefix="/profiles")
_Name = Annotated[str, Form()]


@router.get("")
async def profiles_page(request: Request, learner: CurrentLearner) -> Response:
    return await _page(request, learner)


@router.post("")
async def create(request: Request, learner: CurrentLearner, name: _Name = "") -> Response:
    try:
        return _switch_to(await profile_list.create(learner, name))
    except NolipanError as error:
        return await _page(request, learner, error)


@router.post("/import")
async def import_profile(request: Request, learner: CurrentLearner, file: UploadFile) -> Response:
    try:
        async with learner.lock:
            name, notes, studies = await edition_of(request).read_profile(await file.read())
            return _switch_to(await profile_list.add(learner, name, notes, studies))
    except NolipanError as error:
        return await _page(request, learner, error)


@router.post("/{profile_id}/choose")
async def choose(learner: CurrentLearner, profile_id: str) -> Response:
    return _switch_to(await profile_list.find(learner, profile_id))


@router.post("/{profile_id}/name")
async def rename(
    request: Request, learner: CurrentLearner, visitor: CurrentVisitor, profile_id: str, name: _Name = ""
) -> Response:
    try:
        renamed = await profile_list.rename(learner, profile_id, name, owner=visitor.owner)
    except NolipanError as error:
        return await _page(request, learner, error)
    return _switch_to(renamed, "/profiles") if profile_id == learner.profile.id else go_to("/profiles")


@router.post("/{profile_id}/delete")
async def delete(
    request: Request, learner: CurrentLearner, visitor: CurrentVisitor, profile_id: str
) -> Response:
    await profile_list.delete(learner, profile_id, owner=visitor.owner)
    if profile_id == learner.profile.id:
        return _switch_to((await learner_of(request)).profile, "/profiles")
    return go_to("/profiles")


@router.get("/{profile_id}/export")
async def export(
    hub: CurrentHub, learner: CurrentLearner, visitor: CurrentVisitor, profile_id: str
) -> Response:
    await read_finished_games(hub, learner)
    content, name = await profile_list.export(hub.log, learner, profile_id, owner=visitor.owner)
    return download(content, name, "application/json")


def _switch_to(profile: Profile, path: str = "/learn") -> Response:
    """Make a profile the active one. New games take its name, and not that of whoever played last."""
    response = go_to(path)
    remember(response, PROFILE_COOKIE, profile.id)
    remember(response, NAME_COOKIE, profile.name)
    return response


async def _page(request: Request, learner: Learner, error: NolipanError | None = None) -> Response:
    values = await profile_list.profiles_page(learner, owner=visitor_of(request).owner)
    status, problem = status_of(error) if error else 200, error and error.reason
    return page(request, "learn/profiles.html", status, learner=learner, problem=problem, **values)
