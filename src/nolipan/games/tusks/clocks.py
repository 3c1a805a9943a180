"""The players' clocks in a timed game of Tusk Tactics, at a lesson's table or between friends."""

from collections.abc import Mapping

from nolipan.games import events
from nolipan.games.events import Event
from nolipan.games.tusks.view import ClockView
from nolipan.runtime.referee import TimedEvents
from nolipan.tusks.pieces import Player


class PlayerClocks:
    """The seconds that each timed player has left. Only the mover's clock runs, and both may be stopped.

    `start` is when they first run. If it is None, they wait for a `Resumed` event.
    """

    def __init__(self, seconds: Mapping[Player, float], start: float | None) -> None:
        self._left = dict(seconds)
        self._running_from = start

    @property
    def stopped(self) -> bool:
        return self._running_from is None

    def left(self, mover: Player | None, now: float) -> dict[Player, float]:
        """Return each timed player's seconds at the time `now`."""
        used = 0 if self._running_from is None else max(0, now - self._running_from)
        return {
            player: max(0, left - used) if player == mover else left for player, left in self._left.items()
        }

    def running_out(self, mover: Player) -> TimedEvents[Event] | None:
        """Return the mover's loss on time, if their clock is running."""
        if self._running_from is None or mover not in self._left:
            return None
        return TimedEvents(self._running_from + self._left[mover], [events.OutOfTime(mover)])

    def apply(self, event: Event, mover: Player | None, at: float) -> None:
        """Charge the time up to an event to the player who had the move, and apply the event."""
        self._left = self.left(mover, at)
        if self._running_from is not None:
            self._running_from = max(at, self._running_from)
        match event:
            case events.Paused():
                self._running_from = None
            case events.Resumed():
                self._running_from = at
            case events.Moved() if not self.stopped:
                self._running_from = at
            case events.TimeAdded(seconds):
                self._left = {player: left + seconds for player, left in self._left.items()}

    def view(self, mover: Player | None, now: float) -> dict[Player, ClockView]:
        wait = None if self._running_from is None else round(max(0, self._running_from - now), 2)
        return {
            player: {"left": round(left, 2), "startsIn": wait if player == mover else None}
            for player, left in self.left(mover, now).items()
        }
