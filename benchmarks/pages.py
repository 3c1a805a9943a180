"""A browser's page as the server sees it: a cookie, a socket, actions with ids, and pings."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

View = dict[str, Any]
PING_SECONDS = 3  # as in link.js


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self.view: View = {}
        self.confirmed: list[str] = []
        self._socket = socket
        self._answers: dict[str, asyncio.Future[bool]] = {}
        self._wishes: list[tuple[Callable[[View], object], asyncio.Future[float]]] = []
        self._heard = time.perf_counter()
        self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._ping())]

    async def act(self, kind: str, **fields: object) -> bool:
        """Whether it was confirmed."""
        action_id = secrets.token_hex(8)
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._answers[action_id] = answer
        await self._socket.send(json.dumps({"id": action_id, "type": kind, **fields}))
        if done := await answer:
            self.confirmed.append(action_id)
        return done

    def sees(self, wanted: Callable[[View], object]) -> asyncio.Future[float]:
        """When a view first shows it."""
        seen: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        if self.view and wanted(self.view):
            seen.set_result(time.perf_counter())
        else:
            self._wishes.append((wanted, seen))
        return seen

    def drop(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._socket.transport.abort()

    async def _listen(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self._socket:
                self._heard = time.perf_counter()
                message = json.loads(text)
                if message["type"] == "view":
                    self.view = message["view"]
                    for wanted, seen in self._wishes:
                        if not seen.done() and wanted(self.view):
                            seen.set_result(self._heard)
                    self._wishes = [wish for wish in self._wishes if not wish[1].done()]
                elif (answer := self._answers.pop(message.get("id"), None)) and not answer.done():
                    answer.set_result(message["type"] == "done")

    async def _ping(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(PING_SECONDS)
                await self._socket.send('{"type":"ping"}')


class Browser:
    def __init__(self, address: str) -> None:
        self._address = address
        self.headers = {"cookie": f"nolipan-visitor={secrets.token_hex(24)}"}

    async def post(self, path: str, **form: str) -> str:
        """The path that a form leads to."""
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as http:
            answer = await http.post(f"http://{self._address}{path}", data=form, headers=self.headers)
        return answer.headers["location"]

    async def open(self, path: str) -> Page:
        address = f"ws://{self._address}{path}/socket"
        page = Page(
            await connect(
                address, additional_headers=self.headers, proxy=None, ping_interval=None, open_timeout=60
            )
        )
        await page.sees(bool)
        return page
