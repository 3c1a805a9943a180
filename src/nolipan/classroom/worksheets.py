"""Problems for paper: three dice and a number that they can make."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice, product
from typing import Literal

from nolipan.pharaoh.designing import narrowed
from nolipan.pharaoh.dice import Dice
from nolipan.pharaoh.solver import Way, ways

Difficulty = Literal["easy", "medium", "hard"]

PROBLEMS_A_PAGE = 16


@dataclass(frozen=True)
class Problem:
    dice: Dice
    target: int
    ways: tuple[Way, ...]


def worksheets(seed: int, difficulty: Difficulty, operations: str, pages: int) -> list[list[Problem]]:
    """The same seed gives the same pages, and more pages only add to them."""
    # Only random() is promised to give the same numbers in every Python version.
    source = random.Random(f"{seed} {difficulty} {operations}")
    by_target: dict[int, list[Problem]] = {}
    for problem in sorted(_pool(difficulty, operations), key=lambda _: source.random()):
        by_target.setdefault(problem.target, []).append(problem)
    # Taking each number in turn keeps the common ones from filling the page.
    turns = ((turn, source.random(), one) for same in by_target.values() for turn, one in enumerate(same))
    problems = cycle(problem for _, _, problem in sorted(turns, key=lambda entry: entry[:2]))
    return [list(islice(problems, PROBLEMS_A_PAGE)) for _ in range(pages)]


@cache
def _pool(difficulty: Difficulty, operations: str) -> list[Problem]:
    """Easy takes two dice, medium all three, and hard also brackets, or failing those the larger numbers."""
    tile_set = narrowed(operations)
    targets = {tile.number for tile in tile_set.tiles}
    rolls = {tuple(sorted(dice)) for dice in product(*(range(1, faces + 1) for faces in tile_set.dice))}
    problems = [
        Problem(dice, target, tuple(found))
        for dice in sorted(rolls)
        for target, found in ways(dice, operations).items()
        if target in targets and target not in dice
    ]
    easy = [problem for problem in problems if min(map(_dice_in, problem.ways)) == 2]
    longer = [problem for problem in problems if min(map(_dice_in, problem.ways)) > 2]
    hard = [problem for problem in longer if all("(" in str(way) for way in problem.ways)]
    medium = [problem for problem in longer if any("(" not in str(way) for way in problem.ways)]
    if not hard:
        medium.sort(key=lambda problem: problem.target)
        medium, hard = medium[: len(medium) // 2], medium[len(medium) // 2 :]
    return {"easy": easy, "medium": medium or easy, "hard": hard or medium or easy}[difficulty]


def _dice_in(way: Way) -> int:
    return 1 if way.kind == "die" else sum(map(_dice_in, (*way.direct, *way.inverse)))
