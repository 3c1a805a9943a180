"""A place at a game's table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seat:
    """One player's place. A person's seat has a `visitor`, and the computer's has a `level`."""

    name: str = ""
    visitor: str | None = None
    level: int | None = None

    @property
    def vacant(self) -> bool:
        return self.visitor is None and self.level is None
