"""Who sits where, and who is connected."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.runtime.names import visible

MAX_NAME_LENGTH = 40
_LONGEST_CLEANED = 50 * MAX_NAME_LENGTH
# A reload or a blink of the Wi-Fi is not leaving.
GRACE_SECONDS = 6.0


class RefusedError(NolipanError):
    """The room will not do this, and nothing has changed."""


def no_such_room() -> RefusedError:
    return RefusedError("no-such-room", phrase("There is no game at this link."))


@dataclass(frozen=True)
class Seat:
    """A person's (`visitor`), the computer's (`level`), or vacant."""

    name: str = ""
    visitor: str | None = None
    level: int | None = None

    @property
    def vacant(self) -> bool:
        return self.visitor is None and self.level is None


@dataclass(frozen=True)
class Visitor:
    """A browser. `id` is derived from its secret cookie, and never shown to anyone."""

    id: str
    owner: bool = False
    desk: Literal["console", "projector"] | None = None  # a lesson's pages for its teacher


@dataclass
class Presence:
    """Open connections by visitor, and when each visitor's first opened or last closed."""

    connections: Counter[str] = field(default_factory=Counter)
    changed: dict[str, float] = field(default_factory=dict)

    def __contains__(self, visitor: str | None) -> bool:
        return visitor in self.connections

    def arrive(self, visitor: str, now: float) -> None:
        if visitor not in self:
            self.changed[visitor] = now
        self.connections[visitor] += 1

    def leave(self, visitor: str, now: float) -> None:
        self.connections -= Counter([visitor])
        if visitor not in self:
            self.changed[visitor] = now


def checked_name(text: str) -> str:
    """The name as typed, without invisible characters or the spaces around it. It may be empty."""
    # Cleaning looks at every character, so a text far too long to be a name is refused without it.
    name = text if len(text) > _LONGEST_CLEANED else visible(text).strip()
    if len(name) > MAX_NAME_LENGTH:
        raise RefusedError("name-too-long", phrase("A name is at most {most} letters.", most=MAX_NAME_LENGTH))
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name):
        raise RefusedError("bad-name", phrase("A name is one line of ordinary text."))
    return name
