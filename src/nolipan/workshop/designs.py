"""A saved board or tile set, and what it needs from storage. A game keeps a copy of its own."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

DesignKind = Literal["boards", "tiles"]
MAX_DESIGNS = 100  # of one visitor


@dataclass(frozen=True)
class Design:
    """A stored board or tile set. `text` is its TOML file, which was checked before it was stored."""

    id: str
    kind: DesignKind
    name: str
    text: str
    updated: float

    @property
    def revision(self) -> str:
        """Return a fingerprint of the content, by which an editor says what its draft began from."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]


# Given a design and all that its maker has stored, returns what to store instead, or raises to refuse.
Decision = Callable[[Design, Sequence[Design]], Design]


class Designs(Protocol):
    """Storage for designs. Lists have the latest first, and every method may raise LogError."""

    async def of(self, visitor: str | None, design_id: str | None = None) -> list[Design]:
        """Return one visitor's designs, or with None everyone's; or just the one asked for."""

    async def shared_with(
        self, visitor: str, class_id: str = "", design_id: str | None = None
    ) -> list[Design]:
        """Return the latest designs of the others who teach one of this visitor's classes, or `class_id`."""

    async def of_others(self, visitor: str, skip: int, count: int) -> list[Design]:
        """Return one page of the designs that anyone but this visitor made."""

    async def save(self, design: Design, visitor: str, decide: Decision | None = None) -> Design:
        """Store a design in place of any with its id, and return what was stored.

        `decide` is asked in the same transaction, so that saves that arrive together see each other.
        """

    async def delete(self, design_id: str) -> None: ...
