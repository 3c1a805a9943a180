"""Who has won, and by which rule."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

from nolipan.tusks.board import Board
from nolipan.tusks.pieces import Player, Stack

Reason = Literal[
    "more-herds",
    "largest-herd",
    "equal-herds",
    "no-herds",
    "tallest-stack",
    "next-tallest-stack",
    "equal-stacks",
]


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `yellow` and `blue` are the two figures that `reason` compared."""

    winner: Player | None
    reason: Reason
    yellow: int
    blue: int


def scoring_heights(board: Board, stacks: Iterable[Stack | None], player: Player) -> list[int]:
    """The heights of the player's stacks that count at the end, tallest first."""
    least = board.herd if board.scoring == "most-herds" else 1
    owned = (stack.height for stack in stacks if stack and stack.colour == player)
    return sorted((height for height in owned if height >= least), reverse=True)


def score(board: Board, stacks: tuple[Stack | None, ...]) -> Outcome:
    yellow, blue = scoring_heights(board, stacks, "yellow"), scoring_heights(board, stacks, "blue")
    return _by_herds(yellow, blue) if board.scoring == "most-herds" else _by_tallest(yellow, blue)


def _by_herds(yellow: list[int], blue: list[int]) -> Outcome:
    if len(yellow) != len(blue):
        return _higher_wins("more-herds", len(yellow), len(blue))
    if not yellow:
        return Outcome(None, "no-herds", 0, 0)
    if yellow[0] != blue[0]:
        return _higher_wins("largest-herd", yellow[0], blue[0])
    return Outcome(None, "equal-herds", yellow[0], blue[0])


def _by_tallest(yellow: list[int], blue: list[int]) -> Outcome:
    for rank, (ours, theirs) in enumerate(zip_longest(yellow, blue, fillvalue=0)):
        if ours != theirs:
            return _higher_wins("next-tallest-stack" if rank else "tallest-stack", ours, theirs)
    tallest = max(yellow, default=0)
    return Outcome(None, "equal-stacks", tallest, tallest)


def _higher_wins(reason: Reason, yellow: int, blue: int) -> Outcome:
    return Outcome("yellow" if yellow > blue else "blue", reason, yellow, blue)
