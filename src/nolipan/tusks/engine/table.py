"""The table of positions already searched: a whole 64-bit key and one packed word for each."""

from typing import Any, TypeAlias

import numpy as np
from numba import int64, uint64

from nolipan.tusks.engine.workspace import Points, inlined

Table: TypeAlias = Any  # a NumPy array of uint64, two for each entry
TABLE = uint64[::1]

AT_LEAST, AT_MOST = 1, 2  # an exact score is both
TO_THE_END = 255  # the depth of a score that rests on no guess

_BLUE_TO_MOVE = np.uint64(0x9E3779B97F4A7C15)
_ENTRY_BYTES = 16


def new_table(megabytes: int) -> Table:
    """`megabytes` is a power of two."""
    return np.zeros(2 * (megabytes * 2**20 // _ENTRY_BYTES), np.uint64)


@inlined
def _slot(table: Table, key: Points) -> int:
    return int64(key & uint64(len(table) - 2))  # type: ignore[no-any-return]


@inlined
def with_turn(key: Points, side: int) -> Points:
    return key ^ _BLUE_TO_MOVE if side else key


@inlined
def look_up(table: Table, key: Points) -> tuple[int, int, int, int]:
    """The score, depth, bound and move. All are 0 for a position that is not there."""
    slot = _slot(table, key)
    word = int64(table[slot + 1]) if table[slot] == key else 0
    return word >> 32, word >> 16 & 255, word >> 12 & 3, word & 4095


@inlined
def remember(table: Table, key: Points, score: int, depth: int, bound: int, move: int) -> None:
    slot = _slot(table, key)
    table[slot] = key
    table[slot + 1] = uint64(score << 32 | depth << 16 | bound << 12 | move)
