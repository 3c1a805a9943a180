"""The routes that list, save, share and delete studies. The analysis board shows them."""

from typing import Annotated

from fastapi import APIRouter, Body, Form, Request, Response

from nolipan.learning import studies
from nolipan.learning.study_draft import Draft, opened, record_of
from nolipan.learning.study_sharing import read_code, shared
from nolipan.web.common.rendering import data, go_to, page
from nolipan.web.learn.learner import CurrentLearner
from nolipan.web.workshop.library import in_background

router = APIRouter(prefix="/tusks/studies")


@router.get("")
async def studies_page(request: Request, learner: CurrentLearner) -> Response:
    return page(request, "learn/studies.html", learner=learner, studies=await studies.listed(learner))


@router.post("")
async def save(request: Request, learner: CurrentLearner, asked: studies.Save) -> Response:
    return data(request, await studies.save(learner, asked))


@router.post("/delete")
async def delete(learner: CurrentLearner, study: Annotated[studies.StudyId, Form()]) -> Response:
    await studies.delete(learner, study)
    return go_to("/tusks/studies")


@router.post("/share")
async def share(request: Request, draft: Draft) -> Response:
    return data(request, await in_background(lambda: shared(record_of(draft))))


@router.post("/open")
async def open_link(request: Request, code: Annotated[str, Body(embed=True)]) -> Response:
    """A link holds its code after `#`, which no server's limit on addresses can cut. So the page posts it."""
    return data(request, await in_background(lambda: opened(read_code(code))))
