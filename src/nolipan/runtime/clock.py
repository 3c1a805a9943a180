"""A game's own time, which stops for a pause."""


class Clock:
    """Converts between the time of day and a game's time, which starts at 0 and leaves out pauses."""

    def __init__(self, at: float) -> None:
        self.resumed_at = at
        self._lag = at  # the time of day, less the game's
        self._stopped_at: float | None = None

    def read(self, now: float) -> float:
        """Return the game's time at this time of day."""
        return (now if self._stopped_at is None else self._stopped_at) - self._lag

    def when(self, reading: float) -> float:
        """Return the time of day at which the clock, if it keeps running, shows `reading`."""
        return reading + self._lag

    def stop(self, at: float) -> None:
        if self._stopped_at is None:
            self._stopped_at = at

    def resume(self, at: float) -> None:
        self._lag = at - self.read(at)
        self._stopped_at, self.resumed_at = None, at
