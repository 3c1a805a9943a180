"""Draws a position as SVG that needs no style sheet, for a notebook, a file or paper."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from nolipan.tusks.board import Board
from nolipan.tusks.pieces import Colour, Stack

CELL = 100  # between neighbours
MARGIN = 60
# In a box from (4, 4) to (104, 80).
ELEPHANT = (
    "M14 38C14 20 28 12 46 13c6 0 10 1 14 2c4-5 12-6 18-2c8 5 10 14 10 23c0 10 0 18 4 21c2 1.5 4 0 4-3l5 .5"
    "c0 8.5-8 11.5-14 7.5c-6-4-7-10-9-16c-3 3-6 4-10 4v23q0 3-3 3h-8q-3 0-3-3l-1-14c-6 2-13 2-18 0l-1 14"
    "q0 3-3 3h-8q-3 0-3-3c-1-11-6-21-6-35z"
)
_TEXT = 'font-family="system-ui, sans-serif" text-anchor="middle"'


class _Paint(NamedTuple):
    face: str
    edge: str
    mark: str


_PAINTS: dict[Colour, _Paint] = {
    "yellow": _Paint("#ffcf3d", "#7a4d00", "#4a2a08"),
    "blue": _Paint("#2a66d4", "#0d2459", "#ffffff"),
    "neutral": _Paint("#dcd8d2", "#4f4a45", "#4f4a45"),
}


def picture(board: Board, stacks: Sequence[Stack | None], title: str) -> str:
    """Return a whole SVG document that shows the stacks on the board."""
    width, height = size_of(board)
    tokens = (
        f'<g transform="translate({x} {y})">{token(stack, board.variant.herd)}</g>'
        for (x, y), stack in zip(_places(board), stacks, strict=True)
        if stack
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width * 0.6:.0f}"'
        f' height="{height * 0.6:.0f}" role="img"><title>{escape(title)}</title>'
        f'<rect width="{width}" height="{height}" rx="36" fill="#f6e3bf"/>'
        f"{ground(board, (None,) * len(stacks))}{''.join(tokens)}</svg>"
    )


def size_of(board: Board) -> tuple[int, int]:
    """Return the width and height of the board's picture."""
    across, down = zip(*_places(board), strict=True)
    return max(across) + MARGIN, max(down) + MARGIN


def ground(board: Board, rings: Sequence[Stack | None]) -> str:
    """Draw the lines, a cross at each cut, and the points, with a ring of the colour to be put there."""
    places = _places(board)
    lines = "".join("M{} {}L{} {}".format(*places[one], *places[other]) for one, other in board.paths)
    crosses = "".join(
        f'<path d="M{(x + other_x) // 2 - 7} {(y + other_y) // 2 - 7}l14 14m0-14l-14 14"'
        ' stroke="#b3261e" stroke-width="3.5" stroke-linecap="round"/>'
        for (x, y), (other_x, other_y) in ((places[one], places[other]) for one, other in sorted(board.cuts))
    )
    points = (
        f'<circle cx="{x}" cy="{y}" r="27" fill="#fffaf0" stroke="#8a5a34" stroke-width="2"/>'
        + (f'<circle cx="{x}" cy="{y}" r="22" fill="none" {_ring(stack)} stroke-width="8"/>' if stack else "")
        + f'<text x="{x}" y="{y + 6}" {_TEXT} font-size="17" fill="#4a2a08">{point.name}</text>'
        for (x, y), point, stack in zip(places, board.points, rings, strict=True)
    )
    return f'<path d="{lines}" stroke="#b5824e" stroke-width="6"/>{crosses}{"".join(points)}'


def _ring(stack: Stack) -> str:
    """A neutral ring is dashed, like its token, since its own pale grey hardly prints."""
    if stack.colour == "neutral":
        return 'stroke="#a39d95" stroke-dasharray="7 4.5"'
    return f'stroke="{_PAINTS[stack.colour].face}"'


def token(stack: Stack, herd: int | None = None) -> str:
    """Draw a stack centred on the origin, with a star if it is at least `herd` high.

    So that colour is not the only cue, blue's elephant faces the other way and a neutral has a dashed ring.
    """
    face, edge, mark = _PAINTS[stack.colour]
    scale, lift = (0.56, 0) if stack.height == 1 else (0.3, -20)
    facing = -scale if stack.colour == "blue" else scale
    ring = (
        f'stroke="{mark}" stroke-dasharray="5 5"'
        if stack.colour == "neutral"
        else 'stroke="#fff" opacity=".4"'
    )
    parts = [
        f'<circle r="41" fill="{face}" stroke="{edge}" stroke-width="2"/>',
        f'<circle r="36" fill="none" {ring} stroke-width="2"/>',
        f'<g transform="translate(0 {lift}) scale({facing} {scale}) translate(-56 -44)">',
        f'<path d="{ELEPHANT}" fill="{mark}"/>',
        f'<path d="M62 20c-11-4-18 5-15 15c3 11 14 13 18 5M77 27h.1" fill="none" stroke="{face}"',
        ' stroke-width="3.5" stroke-linecap="round"/></g>',
    ]
    if stack.height > 1:
        parts.append(
            f'<text y="28" {_TEXT} font-size="42" font-weight="800" fill="{mark}">{stack.height}</text>'
        )
    if herd and stack.height >= herd:
        parts.append('<circle cx="31" cy="-30" r="14" fill="#1c7a3c" stroke="#fff" stroke-width="3"/>')
        parts.append(f'<text x="31" y="-24" {_TEXT} font-size="18" fill="#fff">&#9733;</text>')
    return "".join(parts)


def _places(board: Board) -> list[tuple[int, int]]:
    rise = CELL if board.grid == "square" else 87
    return [(MARGIN + point.column * CELL // 2, MARGIN + point.row * rise) for point in board.points]
