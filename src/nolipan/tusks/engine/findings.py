"""What the engine reports. A result is +1 for a win, 0 for a draw and -1 for a loss, as the mover sees it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

_DOUBTFUL_FALL = 0.25


@dataclass(frozen=True)
class Solution:
    """A solved position. `value` is the result under perfect play, and `move` keeps that result."""

    value: int
    move: Move | None


@dataclass(frozen=True)
class Progress:
    """A report from a running solve. So far the result is proved to lie from `worst` to `best`.

    The proof that is under way has ruled out `moves_tried` of the position's `moves`.
    """

    seconds: float
    nodes: int
    worst: int
    best: int
    moves_tried: int
    moves: int


@dataclass(frozen=True)
class Assessment:
    """What is known of one move. Its result is proved to lie from `worst` to `best`.

    `chance` is the estimated chance of winning, with a draw counted as half a win. It agrees with what is
    proved. `practical` is that chance by a short search alone, which tells equally lost moves apart.
    """

    move: Move
    chance: float
    worst: int = -1
    best: int = 1
    practical: float = 0.5

    @property
    def proven(self) -> bool:
        return self.worst == self.best

    @property
    def value(self) -> int | None:
        """The move's result, or None until it is proved."""
        return self.worst if self.proven else None


@dataclass(frozen=True)
class Analysis:
    """An assessment of every legal move, the best first. Each estimate looks at least `depth` moves ahead."""

    moves: tuple[Assessment, ...]
    depth: int
    nodes: int

    @property
    def proven(self) -> bool:
        return all(move.proven for move in self.moves)


class Glance(NamedTuple):
    """What a short search makes of a played move: its own `move`, and the chance before and after."""

    move: Move
    before: float
    after: float


@dataclass(frozen=True)
class TurningPoint:
    """The move at index `ply`, after which its player's estimated chance was never again above `after`.

    The chances are `practical` ones if they come from a short search that takes no account of proofs.
    """

    ply: int
    before: float
    after: float
    better: Move | None
    practical: bool

    @property
    def fall(self) -> float:
        return self.before - self.after


@dataclass(frozen=True)
class ReviewedMove:
    """A move that was `played` in `position`. The bounds of `best` are those of the position itself.

    A move with a verdict has two lines: one that begins with the best move, and one with the move played. So
    has the turning point, once the review has ended.
    """

    position: Position
    played: Assessment
    best: Assessment
    line: tuple[Move, ...] = ()
    punishment: tuple[Move, ...] = ()
    glance: Glance | None = None

    @property
    def chances(self) -> tuple[float, float]:
        """The chances of the best move and of the one played, in a form in which they can be compared.

        A proved win would make any move look bad whose win is merely not proved yet.
        """
        if self.glance and self.best.worst > 0 and self.played.best > 0 > self.played.worst:
            return self.glance.before, max(self.glance.after, self.played.chance)
        return self.best.chance, self.played.chance

    @property
    def verdict(self) -> Literal["mistake", "doubtful"] | None:
        """`mistake` if the move is proved to worsen the result, `doubtful` if it only seems to, or None."""
        if self.played.best < self.best.worst:
            return "mistake"
        could_be_worse = self.played.move != self.best.move and self.played.worst < self.best.best
        before, after = self.chances
        return "doubtful" if could_be_worse and before - after >= _DOUBTFUL_FALL else None
