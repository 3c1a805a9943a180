"""Colours, stacks and moves."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from nolipan.files.textfile import normalized
from nolipan.i18n.phrases import excerpt, phrase
from nolipan.tusks.errors import NotationError

Player = Literal["yellow", "blue"]
Colour = Literal["yellow", "blue", "neutral"]

PLAYERS: tuple[Player, Player] = ("yellow", "blue")
COLOUR_OF_LETTER: dict[str, Colour] = {"Y": "yellow", "B": "blue", "N": "neutral"}

_MOST_CHARACTERS = 200
_POINT = r"([a-z]\d{1,2})"
MOVE_PATTERN = re.compile(rf"{_POINT}\s*+(?:->|[-‐‑‒–—―−→])?\s*+{_POINT}(?!\d)", re.IGNORECASE)


def opponent(player: Player) -> Player:
    return "blue" if player == "yellow" else "yellow"


class Stack(NamedTuple):
    """One or more elephants on a point. It belongs to the colour on top."""

    colour: Colour
    height: int

    def __str__(self) -> str:
        return self.colour[0].upper() + (str(self.height) if self.height > 1 else "")


@dataclass(frozen=True, order=True)
class Move:
    """A move from one point to another, given by their names: `Move("d3", "d4")`."""

    origin: str
    target: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a move written as `d3-d4`, `d3d4`, `D3 D4`, `d3–d4` or `d3→d4`. Raises `NotationError`."""
        # Normalising is slow on long text, and its beginning is enough to show that it is no move.
        short = " ".join(text.split())[:_MOST_CHARACTERS]
        match = MOVE_PATTERN.fullmatch(normalized("NFKC", short).strip())
        if match is None:
            raise NotationError(
                "unreadable-move", phrase("“{text}” is not a move. Write one like d3-d4.", text=excerpt(text))
            )
        return cls(match[1].lower(), match[2].lower())

    def __str__(self) -> str:
        return f"{self.origin}-{self.target}"
