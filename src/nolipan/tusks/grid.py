"""The grid that a board's points lie on, and the text diagram that places them."""

import re
import string
from collections.abc import Sequence
from typing import Literal, NamedTuple

from nolipan.files.textfile import normalized
from nolipan.files.tomlfile import Table
from nolipan.i18n.phrases import Phrase, excerpt, phrase
from nolipan.tusks.pieces import COLOUR_OF_LETTER, Stack

Grid = Literal["triangular", "square"]

_MOST_ACROSS = len(string.ascii_lowercase)  # rows, and places in a row
MAX_POINTS = 64  # the engine keeps a set of points in one machine word

# One step along each line, as (rows down, diagram columns across).
STEPS: dict[Grid, tuple[tuple[int, int], ...]] = {
    "triangular": ((0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)),
    "square": ((0, 2), (0, -2), (1, 0), (-1, 0)),
}


class Point(NamedTuple):
    """A place where a stack can stand, such as `b3`."""

    name: str
    row: int
    column: int  # in the diagram, where neighbours in a row are two columns apart


def write_diagram(points: Sequence[Point], start: Sequence[Stack | None]) -> str:
    """Return the `start` value of a board's file."""
    lines = [""] * (points[-1].row + 1)
    for point, stack in zip(points, start, strict=True):
        lines[point.row] = lines[point.row].ljust(point.column) + str(stack or ".")
    return "\n".join(lines)


def read_diagram(table: Table) -> tuple[tuple[Point, ...], tuple[Stack | None, ...]]:
    """Return the points and the starting stacks that a board file's `start` draws."""
    lines = normalized("NFKC", table.values["start"]).upper().expandtabs(2).split("\n")
    opening = table.lines.get("start")
    # TOML drops a line break that comes straight after the quotation marks.
    first_line = opening and opening + table.source[opening - 1].endswith(('"""', "'''"))
    rows = [(offset, line) for offset, line in enumerate(lines) if line.strip()]
    count = len("".join("".join(lines).split()))
    if not 2 <= count <= MAX_POINTS:
        cause = phrase("A board has 2 to {most} points, not {found}.", most=MAX_POINTS, found=count)
        raise table.fault("start", cause)
    indent = min(len(line) - len(line.lstrip()) for _, line in rows)
    if len(rows) > _MOST_ACROSS or max(len(line.rstrip()) for _, line in rows) - indent > 2 * _MOST_ACROSS:
        raise table.fault(
            "start", phrase("A board is at most {most} points high and wide.", most=_MOST_ACROSS)
        )
    points: list[Point] = []
    start: list[Stack | None] = []
    for row, (offset, line) in enumerate(rows):
        for place, found in enumerate(re.finditer(r"\S", line[indent:]), 1):
            points.append(Point(f"{string.ascii_lowercase[row]}{place}", row, found.start()))
            if fault := _fault_at(points[-1], found[0], points[0], table.values["grid"]):
                raise table.fault("start", fault[1], line=first_line and first_line + offset, code=fault[0])
            start.append(None if found[0] == "." else Stack(COLOUR_OF_LETTER[found[0]], 1))
    return tuple(points), tuple(start)


def _fault_at(point: Point, mark: str, first: Point, grid: Grid) -> tuple[str, Phrase] | None:
    """Return the code and cause of a wrong or misplaced mark. An empty code means the table's own."""
    if mark not in (".", *COLOUR_OF_LETTER):
        return "", phrase(
            "{point} is “{text}”. A point is Y, B, N or a dot.", point=point.name, text=excerpt(mark)
        )
    if (point.column - first.column + (point.row if grid == "triangular" else 0)) % 2 == 0:
        return None
    rule = (
        phrase("Put one space between points, and shift each row by one space from the last.")
        if grid == "triangular"
        else phrase("Put one space between points, and each straight under the one above.")
    )
    return "ragged-diagram", phrase(
        "The diagram is ragged: {point} is off the grid. {rule}", point=point.name, rule=rule
    )
