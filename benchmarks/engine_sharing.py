"""How long visitors wait for moves, reviews, hints and measurements when they share one server's engine."""

import argparse
import asyncio
import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import httpx
from websockets.asyncio.client import connect

from nolipan.tusks import Position
from nolipan.tusks.board_file import board_to_data
from nolipan.tusks.engine.levels import TOP_LEVEL
from pages import Browser
from serving import server_process

CLASS = 30
TARGET_SECONDS = {"top-level move": 5, "quick move": 5, "hint": 5, "review": 10, "measurement": 10}
Activity = Coroutine[None, None, None]


@dataclass
class Scene:
    """Visitors who all begin at once. `waits` holds the seconds that they waited, by what they waited for."""

    address: str
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    async def game(self, level: int, moves: int, *, hints: bool = False) -> None:
        """Play the opening of the largest board, where the top level wants all of its time."""
        browser = Browser(self.address)
        path = await browser.post("/tusks/new", level=str(level), board="great-herd")
        page = await browser.open(path)
        for _ in range(moves):
            ply = len(page.view["frames"]) - 1
            if hints:
                await self._hint(browser, path, ply)
            began = time.perf_counter()
            assert await page.act("move", ply=ply, move=page.view["legalMoves"][0])
            answered = await page.sees(lambda view, ply=ply: len(view["frames"]) > ply + 2)  # type: ignore[misc]
            self.waits["top-level move" if level == TOP_LEVEL else "quick move"].append(answered - began)
        page.drop()

    async def review(self, seed: int) -> None:
        source, position, moves = random.Random(seed), Position.start(), []
        while position.turn:
            moves.append(source.choice(position.legal_moves()))
            position = position.play(moves[-1])
        await self._follow("review", Browser(self.address), "/tusks/review", moves=" ".join(map(str, moves)))

    async def analysis(self, browser: Browser | None = None) -> None:
        await self._follow("analysis", browser or Browser(self.address), "/tusks/analysis")

    async def measurement(self) -> None:
        draft = json.dumps(board_to_data(Position.start().board))
        await self._follow("measurement", Browser(self.address), "/workshop/assess", draft=draft)

    async def _hint(self, browser: Browser, path: str, ply: int) -> None:
        async with httpx.AsyncClient(headers=browser.headers, trust_env=False, verify=False) as http:
            began = time.perf_counter()
            answer = await http.post(f"http://{self.address}{path}/hint", json={"ply": ply}, timeout=None)
        answer.raise_for_status()
        self.waits["hint"].append(time.perf_counter() - began)

    async def _follow(self, name: str, browser: Browser, path: str, **query: str) -> None:
        """Note the wait for the first results, and leave the page open until the scene ends."""
        address, began = f"ws://{self.address}{path}/socket?{urlencode(query)}", time.perf_counter()
        async with connect(address, additional_headers=browser.headers, proxy=None) as socket:
            try:
                while (message := json.loads(await socket.recv()))["type"] != "found":
                    assert message["type"] == "waiting", message
            finally:
                self.waits[name].append(time.perf_counter() - began)
            async for _ in socket:
                pass


def _games(scene: Scene, moves: int) -> list[Activity]:
    return [scene.game(TOP_LEVEL, moves) for _ in range(CLASS)]


def _reviews(scene: Scene) -> list[Activity]:
    return [scene.review(seed) for seed in range(CLASS)]


# For each scene: the games, which are played to their end, and the pages that stay open meanwhile.
SCENES: dict[str, Callable[[Scene, int], tuple[list[Activity], list[Activity]]]] = {
    "idle": lambda scene, moves: ([scene.game(TOP_LEVEL, moves, hints=True)], []),
    "games": lambda scene, moves: (_games(scene, moves), []),
    "reviews": lambda scene, _: ([], [scene.analysis(), scene.analysis(), *_reviews(scene)]),
    "tabs": lambda scene, _: ([], [*map(scene.analysis, [Browser(scene.address)] * CLASS), *_reviews(scene)]),
    "all": lambda scene, moves: (
        _games(scene, moves),
        [scene.analysis(), scene.analysis(), *_reviews(scene), *(scene.measurement() for _ in range(5))],
    ),
}


async def _run(address: str, name: str, moves: int) -> dict[str, list[float]]:
    """In every scene, one more visitor plays a quick level and asks for a hint before each move."""
    scene = Scene(address)
    games, pages = SCENES[name](scene, moves)
    open_pages = [asyncio.create_task(page) for page in pages]
    await asyncio.gather(*games, scene.game(TOP_LEVEL - 1, moves, hints=True))
    if open_pages:
        await asyncio.wait(open_pages, timeout=max(TARGET_SECONDS.values()))
    for page in open_pages:
        if not page.cancel():
            page.result()
    await asyncio.gather(*open_pages, return_exceptions=True)
    return scene.waits


def _workers_peak_megabytes(server: int) -> int:
    """Only Linux tells."""
    lists = Path(f"/proc/{server}/task").glob("*/children")
    statuses = [
        Path(f"/proc/{child}/status").read_text() for one in lists for child in one.read_text().split()
    ]
    return max((int(re.findall(r"VmHWM:\s*(\d+)", text)[0]) * 1024 // 10**6 for text in statuses), default=0)


def _figures(seconds: Sequence[float]) -> dict[str, float]:
    return {
        "count": len(seconds),
        "median": round(statistics.median(seconds), 2),
        "longest": round(max(seconds), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=list(SCENES), default=list(SCENES))
    parser.add_argument("--moves", type=int, default=4, help="of each game")
    options, missed = parser.parse_args(), False
    with tempfile.TemporaryDirectory() as folder, server_process(Path(folder)) as (server, address):
        asyncio.run(Scene(address).game(1, 1, hints=True))  # waits for the engine to load
        for name in options.only:
            waits = asyncio.run(_run(address, name, options.moves))
            figures = {what: _figures(seconds) for what, seconds in sorted(waits.items())}
            print(
                json.dumps({"scene": name, **figures, "engine_peak_mb": _workers_peak_megabytes(server.pid)})
            )
            missed |= any(max(waits.get(what, [0])) > most for what, most in TARGET_SECONDS.items())
    sys.exit(missed)


if __name__ == "__main__":
    main()
