"""What bounds a search: time, memory, threads, and a way to cancel it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Protocol

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase

DEFAULT_MEMORY = 128
MAX_MEMORY = 2**18 - 1  # a bucket is picked by 32 bits of hash
MAX_THREADS = 256
# A brief search cannot fill a large table, and would spend its time on having the pages cleared.
_MEGABYTES_A_SECOND = 32


class Signal(Protocol):
    """Anything that can cancel a search, such as a `threading.Event` or a `multiprocessing.Event`."""

    def is_set(self) -> bool: ...


class Pausable(ABC):
    """A signal that can also pause a search, so that many searches can take turns on a few cores."""

    @abstractmethod
    def is_set(self) -> bool: ...

    @abstractmethod
    def must_pause(self) -> bool: ...

    @abstractmethod
    def pause(self, deadline: float) -> float:
        """Wait until the search may go on or must stop, and return its deadline from now on."""


class StoppedError(Exception):
    """The search was cancelled, or ran out of time, before it had an answer."""


@dataclass
class Watch:
    """Tells a running search when to stop or pause: at its `deadline`, or when `cancel` says so.

    `on_poll` is called at each check, which is many times a second.
    """

    deadline: float = math.inf
    cancel: Signal | None = None
    on_poll: Callable[[], None] | None = None

    def must_pause(self) -> bool:
        return isinstance(self.cancel, Pausable) and self.cancel.must_pause()

    def check(self) -> None:
        """Wait here while the search is paused. Raises StoppedError if it must stop."""
        if isinstance(self.cancel, Pausable) and self.cancel.must_pause():
            self.deadline = self.cancel.pause(self.deadline)
        self.check_without_pausing()

    def check_without_pausing(self) -> None:
        if monotonic() >= self.deadline or (self.cancel and self.cancel.is_set()):
            raise StoppedError
        if self.on_poll:
            self.on_poll()


def memory_for(seconds: float, memory: float) -> float:
    """Return the megabytes that a search of this length can use, up to `memory`."""
    return min(memory, seconds * _MEGABYTES_A_SECOND)


def check_seconds(seconds: float) -> None:
    if not (math.isfinite(seconds) and seconds > 0):
        raise NolipanError("bad-seconds", phrase("The time to think must be a number above zero."))


def check_resources(threads: int, memory: float) -> None:
    if not 1 <= threads <= MAX_THREADS:
        raise NolipanError(
            "bad-threads", phrase("The threads must number from 1 to {most}.", most=MAX_THREADS)
        )
    if not 1 <= memory <= MAX_MEMORY:
        raise NolipanError("bad-memory", phrase("The memory must be from 1 to {most} MB.", most=MAX_MEMORY))
