"""The engine's memory, as NumPy records, which compiled functions get as bare pointers.

A workspace is one thread's. A node is one position on the line being searched, seen by its mover.
"""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import ir

from nolipan.tusks.board import MAX_POINTS
from nolipan.tusks.engine.compiled.jit import operation
from nolipan.tusks.engine.compiled.lanes import LANES

MINE, THEIRS, NEUTRAL = 0, 1, 2
MAX_MOVES = 6 * MAX_POINTS
HEIGHTS = MAX_POINTS + 2
LOST, DRAWN, WON = -1, 0, 1
# An endgame node's rows. A stack's lane holds its height, the points that it reaches now and those at least
# that far, then the stacks that reach it now and those that would if they grew.
HEIGHT, TARGETS, OUTLETS, ATTACKERS, STALKERS = range(LANE_ROWS := 5)

# Their fields are beyond a type checker.
Workspace: TypeAlias = Any
Node: TypeAlias = Any


def _source_digest() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


NODE_LAYOUT = np.dtype(
    [
        # Sets of points, by the colour on top. A stack is dead once it can neither move nor be covered.
        ("live", np.uint64, (3,)),
        ("dead", np.uint64, (2,)),
        ("movers", np.uint64, (3,)),
        ("hits", np.uint64, (3,)),  # where the movers can land now
        ("range", np.uint64, (3,)),  # and where they ever could
        ("stacks", np.uint64),  # all the live ones
        ("herds", np.uint64),
        ("frozen", np.uint64),  # too tall ever to move, whoever covers them
        # What the dead stacks come to
        ("lead", np.int64),
        ("tallest", np.int64, (2,)),
        ("live_elephants", np.int64),
        # The mover's result is known to lie between these
        ("worst", np.int64),
        ("best", np.int64),
        ("again", np.bool_),  # whoever made the last move moves again
        ("slot", np.uint64),
        ("check", np.uint64),
        # The search at this node. A move is `origin << 6 | target`.
        ("count", np.int64),
        ("tried", np.int64),
        ("choice", np.int64),
        ("killer", np.int64),
        ("hopeful", np.bool_),  # a proof expects the mover to succeed, so the order of moves matters
        ("lanes", np.uint16, (LANE_ROWS, LANES)),
        ("moves", np.int64, (MAX_MOVES,)),  # each with its rank in the bits above it
    ],
    align=True,
)

LAYOUT = np.dtype(
    [
        # The board: for a point and a height, the points at just that distance, and those further on
        ("reach", np.uint64, (HEIGHTS, MAX_POINTS)),
        ("beyond", np.uint64, (HEIGHTS, MAX_POINTS)),
        ("distances", np.uint8, (MAX_POINTS, MAX_POINTS)),  # 0 unless the points share a line
        ("herd", np.int64),  # 1 where the tallest stack wins
        ("tallest_wins", np.bool_),
        ("grades", np.uint8, (HEIGHTS,)),
        ("stack_keys", np.uint64, (HEIGHTS, MAX_POINTS, 3, 2)),
        ("dead_keys", np.uint64, (HEIGHTS, 4, 2)),
        ("heights", np.uint8, (MAX_POINTS,)),
        # While an endgame has its stacks renumbered
        ("lane_distances", np.uint16, (LANES, LANES)),
        ("lane_points", np.uint8, (MAX_POINTS,)),
        ("heights_before", np.uint8, (MAX_POINTS,)),
        ("lane_patterns", np.uint16, (3, LANES)),
        # Addresses of what threads share
        ("network", np.uint64),
        ("policy", np.uint64),
        ("endgame_policy", np.uint64),
        ("table", np.uint64),
        ("buckets", np.uint64),
        ("busy", np.uint64),  # 0 for a thread that is alone
        ("salt", np.uint64),  # changing it empties the table, in effect
        # The patterns of the node last described, and where each point's begin
        ("patterns", np.uint16, (3 * MAX_POINTS + 8,)),
        ("pattern_count", np.int64),
        ("patterns_of", np.uint8, (MAX_POINTS,)),
        ("twice_hit", np.uint64, (2,)),
        ("nodes", np.int64),
        ("node_limit", np.int64),  # another thread sets it to 0 to stop this one
        # Numba's cache notices a change to a function's own file, but not to the files that it calls
        # into. It does notice another argument type, so the type is made to change with any of them.
        (f"sources_{_source_digest()}", np.bool_),
    ],
    align=True,
)
WORKSPACE, NODE = numba.from_dtype(LAYOUT), numba.from_dtype(NODE_LAYOUT)

# Nodes lie one after another in an array.
child_of = operation(NODE, lambda builder, node: builder.gep(node, [ir.IntType(64)(1)]), NODE)


def _address_of(record: object, layout: np.dtype[Any], field: str) -> Callable[..., Any]:
    word = ir.IntType(64)
    assert layout.fields
    offset = word(layout.fields[field][1])
    return operation(
        numba.uint64, lambda builder, at: builder.add(builder.ptrtoint(at, word), offset), record
    )


rows_of = _address_of(NODE, NODE_LAYOUT, "lanes")
distances_of = _address_of(WORKSPACE, LAYOUT, "lane_distances")
patterns_of = _address_of(WORKSPACE, LAYOUT, "lane_patterns")
