"""The routes of the analysis board and of the review of a game."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Query, Request, Response, UploadFile, WebSocket
from starlette.requests import HTTPConnection

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.learning import engine_jobs, studies
from nolipan.learning.learner import Learner
from nolipan.learning.lines import ended, line_view, read_line, review_view
from nolipan.learning.study import MAX_TITLE_LENGTH
from nolipan.learning.study_draft import OpenedStudyView, opened
from nolipan.tusks import Position, Record
from nolipan.tusks.ending import Cause
from nolipan.tusks.engine.levels import TOP_LEVEL
from nolipan.tusks.pieces import Player
from nolipan.web.common.edition import CurrentEdition, check_may_analyse
from nolipan.web.common.job_socket import follow
from nolipan.web.common.rendering import data, page
from nolipan.web.learn.learner import CurrentLearner
from nolipan.web.play.record_form import read_record, record_form
from nolipan.web.workshop.library import in_background, library_of

router = APIRouter(prefix="/tusks")
_FAIR = [Depends(check_may_analyse)]


@router.get("/analysis", dependencies=_FAIR)
async def analysis_page(
    request: Request, learner: CurrentLearner, study: str = "", moves: str = "", position: str = ""
) -> Response:
    """Show a saved study, or else the line in the address, which is all that someone else's address gives."""
    learner, found = await studies.find(learner, study) if study else (learner, None)
    if found:
        view = await in_background(lambda: opened(Record.parse(found.text), moves, found.id, found.revision))
    elif study and not position:
        raise NolipanError("no-such-page", phrase("There is no such study on this device."))
    else:
        view = opened(await _asked_line(request), moves)
    return await _board(request, learner, view)


@router.post("/analysis", dependencies=_FAIR)
async def analyse_record(
    request: Request,
    learner: CurrentLearner,
    file: UploadFile | None = None,
    text: Annotated[str, Form()] = "",
) -> Response:
    try:
        view = await in_background(opened, await read_record(file, text))
    except NolipanError as error:
        return record_form(request, text, error)
    return await _board(request, learner, view)


async def _board(request: Request, learner: Learner, task: OpenedStudyView) -> Response:
    values = {"boards": await library_of(request).titles("boards"), "max_title_length": MAX_TITLE_LENGTH}
    return page(request, "learn/analysis.html", 200, learner=learner, task=task, **values)


@router.get("/line")
async def line(request: Request) -> Response:
    return data(request, line_view(await _asked_line(request)))


@router.get("/review", dependencies=_FAIR)
async def review_page(
    request: Request,
    level: Annotated[int | None, Query(ge=1, le=TOP_LEVEL)] = None,
    player: Player | None = None,
    ending: Cause | None = None,
    winner: Player | None = None,
) -> Response:
    """Show a review. `player` is the reader's colour, and `level` that of the computer that they played."""
    record = ended(await _asked_line(request), ending, winner)
    line = review_view(record, player, against_computer=level is not None)
    return page(request, "learn/review.html", line=line, level=level or TOP_LEVEL - 1)


@router.websocket("/analysis/socket")
async def analysis_socket(socket: WebSocket, edition: CurrentEdition) -> None:
    async def position() -> tuple[Position]:
        return ((await _asked_line(socket)).start,)

    await follow(
        socket,
        edition.tusks_jobs,
        engine_jobs.analysis,
        position,
        check_may_analyse,
        engine_jobs.analysis_by_proof,
    )


@router.websocket("/review/socket")
async def review_socket(
    socket: WebSocket, edition: CurrentEdition, ending: Cause | None = None, winner: Player | None = None
) -> None:
    async def record() -> tuple[Record]:
        return (ended(await _asked_line(socket), ending, winner),)

    await follow(socket, edition.tusks_jobs, engine_jobs.review, record, check_may_analyse)


async def _asked_line(connection: HTTPConnection) -> Record:
    asked = connection.query_params
    board = await library_of(connection).board(asked["board"]) if asked.get("board") else None
    return read_line(asked.get("position", ""), asked.get("moves", ""), board)
