"""The numbers and the memory that Python and the compiled code share. It needs neither NumPy nor Numba.

A workspace is one thread's. A node is one position on the line being searched, seen by its mover.
"""

from ctypes import Structure, c_bool, c_int64, c_uint8, c_uint16, c_uint64
from typing import Any, TypeAlias

from nolipan.tusks.board import MAX_POINTS

UNLIMITED = 1 << 62  # nodes
WIN = 30_000
SCORE_UNIT = 256  # a score is the log-odds of a win, with a draw as half, in these units
MOVE_BITS = 12
MOVE_MASK = (1 << MOVE_BITS) - 1
BUCKET_BYTES = 64  # one cache line of the table
GRADES = 8  # of height, as the network knows it
LANES = 16
MINE, THEIRS, NEUTRAL = 0, 1, 2
MAX_MOVES = 6 * MAX_POINTS
HEIGHTS = MAX_POINTS + 2
LOST, DRAWN, WON = -1, 0, 1
ENDGAME_CACHE_BITS = 13  # an endgame's repeats are close together, so a larger cache finds few more
# A proof's cost is the logarithm of its nodes, in units of which this many make twice the nodes.
DOUBLING = 256
IMPOSSIBLE, COST_BITS = 45 * DOUBLING, 14
WEIGHT_PARTS = ("network", "policy", "endgame", "costs")

Field: TypeAlias = tuple[str, Any, tuple[int, ...]]  # a name, a type and a shape

NODE_FIELDS: list[Field] = [
    # Sets of points, by the colour on top. A stack is dead once it can neither move nor be covered.
    ("live", c_uint64, (3,)),
    ("dead", c_uint64, (2,)),
    ("movers", c_uint64, (3,)),
    ("hits", c_uint64, (3,)),  # where the movers can land now
    ("range", c_uint64, (3,)),  # and where they ever could
    ("stacks", c_uint64, ()),  # all the live ones
    ("herds", c_uint64, ()),
    ("frozen", c_uint64, ()),  # too tall ever to move, whoever covers them
    # What the dead stacks come to
    ("lead", c_int64, ()),
    ("tallest", c_int64, (2,)),
    ("live_elephants", c_int64, ()),
    # The mover's result is known to lie between these
    ("worst", c_int64, ()),
    ("best", c_int64, ()),
    ("again", c_bool, ()),  # whoever made the last move moves again
    ("slot", c_uint64, ()),
    ("check", c_uint64, ()),
    # The search at this node. A move is `origin << 6 | target`.
    ("count", c_int64, ()),
    ("tried", c_int64, ()),
    ("choice", c_int64, ()),
    ("killer", c_int64, ()),
    ("hopeful", c_bool, ()),  # a proof expects the mover to succeed, so the order of moves matters
    ("lanes", c_uint16, (2, LANES)),  # an endgame's heights and targets, to be read one at a time
    ("moves", c_int64, (MAX_MOVES,)),  # each with its rank in the bits above it
]

WORKSPACE_FIELDS: list[Field] = [
    # The board: for a point and a height, the points at just that distance, and those further on
    ("reach", c_uint64, (HEIGHTS, MAX_POINTS)),
    ("beyond", c_uint64, (HEIGHTS, MAX_POINTS)),
    ("distances", c_uint8, (MAX_POINTS, MAX_POINTS)),  # 0 unless the points share a line
    ("longest", c_int64, ()),  # of those distances
    ("herd", c_int64, ()),  # 1 where the tallest stack wins
    ("tallest_wins", c_bool, ()),
    ("grades", c_uint8, (HEIGHTS,)),
    ("stack_keys", c_uint64, (HEIGHTS, MAX_POINTS, 3, 2)),
    ("dead_keys", c_uint64, (HEIGHTS, 4, 2)),
    ("heights", c_uint8, (MAX_POINTS,)),
    # While an endgame has its stacks renumbered
    ("lane_distances", c_uint16, (LANES, LANES)),
    ("lane_reach", c_uint16, (HEIGHTS, LANES, 2)),  # the lanes at just that distance, and those further on
    ("lane_points", c_uint16, (LANES,)),
    ("lane_patterns", c_uint16, (4, LANES)),
    # What the stacks that were dead before the endgame come to, for its first mover and then the other
    ("settled_lead", c_int64, (2,)),
    ("settled_tallest", c_int64, (2,)),
    ("settled_keys", c_uint64, (2,)),
    ("settled_heights", c_uint8, (2, HEIGHTS)),  # how many there are of each
    ("endgame_cache", c_uint64, (1 << ENDGAME_CACHE_BITS,)),
    # Addresses of what threads share
    ("network", c_uint64, ()),
    ("policy", c_uint64, ()),
    ("endgame_policy", c_uint64, ()),
    ("costs", c_uint64, ()),
    ("table", c_uint64, ()),
    ("buckets", c_uint64, ()),
    ("busy", c_uint64, ()),  # 0 for a thread that is alone
    ("salt", c_uint64, ()),  # changing it empties the table, in effect
    # The patterns of the node last described, and where each point's begin
    ("patterns", c_uint16, (3 * MAX_POINTS + 8,)),
    ("pattern_count", c_int64, ()),
    ("patterns_of", c_uint8, (MAX_POINTS,)),
    ("twice_hit", c_uint64, (2,)),
    ("nodes", c_int64, ()),
    ("node_limit", c_int64, ()),  # another thread sets it to 0 to stop this one
    ("poll", c_uint64, ()),  # or, without threads, this function is called at the limit and may raise it
]


def costs_in(ranked: int) -> tuple[int, int]:
    """Return the costs of showing that a move succeeds and that it fails, once it is ranked by them."""
    return IMPOSSIBLE - (ranked >> MOVE_BITS + COST_BITS), ranked >> MOVE_BITS & (1 << COST_BITS) - 1


def _array(kind: Any, shape: tuple[int, ...]) -> Any:  # noqa: ANN401
    return _array(kind, shape[1:]) * shape[0] if shape else kind


class NodeStruct(Structure):
    _fields_ = tuple((name, _array(kind, shape)) for name, kind, shape in NODE_FIELDS)


class WorkspaceStruct(Structure):
    _fields_ = tuple((name, _array(kind, shape)) for name, kind, shape in WORKSPACE_FIELDS)
