"""How a game of Tusk Tactics ended."""

from dataclasses import dataclass
from typing import Literal, Self

from nolipan.tusks.pieces import Player, opponent
from nolipan.tusks.scoring import Outcome

Cause = Literal["played-out", "counted", "resigned", "out-of-time"]


@dataclass(frozen=True)
class Ending:
    """Says why a game stopped and who won it. `winner` is None for a draw.

    A game that was played out, or that a teacher stopped and counted, has the `outcome` of the count.
    """

    cause: Cause
    winner: Player | None
    outcome: Outcome | None = None

    @classmethod
    def of(
        cls, outcome: Outcome | None, *, counted: bool, resigned: Player | None, out_of_time: Player | None
    ) -> Self | None:
        """Return the ending that these facts amount to, or None if the game is still in play."""
        if outcome:
            return cls("counted" if counted else "played-out", outcome.winner, outcome)
        if resigned:
            return cls("resigned", opponent(resigned))
        return cls("out-of-time", opponent(out_of_time)) if out_of_time else None
