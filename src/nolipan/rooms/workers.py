"""The engine in worker processes, so that neither compiling nor thinking holds up the event loop."""

import asyncio
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from importlib import import_module
from typing import TypeVar

from nolipan.errors import NolipanError
from nolipan.phrases import phrase
from nolipan.rooms.referee import Question
from nolipan.tusks.engine.levels import TOP_LEVEL, choose_move
from nolipan.tusks.engine.limits import DEFAULT_MEMORY
from nolipan.tusks.pieces import Move

_Result = TypeVar("_Result")
DEFAULT_WORKERS = min(4, max(2, (os.cpu_count() or 1) - 1))
_LONGEST_QUEUE = 20  # top-level moves for each worker that plays them: a minute's wait
_NICENESS, _BELOW_NORMAL_PRIORITY_CLASS = 10, 0x4000

_table_megabytes: float = DEFAULT_MEMORY  # in a worker


class EngineWorkers:
    def __init__(self, count: int = DEFAULT_WORKERS, memory: float = DEFAULT_MEMORY) -> None:
        """`memory` caps the table of one search, in megabytes."""
        self.count, self.memory = count, memory
        self.warm = False
        self.moves_due = 0
        self.deaths = 0
        self._pool: ProcessPoolExecutor | None = None
        self._warming = asyncio.Lock()
        # The top level thinks for seconds, so one worker is kept for the quick levels.
        self._slow_count = max(1, count - 1)
        self._slow = asyncio.Semaphore(self._slow_count)
        self._answers: set[asyncio.Future[None]] = set()  # one for each move that is due

    async def warm_up(self) -> None:
        """Compile the engine, or load it from Numba's cache, in one worker only."""
        async with self._warming:
            if not self.warm:
                await self._run(load_engine)
                self.warm = True

    def check_has_time(self, level: int) -> None:
        """For a new game. Those that have begun always get their moves."""
        if level == TOP_LEVEL and self.moves_due >= _LONGEST_QUEUE * self._slow_count:
            reason = phrase("Too many are playing the top level just now. Pick another, or try again soon.")
            raise NolipanError("busy", reason)

    async def answer(self, question: Question) -> Move:
        self.moves_due += 1
        self._answers.add(answered := asyncio.get_running_loop().create_future())
        try:
            if question.level != TOP_LEVEL:
                return await self._choose(question)
            await self._slow.acquire()
            # A worker thinks on when its move is no longer wanted, so its place stays taken.
            thinking = asyncio.create_task(self._choose(question))
            thinking.add_done_callback(self._release)
            return await asyncio.shield(thinking)
        finally:
            self.moves_due -= 1
            self._answers.remove(answered)
            answered.set_result(None)

    async def give_way(self, most_seconds: float | None) -> None:
        """Waits for the moves that are due now. In a classroom, some later one always is."""
        if self._answers:
            await asyncio.wait(self._answers, timeout=most_seconds)

    async def _choose(self, question: Question) -> Move:
        return await self._run(choose_move, question.position, question.level, question.seed, self.memory)

    def _release(self, thinking: asyncio.Task[Move]) -> None:
        self._slow.release()
        if not thinking.cancelled():
            thinking.exception()  # or asyncio would log one that nobody waited for

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            # A worker may be in the middle of compiling, which would otherwise delay the exit.
            for process in multiprocessing.active_children():
                process.terminate()
            pool.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[..., _Result], *arguments: object) -> _Result:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self.count, context, prepare_worker, (self.memory, _NICENESS))
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenExecutor:
            # A worker died. The room asks again, and gets a new pool.
            if self._pool is pool:
                self._pool = None
                self.deaths += 1
            raise


def prepare_worker(memory: float, niceness: int) -> None:
    global _table_megabytes
    _table_megabytes = memory
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def allowed_memory(wanted: float) -> float:
    """In a worker, the size of table that the server's settings allow."""
    return min(wanted, _table_megabytes)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def load_engine() -> None:
    import_module("nolipan.tusks.engine.searcher")
