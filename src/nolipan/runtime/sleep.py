"""Notices that the computer has been asleep, so that a game's clock does not count that time."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

_LOOK_SECONDS = 1.0
_SHORTEST_SLEEP_SECONDS = 5.0  # a shorter gap may only mean that the server is busy


class Sleep(NamedTuple):
    """The times of day between which the computer did nothing."""

    began: float
    ended: float


class SleepWatch:
    """Detects a sleep by looking at the clock every second: a long gap between two looks was one.

    Systems differ in whether their timers count a sleep, but the time of day jumps on all of them.
    """

    def __init__(self, clock: Callable[[], float], woke: Callable[[], None]) -> None:
        self._clock = clock
        self._woke = woke
        self._looked = clock()
        self._sleep: Sleep | None = None
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        if self._timer is None:
            self._looked = self._clock()
            self._tick()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def take(self) -> Sleep | None:
        """Return the sleep that there has been since the last call, if any."""
        if self._timer:
            self._look()
        sleep, self._sleep = self._sleep, None
        return sleep

    def _tick(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_LOOK_SECONDS, self._tick)
        self._look()
        if self._sleep:
            self._woke()

    def _look(self) -> None:
        before, self._looked = self._looked, self._clock()
        if self._looked - before > _SHORTEST_SLEEP_SECONDS:
            self._sleep = Sleep(self._sleep.began if self._sleep else before, self._looked)
