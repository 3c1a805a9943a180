"""A socket that follows one study. Closing it stops the work."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import aclosing, suppress

from fastapi import WebSocket, WebSocketDisconnect

from nolipan.errors import NolipanError
from nolipan.runtime.referee import View
from nolipan.web.common.sockets import send, turn_away
from nolipan.web.security.visitors import visitor_of
from nolipan.workers.jobs import Delay, JobRunner


async def follow(
    socket: WebSocket,
    jobs: JobRunner,
    job: Callable[..., Iterator[View]],
    arguments: Callable[[], Awaitable[tuple[object, ...]]],
    check: Callable[[WebSocket], Awaitable[None]] | None = None,
) -> None:
    """`arguments` raises to refuse the job, and `check` to stop it, before any finding."""

    async def delayed(delay: Delay) -> None:
        await send(socket, type="waiting", why=delay)

    async def send_findings() -> None:
        with suppress(WebSocketDisconnect):
            try:
                if check:
                    await check(socket)
                findings = jobs.follow(delayed, job, *await arguments(), visitor=visitor_of(socket).id)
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
