"""The engine's memory: one NumPy record that holds the board, the position and the search's lists.

A single record is passed to compiled functions as a bare pointer, with no reference counting.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

from nolipan.tusks.board import MAX_POINTS, Board
from nolipan.tusks.position import Position

YELLOW, BLUE, NEUTRAL = 0, 1, 2
SIDES = {"yellow": YELLOW, "blue": BLUE, "neutral": NEUTRAL}
MAX_MOVES = 6 * MAX_POINTS
HEIGHTS = MAX_POINTS + 1

Workspace: TypeAlias = Any  # a record of LAYOUT; its fields are beyond a type checker
Points: TypeAlias = Any  # an unsigned 64-bit set of points
_Function = TypeVar("_Function", bound=Callable[..., object])


def _source_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


LAYOUT = np.dtype(
    [
        # The board
        ("reach", np.uint64, (MAX_POINTS, HEIGHTS)),
        ("stack_keys", np.uint64, (MAX_POINTS, HEIGHTS, 3)),
        ("herd", np.int64),
        ("tallest_wins", np.bool_),
        # The position
        ("tops", np.uint64, (3,)),
        ("heights", np.uint8, (MAX_POINTS,)),
        ("key", np.uint64),
        # The search; lists are indexed by the number of moves made since the root
        ("moves", np.int16, (MAX_POINTS, MAX_MOVES)),
        ("ranks", np.int32, (MAX_POINTS, MAX_MOVES)),
        ("history", np.int32, (2, MAX_POINTS * MAX_POINTS)),
        ("root_move", np.int64),
        ("guesses", np.int64),
        ("stop", np.bool_),
        # Numba's cache notices a change to a function's own file, but not to the files that it calls
        # into. It does notice another argument type, so the type is made to change with any of them.
        (f"sources_{_source_digest()}", np.bool_),
    ],
    align=True,
)
WORKSPACE = numba.from_dtype(LAYOUT)


def inlined(function: _Function) -> _Function:
    """Compile a helper as part of whatever calls it."""
    return cast(_Function, numba.njit(forceinline=True)(function))


def entry_point(result: object, *arguments: object) -> Callable[[_Function], _Function]:
    """Compile a function that Python calls. Recursion is only cached soundly with a full signature."""
    signature = cast(Any, result)(*arguments)
    return cast(Callable[[_Function], _Function], numba.njit(signature, cache=True, nogil=True))


def load(position: Position) -> Workspace:
    space = _for_board(position.board).copy()[0]
    for point, stack in enumerate(position.stacks):
        if stack:
            space["tops"][SIDES[stack.colour]] |= np.uint64(1 << point)
            space["heights"][point] = stack.height
            space["key"] ^= space["stack_keys"][point, stack.height, SIDES[stack.colour]]
    return space


@cache
def _for_board(board: Board) -> Workspace:
    spaces = np.zeros(1, LAYOUT)
    space = spaces[0]
    for point, rays in enumerate(board.rays):
        for height in range(1, max(map(len, rays), default=0) + 1):
            space["reach"][point, height] = sum(1 << target for target in board.reach(point, height))
    keys = space["stack_keys"]
    keys[:] = np.random.default_rng(0).integers(0, 2**64, keys.shape, dtype=np.uint64)
    space["herd"] = board.herd
    space["tallest_wins"] = board.scoring == "tallest-stack"
    return spaces
