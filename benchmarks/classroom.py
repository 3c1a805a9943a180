"""How long 40 pupils take to join from one address, and to get verdicts on answers sent all at once."""

import asyncio
import json
import re
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

from nolipan import pharaoh
from serving import running_server

PUPILS = 40
JOIN_TARGET_SECONDS = 10
BURST_SECONDS = 0.05


async def _enter(http: httpx.AsyncClient, path: str) -> ClientConnection:
    cookies = "; ".join(f"{name}={value}" for name, value in http.cookies.items())
    address = f"ws://{http.base_url.netloc.decode()}{path}/socket"
    return await connect(address, additional_headers={"cookie": cookies}, proxy=None, max_queue=None)


async def _until(socket: ClientConnection, *path: str) -> Any:  # noqa: ANN401 - JSON
    """The first thing that a view holds under these keys."""
    while True:
        found = json.loads(await socket.recv())
        if found["type"] == "refused":
            sys.exit(found["message"])
        for key in ("view", *path):
            found = found and found.get(key)
        if found:
            return found


async def _join(address: str, code: str, number: int) -> ClientConnection:
    async with httpx.AsyncClient(base_url=f"http://{address}", trust_env=False, verify=False) as http:
        if number % 4 == 0:
            assert (await http.get("/join", params={"code": code[:-1] + "0"})).status_code == 404
        page = await http.get("/join", params={"code": code}, follow_redirects=True)
        socket = await _enter(http, page.url.path)
        await socket.send(json.dumps({"id": "join", "type": "join", "name": f"Pupil {number}"}))
        await _until(socket, "me")
        await http.get(page.url.path)
        return socket


async def _answer(socket: ClientConnection, delay: float, slot: int, text: str) -> float:
    await asyncio.sleep(delay)
    sent = time.perf_counter()
    await socket.send(json.dumps({"id": "a", "type": "answer", "round": "1.1", "slot": slot, "text": text}))
    assert (await _until(socket, "race", "answer"))["verdict"] == "correct"
    return time.perf_counter() - sent


async def lesson(address: str) -> dict[str, float]:
    async with httpx.AsyncClient(base_url=f"http://{address}", trust_env=False) as teacher:
        page = await teacher.post("/teach", follow_redirects=True)
        console = await _enter(teacher, page.url.path)
    code = re.findall(r'id="code">(\w+)', page.text)[0]
    began = time.perf_counter()
    pupils = await asyncio.gather(*(_join(address, code, number) for number in range(PUPILS)))
    joining = time.perf_counter() - began
    await console.send(json.dumps({"id": "start", "type": "start-race"}))
    await console.send(json.dumps({"id": "roll", "type": "next", "round": "1.0"}))
    found = pharaoh.solutions(await _until(pupils[0], "race", "dice"))
    tiles = await _until(pupils[1], "race", "tiles")
    slot = next(slot for slot, number in enumerate(tiles) if number in found)
    answers = (
        _answer(s, n * BURST_SECONDS / PUPILS, slot, found[tiles[slot]][0]) for n, s in enumerate(pupils)
    )
    slowest = max(await asyncio.gather(*answers))
    return {"all_joined": round(joining, 2), "slowest_verdict": round(slowest, 2)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running_server(Path(folder)) as address:
        seconds = asyncio.run(lesson(address))
    print(json.dumps(seconds))
    sys.exit(seconds["all_joined"] > JOIN_TARGET_SECONDS)


if __name__ == "__main__":
    main()
