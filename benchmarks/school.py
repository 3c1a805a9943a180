"""Classes that race, and what their pages had to wait for."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from nolipan import pharaoh
from pages import Browser, Page, View

BURST_SECONDS = 0.05
MOST_ROUNDS = 50  # of one race
_PATIENCE_SECONDS = 30
_WRONG_SHARE = 0.2


@dataclass
class Tally:
    """In seconds from sending. An action that is refused or never answered has failed."""

    confirmed: list[float] = field(default_factory=list)
    seen: list[float] = field(default_factory=list)
    failed: int = 0

    async def time(self, action: Awaitable[bool], sightings: Iterable[asyncio.Future[float]]) -> None:
        sightings, sent = list(sightings), time.perf_counter()
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                if not await action:
                    self.failed += 1
                    return
                self.confirmed.append(time.perf_counter() - sent)
                self.seen.append(max([await sighting for sighting in sightings]) - sent)
        except TimeoutError:
            self.failed += 1


@dataclass
class Classroom:
    console: Page
    projector: Page
    pupils: list[Page]
    chance: random.Random
    _answered: int = 0

    @property
    def pages(self) -> list[Page]:
        return [self.console, self.projector, *self.pupils]

    async def race(self, tally: Tally, starts: Sequence[float], seconds: float, *, burst: bool) -> None:
        """One round at each of the times."""
        before = self.console.view["round"]
        assert await self.console.act("start-race", rounds=len(starts), seconds=600)
        await self.console.sees(lambda view: view["round"] != before)
        for start in starts:
            await asyncio.sleep(start - time.perf_counter())
            await self._round(tally, start, seconds, burst=burst)

    async def _round(self, tally: Tally, start: float, seconds: float, *, burst: bool) -> None:
        before = self.console.view["round"]
        rolled = [page.sees(lambda view: view["round"] != before) for page in self.pages]
        await tally.time(self.console.act("next", round=before), rolled)
        race = self.console.view["activity"]
        found = pharaoh.solutions(race["dice"])
        proofs = [(slot, found[number][0]) for slot, number in enumerate(race["tiles"]) if number in found]
        first, span = start + 0.03 * seconds, 0.94 * seconds
        if burst:
            first, span = first + self.chance.uniform(0, span - BURST_SECONDS), BURST_SECONDS
        self._answered = 0
        async with asyncio.TaskGroup() as answers:
            for number, pupil in enumerate(self.pupils):
                slot, text = self.chance.choice(proofs)
                if self.chance.random() < _WRONG_SHARE:
                    slot = (slot + 1) % len(race["tiles"])
                at = first + span * number / len(self.pupils)
                answers.create_task(self._answer(tally, pupil, at, slot, text))

    async def _answer(self, tally: Tally, pupil: Page, at: float, slot: int, text: str) -> None:
        """Its pupil sees a verdict and the desks a count. The last one closes the round for everyone."""
        await asyncio.sleep(at - time.perf_counter())
        self._answered += 1
        wishes: list[tuple[Page, Callable[[View], object]]] = [(pupil, _has_verdict)]
        wishes += [(desk, partial(_has_count, self._answered)) for desk in (self.console, self.projector)]
        if self._answered == len(self.pupils):
            wishes += [(page, _is_closed) for page in self.pages]
        action = pupil.act("answer", round=pupil.view["round"], slot=slot, text=text)
        await tally.time(action, (page.sees(wanted) for page, wanted in wishes))


def _has_verdict(view: View) -> bool:
    return not view["race"] or bool(view["race"]["answer"])


def _has_count(count: int, view: View) -> bool:
    return _is_closed(view) or bool(view["activity"]["done"] >= count)


def _is_closed(view: View) -> bool:
    race = view.get("race") or view.get("activity")
    return not race or race["phase"] == "closed"


async def open_classroom(address: str, seats: int, seed: int) -> Classroom:
    teacher = Browser(address)
    lesson = (await teacher.post("/teach")).removesuffix("/console")

    async def join(number: int) -> Page:
        page = await Browser(address).open(lesson)
        assert await page.act("join", name=f"Pupil {number}")
        return page

    desks = [await teacher.open(f"{lesson}/{desk}") for desk in ("console", "projector")]
    pupils = await asyncio.gather(*map(join, range(seats)))
    return Classroom(desks[0], desks[1], pupils, random.Random(seed))
