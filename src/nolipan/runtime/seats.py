"""Who sits where."""

from dataclasses import dataclass

from nolipan.runtime.errors import RefusedError, no_such_room
from nolipan.runtime.names import MAX_NAME_LENGTH, checked_name
from nolipan.runtime.presence import GRACE_SECONDS, Presence
from nolipan.runtime.visitor import Visitor

__all__ = [
    "GRACE_SECONDS",
    "MAX_NAME_LENGTH",
    "Presence",
    "RefusedError",
    "Seat",
    "Visitor",
    "checked_name",
    "no_such_room",
]


@dataclass(frozen=True)
class Seat:
    """A person's (`visitor`), the computer's (`level`), or vacant."""

    name: str = ""
    visitor: str | None = None
    level: int | None = None

    @property
    def vacant(self) -> bool:
        return self.visitor is None and self.level is None
