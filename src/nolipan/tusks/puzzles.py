"""The shipped puzzles: positions with exactly one winning move, or exactly one that saves a draw."""

import csv
from dataclasses import dataclass
from functools import cache
from importlib import resources

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

FILE = resources.files("nolipan.tusks") / "puzzles.tsv"
GRADES = (1, 2, 3, 4, 5)
FIRST_SET = 600  # the puzzles after these were added later, and all save a draw


@dataclass(frozen=True)
class Puzzle:
    """A position in which only `move` gets the best result.

    `value` is that result: 1 to win, or 0 to draw.
    """

    number: int
    text: str
    value: int
    move: Move
    found_by: int  # the percentage of the middle levels' tries that found the move
    nodes: int  # that it took to prove it the only one
    grade: int

    @property
    def position(self) -> Position:
        return Position.parse(self.text)


@cache
def shipped() -> tuple[Puzzle, ...]:
    """Return all the puzzles in order. Profiles and links name one by its number, so numbers never change."""
    _heading, *rows = csv.reader(FILE.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    return tuple(
        Puzzle(int(number), text, int(value), Move.parse(move), int(found_by), int(nodes), int(grade))
        for number, text, value, move, found_by, nodes, grade in rows
    )


def of_grade(grade: int) -> list[Puzzle]:
    """Return a grade's puzzles in the order of play: the later ones spread evenly among the first set."""
    sets = [
        [one for one in part if one.grade == grade] for part in (shipped()[:FIRST_SET], shipped()[FIRST_SET:])
    ]
    place = {one: (index + 0.5) / len(part) for part in sets for index, one in enumerate(part)}
    return sorted(place, key=place.__getitem__)


def numbered(number: int) -> Puzzle:
    """Return the puzzle with this number, counted from 1. Raises `NolipanError` if there is none."""
    if not 1 <= number <= len(shipped()):
        raise NolipanError("no-such-page", phrase("The puzzles run from 1 to {last}.", last=len(shipped())))
    return shipped()[number - 1]
