"""The analysis board and the review of a game."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response, WebSocket

from nolipan.learning import studies
from nolipan.tusks import Position, Record
from nolipan.tusks.engine.levels import TOP_LEVEL
from nolipan.web.context import CurrentSite
from nolipan.web.fair_play import check_may_analyse
from nolipan.web.following import follow
from nolipan.web.learn.lines import line_view, read_line
from nolipan.web.rendering import data, page
from nolipan.web.shelf import CurrentShelf

router = APIRouter(prefix="/tusks")
_FAIR = [Depends(check_may_analyse)]


@router.get("/analysis", dependencies=_FAIR)
async def analysis_page(request: Request, site: CurrentSite, shelf: CurrentShelf) -> Response:
    site.studies.prepare()
    line = line_view(await read_line(request))
    return page(request, "learn/analysis.html", line=line, boards=await shelf.titles("boards"))


@router.get("/line")
async def line(request: Request) -> Response:
    return data(request, line_view(await read_line(request)))


@router.get("/review", dependencies=_FAIR)
async def review_page(
    request: Request, site: CurrentSite, level: Annotated[int, Query(ge=1, le=TOP_LEVEL)] = TOP_LEVEL - 1
) -> Response:
    site.studies.prepare()
    return page(request, "learn/review.html", line=line_view(await read_line(request)), level=level)


@router.websocket("/analysis/socket")
async def analysis_socket(socket: WebSocket, site: CurrentSite) -> None:
    async def position() -> tuple[Position]:
        return ((await read_line(socket)).start,)

    await follow(socket, site.studies, studies.analysis, position, check_may_analyse)


@router.websocket("/review/socket")
async def review_socket(socket: WebSocket, site: CurrentSite) -> None:
    async def record() -> tuple[Record]:
        return (await read_line(socket),)

    await follow(socket, site.studies, studies.review, record, check_may_analyse)
