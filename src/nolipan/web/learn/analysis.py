"""The analysis board and the review of a game. A socket follows one study, and closing it stops that."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response, WebSocket, WebSocketDisconnect

from nolipan.errors import NolipanError
from nolipan.learning import studies
from nolipan.rooms.referee import View
from nolipan.rooms.studies import Delay
from nolipan.tusks import words
from nolipan.tusks.engine.levels import TOP_LEVEL
from nolipan.web.context import CurrentSite, site_of
from nolipan.web.fair_play import check_may_analyse
from nolipan.web.learn.lines import line_view, read_line
from nolipan.web.rendering import data, page
from nolipan.web.sockets import send, turn_away

router = APIRouter(prefix="/tusks")
_FAIR = [Depends(check_may_analyse)]


@router.get("/analysis", dependencies=_FAIR)
async def analysis_page(
    request: Request, site: CurrentSite, position: str = "savanna", moves: str = ""
) -> Response:
    site.studies.prepare()
    return page(
        request, "learn/analysis.html", line=line_view(read_line(position, moves)), boards=words.BOARD_NAMES
    )


@router.get("/line")
async def line(request: Request, position: str, moves: str = "") -> Response:
    return data(request, line_view(read_line(position, moves)))


@router.get("/review", dependencies=_FAIR)
async def review_page(
    request: Request,
    site: CurrentSite,
    position: str = "savanna",
    moves: str = "",
    level: Annotated[int, Query(ge=1, le=TOP_LEVEL)] = TOP_LEVEL - 1,
) -> Response:
    site.studies.prepare()
    return page(request, "learn/review.html", line=line_view(read_line(position, moves)), level=level)


@router.websocket("/analysis/socket")
async def analysis_socket(socket: WebSocket, position: str = "savanna") -> None:
    await _serve(socket, studies.analysis, lambda: read_line(position).start)


@router.websocket("/review/socket")
async def review_socket(socket: WebSocket, position: str = "savanna", moves: str = "") -> None:
    await _serve(socket, studies.review, lambda: read_line(position, moves))


async def _serve(
    socket: WebSocket, job: Callable[..., Iterator[View]], subject: Callable[[], object]
) -> None:
    await socket.accept()
    sender = asyncio.create_task(_send_findings(socket, job, subject))
    try:
        while (await socket.receive())["type"] == "websocket.receive":
            pass
    finally:
        sender.cancel()


async def _send_findings(
    socket: WebSocket, job: Callable[..., Iterator[View]], subject: Callable[[], object]
) -> None:
    async def delayed(delay: Delay) -> None:
        await send(socket, type="waiting", why=delay)

    with suppress(WebSocketDisconnect):
        try:
            await check_may_analyse(socket)
            async with aclosing(site_of(socket).studies.follow(delayed, job, subject())) as findings:
                async for found in findings:
                    await send(socket, type="found", found=found)
            await send(socket, type="done")
            await socket.close()
        except NolipanError as error:
            await turn_away(socket, error)
