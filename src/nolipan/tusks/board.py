"""A board: its points, the lines between them, its start and its scoring."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import resources
from typing import Literal, NamedTuple

from nolipan.i18n.phrases import excerpt, phrase
from nolipan.tusks.errors import BoardError
from nolipan.tusks.pieces import Move, Stack

Grid = Literal["triangular", "square"]
Scoring = Literal["most-herds", "tallest-stack"]

BUILT_IN = ("savanna", "great-herd", "meadow", "calf")
MAX_POINTS = 64  # the engine keeps a set of points in one machine word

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
    """Get one with `Board.named("savanna")` or `Board.parse(text)`. `str()` gives the text of its file."""

    name: str
    grid: Grid = field(repr=False)
    scoring: Scoring = field(repr=False)
    herd: int = field(repr=False)
    points: tuple[Point, ...] = field(repr=False)
    start: tuple[Stack | None, ...] = field(repr=False)
    cuts: frozenset[tuple[int, int]] = field(default=frozenset(), repr=False)  # the lower index first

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

    @staticmethod
    def parse(content: str | bytes) -> "Board":
        """Read a board file's text, or its bytes in any usual encoding."""
        from nolipan.tusks.board_file import read_board

        return read_board(content)

    def __str__(self) -> str:
        from nolipan.tusks.board_file import write_board

        return write_board(self)

    @property
    def is_built_in(self) -> bool:
        """An edited copy may keep the name."""
        return self.name in BUILT_IN and self == _built_in(self.name)

    @property
    def has_neutrals(self) -> bool:
        return any(stack and stack.colour == "neutral" for stack in self.start)

    @property
    def has_holes(self) -> bool:
        """Tell whether a point is missing between two that lie on one line. No stack crosses such a gap."""
        places = {(point.row, point.column) for point in self.points}
        span = max(max(place) for place in places)
        return any(
            (row + far * down, column + far * across) in places
            for row, column in places
            for down, across in _STEPS[self.grid]
            if (row + down, column + across) not in places
            for far in range(2, span + 1)
        )

    @property
    def word(self) -> str:
        """The name as a position spells it."""
        return "-".join(self.name.split())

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

        def walk(here: int, down: int, across: int) -> tuple[int, ...]:
            ahead = at.get((self.points[here].row + down, self.points[here].column + across))
            if ahead is None or (min(here, ahead), max(here, ahead)) in self.cuts:
                return ()
            return (ahead, *walk(ahead, down, across))

        return tuple(
            tuple(ray for step in _STEPS[self.grid] if (ray := walk(here, *step))) for here in at.values()
        )

    @cached_property
    def paths(self) -> tuple[tuple[int, int], ...]:
        """Each pair of neighbours that a line joins, the lower index first."""
        return tuple((here, ray[0]) for here, rays in enumerate(self.rays) for ray in rays if ray[0] > here)

    @cached_property
    def _reaches(self) -> tuple[dict[int, dict[int, Move]], ...]:
        found: tuple[dict[int, dict[int, Move]], ...] = tuple({} for _ in self.points)
        for origin, rays in enumerate(self.rays):
            for target, height in sorted((at, far) for ray in rays for far, at in enumerate(ray, 1)):
                move = Move(self.points[origin].name, self.points[target].name)
                found[origin].setdefault(height, {})[target] = move
        return found

    def reach(self, origin: int, height: int) -> Mapping[int, Move]:
        """The points that lie exactly `height` steps from `origin` along a line, each with its move."""
        return self._reaches[origin].get(height, {})

    def __getstate__(self) -> dict[str, object]:
        """Without the tables, which are quicker to make again than to send to a worker."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


@cache
def _built_in(name: str) -> Board:
    return Board.parse((resources.files("nolipan.tusks") / "boards" / f"{name}.toml").read_text("utf-8"))
