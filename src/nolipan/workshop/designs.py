"""A saved board or tile set, and what it needs from storage. A game keeps a copy of its own."""

from dataclasses import dataclass
from typing import Literal, Protocol

Kind = Literal["boards", "tiles"]
MAX_DESIGNS = 100  # of one visitor


@dataclass(frozen=True)
class Design:
    """`text` is its TOML file, which was checked before it was stored."""

    id: str
    kind: Kind
    name: str
    text: str
    updated: float


class Designs(Protocol):
    """Every method may raise LogError."""

    async def of(self, visitor: str | None, design_id: str | None = None) -> list[Design]:
        """One visitor's, or with None everyone's, the latest first; or just the one asked for."""

    async def save(self, design: Design, visitor: str) -> None:
        """One that is there already is replaced, and stays its maker's."""

    async def delete(self, design_id: str) -> None: ...
