"""What a Tusks room asks the engine."""

from dataclasses import dataclass

from nolipan.tusks.position import Position


@dataclass(frozen=True)
class Question:
    """A request for the computer's move in a position. `seed` fixes the level's random choices."""

    position: Position
    level: int
    seed: int
