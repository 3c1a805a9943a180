"""The workshop's front page, and what boards and tile sets share: upload, download and delete."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response, UploadFile

from nolipan.errors import NolipanError
from nolipan.files import tomlfile
from nolipan.i18n.phrases import Phrase
from nolipan.pharaoh import TileSet, tiles
from nolipan.pharaoh.tiles import read_tile_set
from nolipan.web.common.rendering import download, go_to, page, status_of
from nolipan.web.common.site import CurrentSite
from nolipan.web.security.visitors import not_owner
from nolipan.web.workshop.shelf import CurrentShelf, Shelf, in_background, pictures_of
from nolipan.workshop import jobs
from nolipan.workshop.designs import DesignKind
from nolipan.workshop.saving import Origin, is_saved

router = APIRouter()
_ON_OWNERS_PAGE = 30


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
    """Add a design from a file or from pasted text. One that is refused comes back as text, to be mended."""
    content = await file.read(tomlfile.MAX_BYTES + 1) if file and file.filename else text
    try:
        tomlfile.check_size(len(content))
        text, found = await site.pharaoh_jobs.answer(jobs.read_upload, content, visitor=shelf.visitor.id)
        if isinstance(found, Phrase):
            raise NolipanError("bad-design", found)
        return go_to(f"/workshop#design-{await shelf.keep(found, Origin())}")
    except NolipanError as error:
        return await _page(request, shelf, text, error)


@router.get("/owner")
async def others_designs(
    request: Request, shelf: CurrentShelf, number: Annotated[int, Query(alias="page", ge=1, le=10**6)] = 1
) -> Response:
    """Show the server's owner what everyone else has stored."""
    if not shelf.visitor.owner:
        raise not_owner()
    found = await shelf.store.of_others(shelf.visitor.id, (number - 1) * _ON_OWNERS_PAGE, _ON_OWNERS_PAGE + 1)
    more = len(found) > _ON_OWNERS_PAGE
    return page(request, "workshop/owner.html", designs=found[:_ON_OWNERS_PAGE], number=number, more=more)


@router.get("/{kind}/{key}/file")
async def as_file(shelf: CurrentShelf, kind: DesignKind, key: str) -> Response:
    made = await shelf.board(key) if kind == "boards" else await shelf.tile_set(key)
    return download(str(made).encode(), f"{made.name}.toml", "application/toml")


@router.post("/{kind}/{key}/delete")
async def delete(shelf: CurrentShelf, kind: DesignKind, key: str) -> Response:
    came_from = "/workshop" if await shelf.is_own(key) else "/workshop/owner"
    await shelf.delete(kind, key)
    return go_to(came_from)


async def _page(
    request: Request, shelf: Shelf, text: str = "", error: NolipanError | None = None
) -> Response:
    own, shared = await shelf.own(), await shelf.shared()

    def render() -> Response:
        saved = [*own, *shared]
        tile_sets = {one.id: read_tile_set(one.text, trusted=True) for one in saved if one.kind == "tiles"}
        return page(
            request,
            "workshop/shelves.html",
            status_of(error) if error else 200,
            boards=pictures_of(saved),
            tile_sets=tile_sets | {name: TileSet.named(name) for name in tiles.BUILT_IN},
            own=[design.id for design in own],
            shared=[design.id for design in shared],
            is_owner=shelf.visitor.owner,
            title_of=tiles.title_of,
            colours=tiles.ROWS,
            is_saved=is_saved,
            text=text,
            problem=error and error.reason,
        )

    return await in_background(render) if own or shared else render()
