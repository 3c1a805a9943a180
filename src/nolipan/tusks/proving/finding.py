"""What one task of a proof finds out."""

from typing import NamedTuple


class Finding(NamedTuple):
    """The outcome of an attempt to prove that a position's mover gets at least `need`.

    If `reached` is True, `moves` has the move that does it. If it is None, the attempt ran out of nodes, and
    `moves` has the likeliest moves, best first, with their scores for the mover. A task may have several
    findings, and only its last counts the `nodes`.
    """

    position: str  # without the board's name
    need: int  # 1 for a win, or 0 for a draw
    reached: bool | None
    moves: dict[str, int]
    nodes: int
