"""The native engine's memory, held by NumPy: its weights, its table and each thread's workspace."""

from functools import cache
from importlib import resources
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nolipan.tusks.board import Board, Scoring
from nolipan.tusks.engine.compiled.costs import rank_by_cost
from nolipan.tusks.engine.compiled.moves import count_sequences, survey
from nolipan.tusks.engine.compiled.proof import prove
from nolipan.tusks.engine.compiled.search import search
from nolipan.tusks.engine.compiled.table import BUCKET_WORDS
from nolipan.tusks.engine.compiled.workspace import LAYOUT, NODE_LAYOUT, Node, Workspace
from nolipan.tusks.engine.layout import BUCKET_BYTES
from nolipan.tusks.engine.loading import KEY_BYTES, SearchState, buckets_in, out_of_memory

# The raw stream of a bit generator is the same in every version of NumPy.
HASH_KEYS = np.random.PCG64(0).random_raw(KEY_BYTES // 8).tobytes()

Table = NDArray[np.uint64]


class Weights(NamedTuple):
    network: NDArray[np.float32]
    policy: NDArray[np.float32]
    endgame: NDArray[np.int16]
    costs: NDArray[np.float32]


@cache
def shipped_weights(scoring: Scoring) -> Weights:
    with resources.files("nolipan.tusks.engine").joinpath("weights", f"{scoring}.npz").open("rb") as file:
        return read_weights(file)


def read_weights(file: IO[bytes]) -> Weights:
    with np.load(file) as stored:
        return Weights(*(aligned(stored[name]) for name in Weights._fields))


def aligned(values: NDArray[Any]) -> NDArray[Any]:
    """Return a copy that begins on a cache line, with any floats as the 32-bit ones that the engine reads."""
    kind = np.dtype(np.float32) if values.dtype.kind == "f" else values.dtype
    result = _zeros(kind.itemsize * values.size).view(kind).reshape(values.shape)
    result[...] = values
    return result


def new_table(megabytes: float) -> Table:
    buckets = buckets_in(megabytes)
    return _zeros(buckets * BUCKET_BYTES).view(np.uint64).reshape(buckets, BUCKET_WORDS)


def _zeros(size: int) -> NDArray[np.uint8]:
    """Begins on a cache line. The system provides the memory only as it is touched."""
    try:
        spare = np.zeros(size + BUCKET_BYTES, np.uint8)
    except MemoryError as error:
        raise out_of_memory(size) from error
    start = -spare.ctypes.data % BUCKET_BYTES
    return spare[start : start + size]


class Thread(SearchState):
    """A search state for the native code. `space` and `root` are its memory as Numba sees it."""

    def __init__(self, board: Board, table: Table, weights: Weights | None = None) -> None:
        self._held = table, (weights := weights or shipped_weights(board.scoring))
        super().__init__(
            board, HASH_KEYS, [part.ctypes.data for part in weights], table.ctypes.data, len(table)
        )
        self.space: Workspace = np.frombuffer(memoryview(self.workspace), LAYOUT)[0]
        self.root: Node = np.frombuffer(memoryview(self.node), NODE_LAYOUT)[0]

    def survey(self) -> None:
        survey(self.space, self.root)

    def count_sequences(self, depth: int) -> int:
        return count_sequences(self.space, self.root, depth)

    def search(self, depth: int, alpha: int, beta: int, is_root: bool) -> int:
        return search(self.space, self.root, depth, alpha, beta, is_root)

    def prove(self, need: int, is_root: bool) -> bool:
        return prove(self.space, self.root, need, is_root)

    def rank_by_cost(self, need: int, detail: int) -> None:
        rank_by_cost(self.space, self.root, need, detail)
