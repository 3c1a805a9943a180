"""Who is connected to a room. `Attendance` keeps the record, and referees read it as a `Presence`."""

import asyncio
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from nolipan.runtime.visitor import Visitor

# How long a game waits for someone who has disconnected, so that a reload does not count as leaving.
GRACE_SECONDS = 6.0
_MOST_REMEMBERED = 2000


@dataclass
class Presence:
    """The ids of the connected visitors, and the time at which each visitor last came or went."""

    visitors: set[str] = field(default_factory=set)
    changed: dict[str, float] = field(default_factory=dict)

    def __contains__(self, visitor: str | None) -> bool:
        return visitor in self.visitors


class Attendance:
    """The record of who is in one room, on this server and on others.

    `pages` changes as soon as a socket opens or closes. `presence` follows it at the room's next turn, so
    that the referee sees each arrival and departure in order with the actions.
    """

    def __init__(self) -> None:
        # The open pages, oldest first. Each is known by the event that tells it to fetch a new view.
        self.pages: dict[asyncio.Event, Visitor] = {}
        self.reset()

    def reset(self) -> None:
        """Forget what past turns have counted, as a restart would. The pages stay open."""
        self.presence = Presence()
        self._here: set[str] = set()
        self._elsewhere: set[str] = set()

    @property
    def here(self) -> Presence:
        """This server's part of the presence, which the log passes on to other servers."""
        return Presence(set(self._here), dict(self.presence.changed))

    def notify(self, audience: Collection[str] | None = None) -> None:
        """Tell these visitors' pages, and the teacher's, to fetch a new view. None means every page."""
        for changed, visitor in self.pages.items():
            if audience is None or visitor.desk or visitor.id in audience:
                changed.set()

    def count_elsewhere(self, elsewhere: Presence, now: float) -> bool:
        """Record who is connected to other servers, and return whether anyone came or went."""
        known = self.presence.changed
        later = {visitor: at for visitor, at in elsewhere.changed.items() if at > known.get(visitor, 0)}
        self._elsewhere = set(elsewhere.visitors)
        moved = self._recount(now)
        known.update(later)  # their server saw it sooner
        return moved

    def count_here(self, here: Iterable[str], now: float) -> bool:
        """Record who is connected to this server, and return whether anyone came or went."""
        self._here = set(here)
        return self._recount(now)

    def _recount(self, now: float) -> bool:
        everyone, changed = self._here | self._elsewhere, self.presence.changed
        moved = everyone ^ self.presence.visitors
        if moved:
            self.presence.visitors = everyone
            changed.update(dict.fromkeys(moved, now))
            if len(changed) > _MOST_REMEMBERED:
                absent = sorted(changed.keys() - everyone, key=changed.__getitem__)
                for visitor in absent[: len(absent) // 2]:
                    del changed[visitor]
        return bool(moved)
