"""The identity of whoever connects to a room or sends it an action."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Visitor:
    """One browser. `id` is derived from its secret cookie, and is never shown to anyone."""

    id: str
    owner: bool = False  # whether this is the person who runs the server
    desk: Literal["console", "projector"] | None = None  # set on a lesson's pages for its teacher
