"""The ways of scoring a game. Each is one `Variant`, which a board offers as `Board.variant`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import ClassVar, Literal

from nolipan.i18n.phrases import Phrase, counted, phrase
from nolipan.tusks.pieces import Player, Stack

DEFAULT_HERD = 4

Scoring = Literal["most-herds", "tallest-stack"]
Reason = Literal[
    "more-herds",
    "largest-herd",
    "equal-herds",
    "no-herds",
    "tallest-stack",
    "next-tallest-stack",
    "equal-stacks",
]


@dataclass(frozen=True)
class Outcome:
    """The result of counting the stacks. `winner` is None for a draw.

    `reason` names the rule that decided, and `yellow` and `blue` are the two figures that it compared.
    """

    winner: Player | None
    reason: Reason
    yellow: int
    blue: int


class Variant(ABC):
    """A way of scoring: which stacks count, who has won, and how that is put into words.

    `heights` always means the result of `heights()`: one player's scoring stacks, tallest first.
    """

    title: ClassVar[Phrase]
    has_herds: ClassVar[bool]

    def __init__(self, herd: int) -> None:
        self.herd = herd if self.has_herds else None  # the least height of a herd

    def heights(self, stacks: Iterable[Stack | None], player: Player) -> list[int]:
        """Return the heights of the player's stacks that count at the end, tallest first."""
        least = self.herd or 1
        owned = (stack.height for stack in stacks if stack and stack.colour == player)
        return sorted((height for height in owned if height >= least), reverse=True)

    def score(self, stacks: Sequence[Stack | None]) -> Outcome:
        """Count the stacks as if the game had ended, and return who wins and why."""
        return self._compare(self.heights(stacks, "yellow"), self.heights(stacks, "blue"))

    @abstractmethod
    def _compare(self, yellow: list[int], blue: list[int]) -> Outcome:
        """Return the outcome for the two players' heights."""

    @abstractmethod
    def points(self, heights: list[int]) -> int:
        """Return the figure that a scoreboard shows for a player."""

    @abstractmethod
    def counting(self, heights: list[int]) -> list[int]:
        """Return those of the heights that make up a player's points."""

    @abstractmethod
    def standing(self, yellow: int, blue: int) -> Phrase:
        """State both players' points in one line."""

    @abstractmethod
    def summary(self, size: int) -> Phrase:
        """Describe a board of this size and its scoring in a few words."""

    @abstractmethod
    def rules(self, has_neutrals: bool) -> list[Phrase]:
        """Return the sentences that give the whole rule for winning."""


class MostHerds(Variant):
    """The player with more herds wins. With equally many, the largest herd decides."""

    title = phrase("Most herds")
    has_herds = True

    def _compare(self, yellow: list[int], blue: list[int]) -> Outcome:
        if len(yellow) != len(blue):
            return _higher_wins("more-herds", len(yellow), len(blue))
        if not yellow:
            return Outcome(None, "no-herds", 0, 0)
        if yellow[0] != blue[0]:
            return _higher_wins("largest-herd", yellow[0], blue[0])
        return Outcome(None, "equal-herds", yellow[0], blue[0])

    def points(self, heights: list[int]) -> int:
        return len(heights)

    def counting(self, heights: list[int]) -> list[int]:
        return heights

    def standing(self, yellow: int, blue: int) -> Phrase:
        return phrase("Herds: yellow {yellow}, blue {blue}", yellow=yellow, blue=blue)

    def summary(self, size: int) -> Phrase:
        return counted(
            "{count} point · herds of {herd}", "{count} points · herds of {herd}", size, herd=self.herd
        )

    def rules(self, has_neutrals: bool) -> list[Phrase]:
        return [
            phrase("A stack of {herd} or more is a herd. Most herds win.", herd=self.herd),
            *([phrase("Neutral stacks do not count.")] if has_neutrals else []),
            phrase("With equally many, whoever has the largest herd wins."),
            phrase("If those are equal too, or nobody has a herd, it is a draw."),
        ]


class TallestStack(Variant):
    """The player with the tallest stack wins. On a tie the next tallest decides, and so on."""

    title = phrase("Tallest stack")
    has_herds = False

    def _compare(self, yellow: list[int], blue: list[int]) -> Outcome:
        for rank, (ours, theirs) in enumerate(zip_longest(yellow, blue, fillvalue=0)):
            if ours != theirs:
                return _higher_wins("next-tallest-stack" if rank else "tallest-stack", ours, theirs)
        return Outcome(None, "equal-stacks", self.points(yellow), self.points(blue))

    def points(self, heights: list[int]) -> int:
        return max(heights, default=0)

    def counting(self, heights: list[int]) -> list[int]:
        return heights[:1]

    def standing(self, yellow: int, blue: int) -> Phrase:
        return phrase("Tallest: yellow {yellow}, blue {blue}", yellow=yellow, blue=blue)

    def summary(self, size: int) -> Phrase:
        return counted("{count} point · tallest stack wins", "{count} points · tallest stack wins", size)

    def rules(self, has_neutrals: bool) -> list[Phrase]:
        return [
            phrase(
                "The tallest stack wins, however low. Neutral stacks do not count."
                " On a tie the next tallest decides, and so on."
            ),
            phrase("A stack beats no stack, and if all are equal it is a draw."),
        ]


# By the name that a board's file gives under `scoring`.
VARIANTS: dict[Scoring, type[Variant]] = {"most-herds": MostHerds, "tallest-stack": TallestStack}


def _higher_wins(reason: Reason, yellow: int, blue: int) -> Outcome:
    return Outcome("yellow" if yellow > blue else "blue", reason, yellow, blue)
