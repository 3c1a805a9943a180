"""A place at a game's table."""

from nolipan.runtime.seats import Seat

__all__ = ["Seat"]
