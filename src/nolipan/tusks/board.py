"""A board: its points, the lines between them, its start and its scoring."""

import string
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import resources
from typing import Literal, NamedTuple, TypeVar, get_args

from nolipan.phrases import excerpt, phrase
from nolipan.tusks.errors import BoardError
from nolipan.tusks.pieces import COLOUR_OF_LETTER, Stack

Grid = Literal["triangular", "square"]
Scoring = Literal["most-herds", "tallest-stack"]
_Choice = TypeVar("_Choice")

BUILT_IN = ("savanna", "great-herd", "meadow", "calf")
FORMAT = 1
MAX_POINTS = 64  # the engine keeps a set of points in one machine word
_DEFAULT_HERD = 4

# One step along each line, as (rows down, diagram columns across).
_STEPS: dict[Grid, tuple[tuple[int, int], ...]] = {
    "triangular": ((0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)),
    "square": ((0, 2), (0, -2), (1, 0), (-1, 0)),
}


class Point(NamedTuple):
    name: str
    row: int
    column: int  # in the diagram, where neighbours in a row are two columns apart


@dataclass(frozen=True)
class Board:
    """Get one with `Board.named("savanna")`."""

    name: str
    grid: Grid = field(repr=False)
    scoring: Scoring = field(repr=False)
    herd: int = field(repr=False)
    points: tuple[Point, ...] = field(repr=False)
    start: tuple[Stack | None, ...] = field(repr=False)

    @staticmethod
    def named(name: str) -> "Board":
        """A built-in board: `savanna`, `great-herd`, `meadow` or `calf`."""
        wanted = name.strip().lower()
        if wanted not in BUILT_IN:
            raise BoardError(
                "unknown-board",
                phrase(
                    "There is no board called “{name}”. The boards are {boards}.",
                    name=excerpt(name),
                    boards=", ".join(BUILT_IN),
                ),
            )
        return _built_in(wanted)

    @cached_property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The indexes of each row's points, from the top."""
        return tuple(
            tuple(index for index, point in enumerate(self.points) if point.row == row)
            for row in range(self.points[-1].row + 1)
        )

    @cached_property
    def index_of(self) -> Mapping[str, int]:
        return {point.name: index for index, point in enumerate(self.points)}

    @cached_property
    def rays(self) -> tuple[tuple[tuple[int, ...], ...], ...]:
        """For each point, the points along each line that leaves it, nearest first."""
        at = {(point.row, point.column): index for index, point in enumerate(self.points)}

        def walk(point: Point, down: int, across: int) -> tuple[int, ...]:
            ahead = at.get((point.row + down, point.column + across))
            return () if ahead is None else (ahead, *walk(self.points[ahead], down, across))

        return tuple(
            tuple(ray for step in _STEPS[self.grid] if (ray := walk(point, *step))) for point in self.points
        )

    def reach(self, origin: int, height: int) -> list[int]:
        """The points that lie exactly `height` steps from `origin` along a line."""
        return sorted(ray[height - 1] for ray in self.rays[origin] if len(ray) >= height)


def board_from_data(data: Mapping[str, object]) -> Board:
    """The board that the keys of a board file describe."""
    _one_of(data, "format", (FORMAT,))
    name, diagram, herd = data.get("name"), data.get("start"), data.get("herd", _DEFAULT_HERD)
    if not isinstance(name, str) or len(name.split()) != 1:
        raise _bad_key("name")
    if not isinstance(herd, int) or herd < 2:
        raise _bad_key("herd")
    if not isinstance(diagram, str):
        raise _bad_key("start")
    grid: Grid = _one_of(data, "grid", get_args(Grid))
    scoring: Scoring = _one_of(data, "scoring", get_args(Scoring))
    return Board(name, grid, scoring, herd, *_read_diagram(diagram))


def board_to_data(board: Board) -> dict[str, str | int]:
    """The keys of the board's file, so that a game can keep the board that it was played on."""
    lines = [""] * len(board.rows)
    for point, stack in zip(board.points, board.start, strict=True):
        lines[point.row] = lines[point.row].ljust(point.column) + str(stack or ".")
    return {
        "format": FORMAT,
        "name": board.name,
        "grid": board.grid,
        "scoring": board.scoring,
        "herd": board.herd,
        "start": "\n".join(lines),
    }


@cache
def _built_in(name: str) -> Board:
    file = resources.files("nolipan.tusks") / "boards" / f"{name}.toml"
    return board_from_data(tomllib.loads(file.read_text(encoding="utf-8")))


def _read_diagram(diagram: str) -> tuple[tuple[Point, ...], tuple[Stack | None, ...]]:
    lines = [line for line in diagram.splitlines() if line.strip()]
    marks = "".join(diagram.split())
    if not 2 <= len(marks) <= MAX_POINTS or len(lines) > 26 or set(marks) - {".", *COLOUR_OF_LETTER}:
        raise _bad_key("start")
    points = []
    for row, line in enumerate(lines):
        columns = [column for column, mark in enumerate(line) if not mark.isspace()]
        letter = string.ascii_lowercase[row]
        points += [Point(f"{letter}{place}", row, column) for place, column in enumerate(columns, 1)]
    return tuple(points), tuple(None if mark == "." else Stack(COLOUR_OF_LETTER[mark], 1) for mark in marks)


def _one_of(data: Mapping[str, object], key: str, choices: tuple[_Choice, ...]) -> _Choice:
    for choice in choices:
        if data.get(key) == choice:
            return choice
    raise _bad_key(key)


def _bad_key(key: str) -> BoardError:
    return BoardError("bad-board", phrase("The board's “{key}” is missing or wrong.", key=key))
