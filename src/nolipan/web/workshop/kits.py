"""Print-and-play kits on A4. Lengths are in millimetres."""

from functools import partial
from itertools import product
from math import ceil

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from nolipan.pharaoh import tiles
from nolipan.pharaoh.operations import in_school_signs
from nolipan.tusks import picture, words
from nolipan.web.common.rendering import page
from nolipan.web.workshop.library import CurrentLibrary, in_background

router = APIRouter()

_WIDTH, _HEIGHT = 180, 225  # what a page has left under its heading
_LEAST_SPACING, _MOST_SPACING = 20, 32  # of points: tokens that fingers can stack, and no larger than need be


@router.get("/boards/{key}/kit")
async def board_kit(request: Request, library: CurrentLibrary, key: str) -> Response:
    """Show a board and its tokens for printing. A large board is split into parts, to be taped together."""
    board = await library.board(key)
    width, height = picture.size_of(board)
    fitting = min(_WIDTH / width, _HEIGHT / height, _MOST_SPACING / picture.CELL)
    scale = max(fitting, _LEAST_SPACING / picture.CELL)
    across, down = (
        ceil(length * scale / room - 1e-9) for length, room in ((width, _WIDTH), (height, _HEIGHT))
    )
    part = width / across, height / down
    return page(
        request,
        "workshop/board-kit.html",
        name=words.board_name(board),
        board=board,
        ground=Markup(picture.ground(board, board.start)),
        parts=[
            (row + 1, column + 1, column * part[0], row * part[1])
            for row, column in product(range(down), range(across))
        ],
        part=part,
        scale=scale,
        tokens=[Markup(picture.token(stack)) for stack in sorted(filter(None, board.start), reverse=True)],
    )


@router.get("/tiles/{key}/kit")
async def tile_kit(request: Request, library: CurrentLibrary, key: str) -> Response:
    tile_set = await library.tile_set(key)
    render = partial(
        page,
        request,
        "workshop/tile-kit.html",
        name=tiles.title_of(tile_set),
        tile_set=tile_set,
        signs=in_school_signs(tile_set.operations),
        colours=tiles.COLOUR_NAMES,
        rows=tiles.ROWS,
    )
    return await in_background(render)
