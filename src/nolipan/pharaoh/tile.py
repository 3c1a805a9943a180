"""A single tile, the colours that tiles come in, and the pyramid's places for them."""

from dataclasses import dataclass
from typing import Literal

from nolipan.i18n.phrases import Phrase, phrase

Colour = Literal["black", "red", "blue", "yellow"]

ROWS: tuple[Colour, ...] = ("black", "red", "blue", "yellow")
# The colour of each place in the pyramid, from the top: one black, two red, and so on.
SLOTS: tuple[Colour, ...] = tuple(colour for row, colour in enumerate(ROWS, 1) for _ in range(row))
MAX_TILES, MAX_NUMBER, MAX_SCARABS = 200, 9999, 20

COLOUR_NAMES: dict[Colour, Phrase] = {
    "yellow": phrase("Yellow"),
    "blue": phrase("Blue"),
    "red": phrase("Red"),
    "black": phrase("Black"),
}


@dataclass(frozen=True)
class Tile:
    """A number for the players to make. Its colour sets its row, and it is worth `scarabs` points."""

    number: int
    colour: Colour
    scarabs: int
