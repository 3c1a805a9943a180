"""The analysis board and the review of a game."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response, WebSocket

from nolipan.learning import engine_jobs
from nolipan.tusks import Position, Record
from nolipan.tusks.ending import Cause
from nolipan.tusks.engine.levels import TOP_LEVEL
from nolipan.tusks.pieces import Player
from nolipan.web.common.job_socket import follow
from nolipan.web.common.rendering import data, page
from nolipan.web.common.site import CurrentSite
from nolipan.web.learn.lines import ended, line_view, read_line, review_view
from nolipan.web.security.fair_play import check_may_analyse
from nolipan.web.workshop.shelf import CurrentShelf

router = APIRouter(prefix="/tusks")
_FAIR = [Depends(check_may_analyse)]


@router.get("/analysis", dependencies=_FAIR)
async def analysis_page(request: Request, shelf: CurrentShelf) -> Response:
    line = line_view(await read_line(request))
    return page(request, "learn/analysis.html", line=line, boards=await shelf.titles("boards"))


@router.get("/line")
async def line(request: Request) -> Response:
    return data(request, line_view(await read_line(request)))


@router.get("/review", dependencies=_FAIR)
async def review_page(
    request: Request,
    level: Annotated[int | None, Query(ge=1, le=TOP_LEVEL)] = None,
    player: Player | None = None,
    ending: Cause | None = None,
    winner: Player | None = None,
) -> Response:
    """Show a review. `player` is the reader's colour, and `level` that of the computer that they played."""
    record = ended(await read_line(request), ending, winner)
    line = review_view(record, player, against_computer=level is not None)
    return page(request, "learn/review.html", line=line, level=level or TOP_LEVEL - 1)


@router.websocket("/analysis/socket")
async def analysis_socket(socket: WebSocket, site: CurrentSite) -> None:
    async def position() -> tuple[Position]:
        return ((await read_line(socket)).start,)

    await follow(socket, site.tusks_jobs, engine_jobs.analysis, position, check_may_analyse)


@router.websocket("/review/socket")
async def review_socket(socket: WebSocket, site: CurrentSite) -> None:
    async def record() -> tuple[Record]:
        return (await read_line(socket),)

    await follow(socket, site.tusks_jobs, engine_jobs.review, record, check_may_analyse)
