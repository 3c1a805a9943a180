"""The board editor."""

from fastapi import APIRouter, Request, Response, WebSocket

from nolipan.tusks import Board
from nolipan.tusks.board import MAX_POINTS
from nolipan.tusks.board_file import board_from_data, board_to_data
from nolipan.web.common.job_socket import follow
from nolipan.web.common.rendering import data, page
from nolipan.web.common.site import CurrentSite
from nolipan.web.security.fair_play import check_may_play_computer
from nolipan.web.workshop.drafts import NEW, Saving, origin_of, read_draft, save_draft
from nolipan.web.workshop.shelf import CurrentShelf
from nolipan.workshop import jobs

router = APIRouter()


@router.get("/boards/{key}")
async def editor(request: Request, shelf: CurrentShelf, key: str) -> Response:
    origin = await origin_of(shelf, key)
    board = await shelf.board("savanna" if key == NEW else key)
    task = {"origin": origin, "draft": board_to_data(board), "mostPoints": MAX_POINTS}
    return page(request, "workshop/board.html", task=task)


@router.post("/boards")
async def save(request: Request, shelf: CurrentShelf, saving: Saving) -> Response:
    return data(request, await save_draft(shelf, board_from_data(saving.draft), saving))


@router.websocket("/assess/socket")
async def assess(socket: WebSocket, site: CurrentSite, draft: str = "") -> None:
    async def board() -> tuple[Board]:
        return (board_from_data(read_draft(draft) | {"name": "draft"}),)

    # A board's start can be any position, so its result would help a pupil in a tournament.
    await follow(socket, site.tusks_jobs, jobs.assess, board, check_may_play_computer)
