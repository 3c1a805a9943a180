"""Who is connected to a room, on this server and on others."""

from collections import Counter
from collections.abc import Iterable

from nolipan.runtime.seats import Presence

_MOST_REMEMBERED = 2000


class Attendance:
    def __init__(self) -> None:
        self.presence = Presence()  # of everyone, for the referee
        self._here: set[str] = set()
        self._elsewhere: set[str] = set()

    @property
    def here(self) -> Presence:
        return Presence(Counter(self._here), dict(self.presence.changed))

    def hear(self, elsewhere: Presence, now: float) -> bool:
        """Returns whether anyone came or went."""
        known = self.presence.changed
        later = {visitor: at for visitor, at in elsewhere.changed.items() if at > known.get(visitor, 0)}
        self._elsewhere = set(elsewhere.connections)
        moved = self._count(now)
        known.update(later)  # their server saw it sooner
        return moved

    def admit(self, here: Iterable[str], now: float) -> bool:
        """Returns whether anyone came or went."""
        self._here = set(here)
        return self._count(now)

    def _count(self, now: float) -> bool:
        everyone, changed = self._here | self._elsewhere, self.presence.changed
        moved = everyone ^ self.presence.connections.keys()
        if moved:
            self.presence.connections = Counter(everyone)
            changed.update(dict.fromkeys(moved, now))
            if len(changed) > _MOST_REMEMBERED:
                absent = sorted(changed.keys() - everyone, key=changed.__getitem__)
                for visitor in absent[: len(absent) // 2]:
                    del changed[visitor]
        return bool(moved)
