"""Heavy work that nobody's game waits for: in a process of its own, at low priority, behind live moves."""

import asyncio
import multiprocessing
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from contextlib import aclosing, suppress
from itertools import count
from typing import Any, Literal, TypeVar

from nolipan.errors import NolipanError
from nolipan.phrases import phrase
from nolipan.rooms.workers import EngineWorkers, load_engine, prepare_worker
from nolipan.tusks.engine.limits import StoppedError

_Item = TypeVar("_Item")
Delay = Literal["warming", "busy"]
_Pipe = Any  # its class differs between systems
_Reply = tuple[Literal["item", "end", "failed"], Any]

_BRIEF_AT_ONCE = 2
_BRIEF_PATIENCE_SECONDS = 1.0  # with live moves, whose queue may be a minute long
_MOST_WAITING = 200
_NICENESS = 17


class Studies:
    """A job is a generator function whose last argument is a signal to cancel it."""

    def __init__(self, engine: EngineWorkers, *, compiled: bool = True) -> None:
        """Only `compiled` jobs need the engine."""
        self._engine, self._compiled = engine, compiled
        self._long, self._brief = asyncio.Semaphore(engine.count), asyncio.Semaphore(_BRIEF_AT_ONCE)
        self._admitted = 0
        self._numbers = count()
        self._pipe: _Pipe | None = None
        self._replies: dict[int, asyncio.Queue[_Reply]] = {}

    @property
    def _is_cold(self) -> bool:
        return self._compiled and not self._engine.warm

    def prepare(self) -> None:
        """Starts the process ahead of need, unless that would compile the engine a second time."""
        if self._pipe is None and not self._is_cold:
            context = multiprocessing.get_context("spawn")
            self._pipe, other_end = context.Pipe()
            arguments = other_end, self._compiled, self._engine.memory
            context.Process(target=_work, args=arguments, daemon=True).start()
            other_end.close()
            threading.Thread(
                target=self._listen, args=[self._pipe, asyncio.get_running_loop()], daemon=True
            ).start()

    async def answer(self, job: Callable[..., Iterator[_Item]], *arguments: object) -> _Item:
        """For a job of a second or so, which does not wait behind the long ones."""
        async with aclosing(self._run(self._brief, None, job, arguments)) as items:
            return await anext(items)

    def follow(
        self,
        delayed: Callable[[Delay], Awaitable[None]],
        job: Callable[..., Iterator[_Item]],
        *arguments: object,
    ) -> AsyncGenerator[_Item, None]:
        """Closing the generator stops the job."""
        return self._run(self._long, delayed, job, arguments)

    async def _run(
        self,
        lane: asyncio.Semaphore,
        delayed: Callable[[Delay], Awaitable[None]] | None,
        job: Callable[..., Iterator[_Item]],
        arguments: tuple[object, ...],
    ) -> AsyncGenerator[_Item, None]:
        if self._admitted >= _MOST_WAITING:
            raise NolipanError("busy", phrase("The server is too busy to analyse. Try again in a minute."))
        self._admitted += 1
        try:
            if self._is_cold:
                if delayed:
                    await delayed("warming")
                await asyncio.shield(self._engine.warm_up())
            if delayed and (lane.locked() or self._engine.moves_due):
                await delayed("busy")
            await self._engine.give_way(_BRIEF_PATIENCE_SECONDS if lane is self._brief else None)
            async with lane, aclosing(self._items(job, arguments)) as items:
                async for item in items:
                    yield item
        finally:
            self._admitted -= 1

    async def _items(self, job: object, arguments: tuple[object, ...]) -> AsyncGenerator[Any, None]:
        self.prepare()
        number = next(self._numbers)
        replies = self._replies[number] = asyncio.Queue()
        try:
            self._send((number, job, arguments))
            while (reply := await replies.get())[0] == "item":
                yield reply[1]
            if reply[0] == "failed":
                raise reply[1] or NolipanError(
                    "engine-failed", phrase("The engine stopped unexpectedly. Try again.")
                )
        finally:
            del self._replies[number]
            self._send((number, None, ()))

    def _send(self, message: object) -> None:
        if self._pipe:
            with suppress(OSError):  # the listener reports a process that has died
                self._pipe.send(message)

    def _listen(self, pipe: _Pipe, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the server has stopped
            with suppress(EOFError, OSError):
                while True:
                    loop.call_soon_threadsafe(self._deliver, *pipe.recv())
            loop.call_soon_threadsafe(self._lost)

    def _deliver(self, number: int, reply: _Reply) -> None:
        if number in self._replies:
            self._replies[number].put_nowait(reply)

    def _lost(self) -> None:
        self._pipe = None
        for replies in self._replies.values():
            replies.put_nowait(("failed", None))


def _work(pipe: _Pipe, compiled: bool, memory: float) -> None:
    prepare_worker(memory, _NICENESS)
    if compiled:
        load_engine()
    cancels: dict[int, threading.Event] = {}
    sending = threading.Lock()

    def send(number: int, kind: str, item: object = None) -> None:
        with sending, suppress(OSError):
            pipe.send((number, (kind, item)))

    def run(number: int, job: Callable[..., Iterator[object]], arguments: tuple[object, ...]) -> None:
        ending, refusal = "failed", None
        try:
            with suppress(StoppedError):
                for item in job(*arguments):
                    send(number, "item", item)
            ending = "end"
        except NolipanError as error:
            refusal = NolipanError(error.code, error.reason)
        finally:
            send(number, ending, refusal)

    with suppress(EOFError, OSError):
        while True:
            number, job, arguments = pipe.recv()
            if job:
                cancels[number] = threading.Event()
                threading.Thread(
                    target=run, args=[number, job, (*arguments, cancels[number])], daemon=True
                ).start()
            elif number in cancels:
                cancels.pop(number).set()
