"""The server's Tusks engine: one worker process, whose cores the computer's moves share with analyses."""

import asyncio
import os
import time
from collections.abc import Iterator
from importlib import import_module

from nolipan.games.tusks.question import Question
from nolipan.tusks.engine.levels import TOP_LEVEL, TOP_LEVEL_SECONDS, choose_move
from nolipan.tusks.engine.limits import DEFAULT_MEMORY, Watch, memory_for
from nolipan.tusks.pieces import Move
from nolipan.workers.process import Job, WorkerProcess
from nolipan.workers.scheduler import Ticket

DEFAULT_WORKERS = min(4, max(2, (os.cpu_count() or 1) - 1))


class EngineWorkers:
    """Chooses the computer's moves for all rooms. Each comes within the top level's time, even under load."""

    def __init__(self, count: int = DEFAULT_WORKERS, memory: float = DEFAULT_MEMORY) -> None:
        """`count` searches run at a time, and `memory` caps the table of each, in megabytes."""
        self.count, self.memory = count, memory
        self.process = WorkerProcess(count, memory, self._died)
        self.warm = False
        self.moves_due = 0
        self.deaths = 0
        self._warming = asyncio.Lock()

    async def warm_up(self) -> None:
        """Compile the engine, or load it from Numba's cache."""
        async with self._warming:
            if not self.warm:
                await self.process.first(Job(_load_engine))
                self.warm = True

    async def answer(self, question: Question, visitor: str) -> Move:
        """Return the computer's move. The time that it takes counts against this visitor's share."""
        # A quick level takes milliseconds, so it waits for no turn.
        deadline = time.monotonic() + (TOP_LEVEL_SECONDS if question.level == TOP_LEVEL else 0)
        self.moves_due += 1
        try:
            return await self.process.first(Job(_move, (question, deadline), visitor, "move", deadline))
        finally:
            self.moves_due -= 1

    def close(self) -> None:
        """End the engine's process."""
        self.process.close()

    def _died(self) -> None:
        self.warm = False
        self.deaths += 1


def _load_engine(_ticket: Ticket) -> Iterator[None]:
    import_module("nolipan.tusks.engine.searcher")
    yield None


def _move(question: Question, deadline: float, ticket: Ticket) -> Iterator[Move]:
    memory = ticket.allowed_memory(memory_for(max(0, deadline - time.monotonic()), DEFAULT_MEMORY))
    yield choose_move(question.position, question.level, question.seed, memory, Watch(deadline, ticket))
