"""What the engine's tests and its benchmark run both natively and under Pyodide, so it imports no library."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import islice

from nolipan.tusks import Move, Position, engine
from nolipan.tusks.engine import levels
from nolipan.tusks.engine.layout import UNLIMITED
from nolipan.tusks.engine.limits import StoppedError, Watch
from nolipan.tusks.engine.searcher import OutOfNodesError, Searcher

_MEMORY = 16


class Control:
    """A job's control, which cancels it at the `checks`-th time of asking."""

    def __init__(self, checks: int = UNLIMITED) -> None:
        self._checks = checks

    def is_set(self) -> bool:
        self._checks -= 1
        return self._checks <= 0

    def allowed_memory(self, wanted: float) -> float:
        return wanted


def moves_of_levels(positions: Sequence[Position]) -> list[Move]:
    return [
        levels.choose_move(position, level, seed)
        for seed, position in enumerate(positions)
        for level in range(1, levels.TOP_LEVEL)
    ]


def search(position: Position, depth: int) -> tuple[int, int]:
    """Return the score and the nodes that it took."""
    searcher = Searcher(position.board, _MEMORY)
    return searcher.score(position, depth), searcher.nodes


def prove(position: Position, nodes: int) -> tuple[bool | None, int]:
    """Return whether the mover wins, or None if the nodes ran out, and the nodes that it took."""
    searcher, wins = Searcher(position.board, _MEMORY), None
    with suppress(OutOfNodesError):
        wins = searcher.reaches(position, 1, nodes)
    return wins, searcher.nodes


def searches(positions: Sequence[Position]) -> list[object]:
    return [(search(one, 3), prove(one, 35_000), engine.perft(one, 2)) for one in positions]


def job(function: Callable[..., Iterator[object]], *arguments: object) -> object:
    """Return the last thing that a job yields."""
    *_, last = function(*arguments, Control())
    return last


def stopped_proof(seconds: float, checks: int) -> int | None:
    """Begin a proof that would take hours. Return its nodes if it is stopped."""
    start = Position.start("great-herd")
    searcher = Searcher(start.board, _MEMORY, watch=Watch(time.monotonic() + seconds, Control(checks)))
    try:
        searcher.reaches(start, 1)
    except StoppedError:
        return searcher.nodes
    return None


def move_when_cancelled(position: Position) -> Move:
    return engine.best_move(position, cancel=Control(1))


def top_level_move(position: Position, seconds: float) -> Move:
    return levels.choose_move(position, levels.TOP_LEVEL, 0, watch=Watch(time.monotonic() + seconds))


def heap_after_play(moves: int, seconds: float) -> float:
    """Play at the top level, analysing on the way, and return the megabytes of Pyodide's memory."""
    position = Position.start(seed=1)  # which no proof answers
    for _ in range(moves):
        list(islice(engine.analyse(position, 60), 2))
        position = position.play(top_level_move(position, seconds))
    return float(import_module("pyodide_js")._module.HEAPU8.length / 10**6)


def timed(function: Callable[..., object], *arguments: object) -> tuple[object, float]:
    """Return the function's result, and the processor time that it took."""
    began = _processor_seconds()
    return function(*arguments), _processor_seconds() - began


def _processor_seconds() -> float:
    if sys.platform != "emscripten":
        return time.process_time()
    used = import_module("js").process.cpuUsage()  # Pyodide's own clocks all count waiting too
    return float(used.user + used.system) / 10**6


def loaded_modules() -> set[str]:
    return set(sys.modules)
