"""Has reports written by other processes, so that no live room waits for one and any can be stopped."""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Protocol
from weakref import WeakValueDictionary

from nolipan.classroom.classes import Classes
from nolipan.classroom.report.replay import Row
from nolipan.classroom.report.report import MOST_LESSONS_OF_A_SHORT_REPORT
from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.runtime.log import LogError
from nolipan.web.teach.report.orders import LENGTH, Order, Receipt


class History(Protocol):
    def batches(self, room: str) -> AsyncIterator[list[Row]]:
        """Yield all of a room's events in order, some at a time. Raises LogError."""


class ReportWorkers:
    """Writes one short and one long report at a time, so that memory does not grow with those who ask.

    The process for short reports stays, to answer at once. A long report gets a process of its own,
    which gives all its memory back when it ends, and the other makes room for it if it is idle.
    """

    def __init__(self, history: History) -> None:
        self._short, self._long = _Worker(history, stays=True), _Worker(history, stays=False)

    async def write(self, order: Order) -> Receipt:
        """Wait for a turn and have the report written. Cancelling this stops the work."""
        if len(order.lines) <= MOST_LESSONS_OF_A_SHORT_REPORT:
            return await self._short.write(order)
        try:
            await self._short.stop_if_idle()
            return await self._long.write(order)
        finally:
            if not self._long.callers:
                self._short.missed.set()

    async def stand_by(self, classes: Classes) -> None:
        """Keep a process ready, once there is a class to report on. Cancelling this stops the processes."""
        try:
            # Whatever goes wrong here, the next report meets it too, and says so.
            with suppress(LogError):
                if await classes.taught_by(None):
                    self._short.missed.set()
            while await self._short.missed.wait():
                with suppress(OSError):
                    await self._short.prepare()
        finally:
            await asyncio.gather(self._short.stop(), self._long.stop())


class _Worker:
    """One process, which is started when it is needed and writes one report at a time."""

    def __init__(self, history: History, *, stays: bool) -> None:
        self._history, self._stays = history, stays
        self._process: asyncio.subprocess.Process | None = None
        self.missed = asyncio.Event()  # set when a process should be started ahead of need
        self.callers = 0  # those whose report is being written or waits for its turn
        self._turn = asyncio.Lock()
        # A class queues for one turn at a time, so a teacher with ten tabs delays another by one report.
        self._turns_of_classes: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def prepare(self) -> None:
        async with self._turn:
            self.missed.clear()
            await _send(await self._started(), None)

    async def write(self, order: Order) -> Receipt:
        self.callers += 1
        try:
            return await self._write_in_turn(order)
        finally:
            self.callers -= 1

    async def stop_if_idle(self) -> None:
        if not self.callers:
            async with self._turn:
                await self.stop()

    async def _write_in_turn(self, order: Order) -> Receipt:
        async with (
            self._turns_of_classes.setdefault(order.choice.school_class.id, asyncio.Lock()),
            self._turn,
        ):
            reply = None
            try:
                reply = await self._exchange(await self._started(), order)
            except (OSError, asyncio.IncompleteReadError) as error:
                reason = phrase("The report stopped unexpectedly. Try again.")
                raise NolipanError("engine-failed", reason) from error
            finally:
                # Python keeps most of the memory that a workbook took, so that process is replaced too.
                if not (self._stays and isinstance(reply, Receipt) and order.form != "xlsx"):
                    self.missed.set()
                    await self.stop()
        if isinstance(reply, NolipanError):
            raise reply
        return reply

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _started(self) -> asyncio.subprocess.Process:
        if self._process is None or self._process.returncode is not None:
            flags = 0
            if sys.platform == "win32":
                flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
            # Not multiprocessing, whose processes begin by importing the whole command line.
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "nolipan.web.teach.report.process"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=flags,
            )
        return self._process

    async def _exchange(self, process: asyncio.subprocess.Process, order: Order) -> Receipt | NolipanError:
        await _send(process, order)
        for line in order.lines:
            try:
                async for rows in self._history.batches(line.id):
                    await _send(process, rows)
            except LogError as error:
                if not error.is_damage:
                    raise
                await _send(process, None)
            else:
                await _send(process, [])
        assert process.stdout
        (length,) = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
        reply: Receipt | NolipanError = pickle.loads(await process.stdout.readexactly(length))
        return reply


async def _send(process: asyncio.subprocess.Process, message: object) -> None:
    """Send a message, and wait while the process is behind, so that lessons do not pile up in memory."""
    assert process.stdin
    process.stdin.write(pickle.dumps(message))
    await process.stdin.drain()
