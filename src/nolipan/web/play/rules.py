"""The rules pages."""

from itertools import groupby

from fastapi import APIRouter, Request, Response

from nolipan.games.tusks.diagrams import diagram
from nolipan.pharaoh import tiles
from nolipan.web.common.rendering import page

router = APIRouter()


@router.get("/tusks/rules")
async def tusks_rules(request: Request) -> Response:
    return page(request, "play/tusks/rules.html", diagram=diagram)


@router.get("/pharaoh/rules")
async def pharaoh_rules(request: Request) -> Response:
    tile_set = tiles.standard()
    groups = [
        (*kind, [tile.number for tile in group])
        for kind, group in groupby(tile_set.tiles, lambda tile: (tile.colour, tile.scarabs))
    ]
    return page(request, "play/pharaoh/rules.html", groups=groups, slots=tiles.SLOTS, faces=tile_set.dice)
