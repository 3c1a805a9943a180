"""The workshop's front page, and what boards and tile sets share: upload, download and delete."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from nolipan import textfile
from nolipan.errors import NolipanError
from nolipan.pharaoh import tiles
from nolipan.tusks import Board
from nolipan.web.context import CurrentSite
from nolipan.web.diagrams import diagram
from nolipan.web.rendering import download, go_to, page, status_of
from nolipan.web.shelf import CurrentShelf, Shelf, is_saved
from nolipan.workshop import jobs
from nolipan.workshop.designs import Kind

router = APIRouter()
_OF_A_TILE_SET = re.compile(r"^\s*(dice\s*=|\[\[\s*tiles)", re.IGNORECASE | re.MULTILINE)


@router.get("")
async def front_page(request: Request, shelf: CurrentShelf) -> Response:
    return await _page(request, shelf)


@router.post("")
async def upload(
    request: Request,
    site: CurrentSite,
    shelf: CurrentShelf,
    file: UploadFile | None = None,
    text: Annotated[str, Form()] = "",
) -> Response:
    """A file that is refused comes back as text, to be mended on the page."""
    try:
        text = textfile.decode(await file.read() if file and file.filename else text)
        is_tiles = _OF_A_TILE_SET.search(text)
        key = await shelf.keep(await site.sums.answer(jobs.checked, text) if is_tiles else Board.parse(text))
    except NolipanError as error:
        return await _page(request, shelf, text, error)
    return go_to(f"/workshop#design-{key}")


@router.get("/{kind}/{key}/file")
async def as_file(shelf: CurrentShelf, kind: Kind, key: str) -> Response:
    made = await shelf.board(key) if kind == "boards" else await shelf.tile_set(key)
    return download(str(made).encode(), f"{made.name}.toml", "application/toml")


@router.post("/{kind}/{key}/delete")
async def delete(shelf: CurrentShelf, kind: Kind, key: str) -> Response:
    await shelf.store.delete((await shelf.saved(kind, key)).id)
    return go_to("/workshop")


async def _page(
    request: Request, shelf: Shelf, text: str = "", error: NolipanError | None = None
) -> Response:
    return page(
        request,
        "workshop/shelves.html",
        status_of(error) if error else 200,
        boards={key: diagram(board) for key, board in (await shelf.boards()).items()},
        tile_sets=await shelf.tile_sets(),
        title_of=tiles.title_of,
        colours=tiles.ROWS,
        is_saved=is_saved,
        text=text,
        problem=error and error.reason,
    )
