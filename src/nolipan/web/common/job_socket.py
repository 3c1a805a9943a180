"""A WebSocket that streams the results of one long job, such as a review. Closing it stops the job."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, suppress
from functools import partial

from fastapi import WebSocket, WebSocketDisconnect

from nolipan.errors import NolipanError
from nolipan.learning.engine_jobs import Delay, EngineJobs
from nolipan.web.common.sockets import send, turn_away
from nolipan.web.security.visitors import visitor_of


async def follow(
    socket: WebSocket,
    jobs: EngineJobs,
    job: Callable[..., Iterator[object]],
    arguments: Callable[[], Awaitable[tuple[object, ...]]],
    check: Callable[[WebSocket], Awaitable[None]] | None = None,
    meanwhile: Callable[..., object] = lambda *_: None,
) -> None:
    """Run a job, and send each of its results until it ends or the socket closes.

    `arguments` returns the job's arguments, or raises to refuse it. `check` is called before the job and
    before each result, and raises to stop it. If the job has to wait, `meanwhile` is given its arguments, and
    returns what can be said without it, if anything.
    """

    async def delayed(given: tuple[object, ...], delay: Delay) -> None:
        so_far = meanwhile(*given)
        await send(socket, type="waiting", why=delay, **({"found": so_far} if so_far else {}))

    async def send_findings() -> None:
        with suppress(WebSocketDisconnect):
            try:
                if check:
                    await check(socket)
                given = await arguments()
                findings = jobs.follow(partial(delayed, given), job, *given, visitor=visitor_of(socket).id)
                async with aclosing(findings):
                    async for found in findings:
                        if check:
                            await check(socket)
                        await send(socket, type="found", found=found)
                await send(socket, type="done")
                await socket.close()
            except NolipanError as error:
                await turn_away(socket, error)

    await socket.accept()
    sender = asyncio.create_task(send_findings())
    try:
        while (await socket.receive())["type"] == "websocket.receive":
            pass
    finally:
        sender.cancel()
