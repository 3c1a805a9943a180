"""Rate and size limits for rooms.

They count by visitor or by room and never by IP address, because a whole school may share one address.
"""

import time
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field

from nolipan.i18n.phrases import phrase
from nolipan.runtime.errors import RefusedError
from nolipan.runtime.visitor import Visitor

MAX_ROOMS = 2000  # of each kind, with someone connected
MAX_PAGES_OF_A_VISITOR = 20  # in one room
MAX_PAGES = 400  # in one room; past it, only those with a seat get in
MAX_EVENTS = 100_000
_MOST_KEYS = 50_000


@dataclass
class Allowance:
    """A token bucket for each key: it may spend `burst` at once, and earns it back at `per_second`."""

    burst: int
    per_second: float
    clock: Callable[[], float] = time.monotonic
    _accounts: OrderedDict[Hashable, tuple[float, float]] = field(default_factory=OrderedDict)

    def left(self, key: Hashable) -> float:
        left, since = self._accounts.get(key, (self.burst, self.clock()))
        return min(self.burst, left + (self.clock() - since) * self.per_second)

    def spend(self, key: Hashable) -> bool:
        """Take one token and return True, or return False if the key has none left."""
        if (left := self.left(key)) < 1:
            return False
        self._accounts[key] = left - 1, self.clock()
        self._accounts.move_to_end(key)
        if len(self._accounts) > _MOST_KEYS:
            self._accounts.popitem(last=False)
        return True


class RoomRateLimits:
    """The rate limits of one hub: on messages, and on opening rooms."""

    def __init__(self) -> None:
        self._messages = Allowance(500, 50)
        # Shared by all without a seat in a room, so that new cookies gain nothing and players lose nothing.
        self._strangers = Allowance(2000, 200)
        self._openings = Allowance(500, 0.2)

    def check_message(self, room: str, visitor: Visitor, *, stranger: bool) -> None:
        if not self._messages.spend((room, visitor.id)) or (stranger and not self._strangers.spend(room)):
            raise too_fast()

    def check_opening(self, host: Visitor) -> None:
        if not self._openings.spend(host.id):
            reason = phrase("You have opened too many games in a short time. Wait a minute.")
            raise RefusedError("too-fast", reason)


def too_fast() -> RefusedError:
    return RefusedError("too-fast", phrase("That is too much at once. Wait a moment and try again."))


def check_rooms(in_use: int, most: int) -> None:
    """Refuse to load or open another room if the server is full."""
    if in_use >= most:
        reason = phrase("This server is full: it runs {most} games at once. Try again soon.", most=most)
        raise RefusedError("server-full", reason)


def check_pages(visitor: Visitor, connected: Collection[Visitor], *, stranger: bool) -> None:
    """Refuse another page if the visitor has too many open here, or has no seat in a full room."""
    if sum(other.id == visitor.id for other in connected) >= MAX_PAGES_OF_A_VISITOR:
        reason = phrase("You have this game open in {most} pages. Close one.", most=MAX_PAGES_OF_A_VISITOR)
        raise RefusedError("too-many-pages", reason)
    if stranger and len(connected) >= MAX_PAGES:
        reason = phrase("This room is full: {most} can be in it at once.", most=MAX_PAGES)
        raise RefusedError("room-full", reason)


def check_length(events: int, visitor: Visitor) -> None:
    """Refuse the action if the room has reached its limit of events.

    The teacher is exempt, so that a lesson can still be ended.
    """
    if events >= MAX_EVENTS and not visitor.desk:
        raise RefusedError("too-long", phrase("This game has grown too long to go on. Start a new one."))
