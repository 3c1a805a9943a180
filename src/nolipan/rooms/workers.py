"""The engine in worker processes, so that neither compiling nor thinking holds up the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from importlib import import_module
from typing import TypeVar

from nolipan.rooms.referee import Question
from nolipan.tusks.engine.levels import choose_move
from nolipan.tusks.pieces import Move

_Result = TypeVar("_Result")
_MAX_WORKERS = 4


class EngineWorkers:
    def __init__(self) -> None:
        self.warm = False
        self._pool: ProcessPoolExecutor | None = None
        self._warming = asyncio.Lock()
        self._moves_due = 0
        self.idle = asyncio.Event()  # set while no game waits for a move
        self.idle.set()

    async def warm_up(self) -> None:
        """Compile the engine, or load it from Numba's cache, in one worker only."""
        async with self._warming:
            if not self.warm:
                await self._run(load_engine)
                self.warm = True

    async def answer(self, question: Question) -> Move:
        self._moves_due += 1
        self.idle.clear()
        try:
            return await self._run(choose_move, question.position, question.level, question.seed)
        finally:
            self._moves_due -= 1
            if not self._moves_due:
                self.idle.set()

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            # A worker may be in the middle of compiling, which would otherwise delay the exit.
            for process in multiprocessing.active_children():
                process.terminate()
            pool.shutdown(cancel_futures=True)

    async def _run(self, work: Callable[..., _Result], *arguments: object) -> _Result:
        if self._pool is None:
            workers = min(_MAX_WORKERS, max(1, (os.cpu_count() or 1) - 1))
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), prepare_worker)
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(work, *arguments))
        except BrokenExecutor:
            # A worker died. The room asks again, and gets a new pool.
            if self._pool is pool:
                self._pool = None
            raise


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def load_engine() -> None:
    import_module("nolipan.tusks.engine.searcher")
