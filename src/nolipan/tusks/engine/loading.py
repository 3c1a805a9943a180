"""Sets up a workspace for the compiled code, native or WebAssembly: its board, its table and its position."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from ctypes import addressof, memset, sizeof
from functools import lru_cache

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.tusks.board import MAX_POINTS, Board
from nolipan.tusks.engine.layout import (
    BUCKET_BYTES,
    GRADES,
    HEIGHTS,
    MINE,
    NEUTRAL,
    THEIRS,
    UNLIMITED,
    NodeStruct,
    WorkspaceStruct,
)
from nolipan.tusks.position import Position

KEY_BYTES = WorkspaceStruct.stack_keys.size + WorkspaceStruct.dead_keys.size


class SearchState(ABC):
    """One thread's workspace and nodes. A subclass calls the compiled functions on the root node.

    `weights` holds the addresses of the `WEIGHT_PARTS`, and `table` is an address
    too. The subclass keeps that memory alive. `keys` is `KEY_BYTES` of random numbers for the hashes.
    """

    def __init__(self, board: Board, keys: bytes, weights: Sequence[int], table: int, buckets: int) -> None:
        self.workspace = space = WorkspaceStruct.from_buffer_copy(_for_board(board, keys))
        space.network, space.policy, space.endgame_policy, space.costs = weights
        space.table, space.buckets, space.node_limit = table, buckets, UNLIMITED
        self._line = (NodeStruct * (MAX_POINTS + 2))()
        self.node: NodeStruct = self._line[0]

    def set_up(self, position: Position) -> None:
        """Make the position the root node."""
        space, node, live, herds = self.workspace, self.node, [0, 0, 0], 0
        for point, stack in enumerate(position.stacks):
            if stack:
                own = stack.colour == position.turn
                live[NEUTRAL if stack.colour == "neutral" else MINE if own else THEIRS] |= 1 << point
                herds |= (stack.height >= space.herd) << point
                space.heights[point] = stack.height
        memset(addressof(node), 0, sizeof(node))
        node.live[:] = node.movers[:] = live
        node.stacks, node.herds = sum(live), herds
        node.live_elephants = sum(stack.height for stack in position.stacks if stack)
        self.survey()

    @abstractmethod
    def survey(self) -> None: ...

    @abstractmethod
    def count_sequences(self, depth: int) -> int: ...

    @abstractmethod
    def search(self, depth: int, alpha: int, beta: int, is_root: bool) -> int: ...

    @abstractmethod
    def prove(self, need: int, is_root: bool) -> bool: ...

    @abstractmethod
    def rank_by_cost(self, need: int, detail: int) -> None: ...


def buckets_in(megabytes: float) -> int:
    return max(1, int(megabytes * 2**20) // BUCKET_BYTES)


def out_of_memory(size: int) -> NolipanError:
    """Return the error for `size` bytes that could not be had."""
    reason = phrase("This computer cannot spare {size} MB of memory.", size=size >> 20)
    return NolipanError("out-of-memory", reason)


@lru_cache(maxsize=16)
def _for_board(board: Board, keys: bytes) -> WorkspaceStruct:
    space = WorkspaceStruct()
    for point, rays in enumerate(board.rays):
        for ray in rays:
            further = 0
            for distance, target in reversed(list(enumerate(ray, 1))):
                further |= 1 << target
                space.distances[point][target] = distance
                space.reach[distance][point] |= 1 << target
                space.beyond[distance - 1][point] |= further
    space.longest = max(len(ray) for rays in board.rays for ray in rays)
    space.stack_keys = type(space.stack_keys).from_buffer_copy(keys)
    space.dead_keys = type(space.dead_keys).from_buffer_copy(keys, sizeof(space.stack_keys))
    space.stack_keys[0][0][0][:] = 0, 0  # an endgame's empty lanes point here
    herd = board.variant.herd
    space.tallest_wins, space.herd = not board.variant.has_herds, herd or 1
    # Whatever a herd's size, the least herd has the grade of four.
    space.grades[:] = [_grade(height + 4 - (herd or 4)) for height in range(HEIGHTS)]
    return space


def _grade(height: int) -> int:
    """Return a height as the network knows it."""
    return min(max(height - 1, 0) if height < 7 else 6 + (height > 8), GRADES - 1)
