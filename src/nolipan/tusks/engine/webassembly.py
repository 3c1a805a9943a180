"""Runs the compiled code under Pyodide, where there is no Numba and there are no threads.

The pocket edition's build turns that code into a shared library, which ctypes loads into Python's own memory.
The library and its data come from `nolipan_engine`, a JavaScript module that the worker registers.
"""

import zlib
from collections.abc import Callable
from ctypes import CDLL, CFUNCTYPE, Array, addressof, byref, c_bool, c_char, c_int64, c_void_p, cast
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from nolipan.tusks.board import Board, Scoring
from nolipan.tusks.engine.layout import BUCKET_BYTES, WEIGHT_PARTS
from nolipan.tusks.engine.limits import Watch
from nolipan.tusks.engine.loading import SearchState, buckets_in, out_of_memory

_Result = TypeVar("_Result")
MAX_TABLE_MEGABYTES = 32  # a phone has little memory, and WebAssembly never gives any back
_POLL_NODES = 10_000  # a few milliseconds
_Poll = CFUNCTYPE(None)


class Runner:
    """A table and one search state, however many threads are asked for."""

    def __init__(self, board: Board, memory: float, threads: int) -> None:
        buckets = buckets_in(min(memory, MAX_TABLE_MEGABYTES))
        self.table = _zeros(buckets * BUCKET_BYTES)
        weights = [addressof(part) for part in _weights(board.scoring)]
        self.states = [_State(board, _keys(), weights, addressof(self.table), buckets)]

    def watched(self, work: Callable[[SearchState], _Result], watch: Watch) -> _Result:
        """Return the result of the work, during which the compiled code calls back to check the watch."""
        space, raised = self.states[0].workspace, list[BaseException]()
        limit = space.node_limit

        def poll() -> None:
            try:
                watch.check()
            except BaseException as error:  # it cannot pass through the compiled code
                raised.append(error)
            space.node_limit = 0 if raised else min(limit, space.nodes + _POLL_NODES)
            if space.node_limit in (0, limit):
                space.poll = 0

        callback = _Poll(poll)
        space.poll = cast(callback, c_void_p).value
        try:
            poll()
            # Even if it must stop at once, the work begins, so that it has a move to show for itself.
            result = work(self.states[0])
        finally:
            space.poll = 0
        if raised:
            raise raised.pop()
        return result


class _State(SearchState):
    """A search state for the shared library."""

    def survey(self) -> None:
        self._call("survey")

    def count_sequences(self, depth: int) -> int:
        return self._call("count_sequences", c_int64(depth))

    def search(self, depth: int, alpha: int, beta: int, is_root: bool) -> int:
        return self._call("search", c_int64(depth), c_int64(alpha), c_int64(beta), c_bool(is_root))

    def prove(self, need: int, is_root: bool) -> bool:
        return bool(self._call("prove", c_int64(need), c_bool(is_root)))

    def rank_by_cost(self, need: int, detail: int) -> None:
        self._call("rank_by_cost", c_int64(need), c_int64(detail))

    def _call(self, name: str, *arguments: c_int64 | c_bool) -> int:
        # Numba's functions first take a place for the result, and one for an exception that never comes.
        result, exception = c_int64(), c_void_p()
        function = getattr(_library(), name)
        function(byref(result), byref(exception), byref(self.workspace), byref(self.node), *arguments)
        return result.value


def _read(name: str) -> bytes:
    return zlib.decompress(import_module("nolipan_engine").read(name).to_bytes())


@cache
def _library() -> CDLL:
    path = Path("/tmp/nolipan-engine.so")  # in Pyodide's private file system
    path.write_bytes(_read("code"))
    return CDLL(str(path))


@cache
def _keys() -> bytes:
    return _read("keys")


@cache
def _weights(scoring: Scoring) -> list[Array[c_char]]:
    return [_unpacked(scoring, part) for part in WEIGHT_PARTS]


def _unpacked(scoring: Scoring, part: str) -> Array[c_char]:
    """Unpack a part of the weights, which is stored with each word's first byte first, and so on."""
    planes = _read(f"{scoring}-{part}")
    words, count = bytearray(len(planes)), len(planes) // 4
    for byte in range(4):
        words[byte::4] = planes[byte * count : (byte + 1) * count]
    return (c_char * len(words)).from_buffer(words)


def _zeros(size: int) -> Array[c_char]:
    """Return zeros that begin on a cache line."""
    try:
        spare = (c_char * (size + BUCKET_BYTES))()
    except MemoryError as error:
        raise out_of_memory(size) from error
    return (c_char * size).from_buffer(spare, -addressof(spare) % BUCKET_BYTES)
