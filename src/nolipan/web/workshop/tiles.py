"""The tile designer."""

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import BaseModel, Field

from nolipan.pharaoh import TileSet, designing, tiles
from nolipan.pharaoh.dice import MAX_FACES, MIN_FACES, Dice, checked_faces, read_numbers
from nolipan.pharaoh.operations import ALL, checked_operations
from nolipan.runtime.referee import View
from nolipan.web.common.job_socket import follow
from nolipan.web.common.rendering import data, page
from nolipan.web.common.site import CurrentSite
from nolipan.web.security.visitors import CurrentVisitor
from nolipan.web.workshop.drafts import NEW, Saving, origin_of, read_draft, save_draft
from nolipan.web.workshop.shelf import CurrentShelf
from nolipan.workshop import jobs

router = APIRouter()


class _Choices(BaseModel):
    dice: list[int] = Field(max_length=20)
    operations: str = Field(max_length=100)
    lowest: int = designing.LOWEST_NUMBER
    highest: int = tiles.MAX_NUMBER
    sizes: list[int] | None = Field(None, max_length=20)


@router.get("/tiles/{key}")
async def designer(request: Request, site: CurrentSite, shelf: CurrentShelf, key: str) -> Response:
    site.pharaoh_jobs.prepare()
    origin = await origin_of(shelf, key)
    tile_set = await shelf.tile_set("standard" if key == NEW else key)
    return page(
        request,
        "workshop/tiles.html",
        task={"origin": origin, "draft": _draft_of(tile_set)},
        faces=range(MIN_FACES, MAX_FACES + 1),
        tiles=tiles,
        designing=designing,
    )


@router.post("/tiles")
async def save(request: Request, site: CurrentSite, shelf: CurrentShelf, saving: Saving) -> Response:
    tile_set = await site.pharaoh_jobs.answer(jobs.checked, saving.draft, visitor=shelf.visitor.id)
    return data(request, await save_draft(shelf, tile_set, saving))


@router.post("/design")
async def design(request: Request, site: CurrentSite, visitor: CurrentVisitor, choices: _Choices) -> Response:
    return data(
        request, _draft_of(await site.pharaoh_jobs.answer(jobs.design, vars(choices), visitor=visitor.id))
    )


@router.websocket("/odds/socket")
async def odds(socket: WebSocket, site: CurrentSite, dice: str = "", operations: str = ALL) -> None:
    async def choices() -> tuple[Dice, str]:
        return checked_faces(read_numbers(dice)), checked_operations(operations)

    await follow(socket, site.pharaoh_jobs, jobs.odds, choices)


@router.websocket("/playtest/socket")
async def playtest(socket: WebSocket, site: CurrentSite, draft: str = "") -> None:
    async def tile_set() -> tuple[View]:
        return (read_draft(draft) | {"name": "draft"},)

    await follow(socket, site.pharaoh_jobs, jobs.playtest, tile_set)


def _draft_of(tile_set: TileSet) -> View:
    return {
        "dice": tile_set.dice,
        "operations": tile_set.operations,
        "tiles": [vars(one) for one in tile_set.tiles],
    }
