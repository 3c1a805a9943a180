"""Tiles, and the set that a game is played with."""

from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Literal

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import Phrase, excerpt, phrase
from nolipan.pharaoh.dice import Dice
from nolipan.pharaoh.operations import ALL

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
BUILT_IN = {
    "standard": phrase("Standard"),
    "prototype": phrase("Prototype: 1 to 30"),
    "six-sided": phrase("Six-sided dice"),
    "junior": phrase("Junior: + and −"),
    "four-dice": phrase("Four-dice challenge"),
}


class TileSetError(NolipanError):
    """The tile set is unknown, or cannot be played with."""


@dataclass(frozen=True)
class Tile:
    number: int
    colour: Colour
    scarabs: int


@dataclass(frozen=True, repr=False)
class TileSet:
    """Get one with `named`, `parse` or `pharaoh.design`. `str()` gives the text of its file."""

    name: str
    dice: Dice
    tiles: tuple[Tile, ...]
    operations: str = ALL

    @staticmethod
    def named(name: str) -> "TileSet":
        """A built-in set: `standard`, `prototype`, `six-sided`, `junior` or `four-dice`."""
        if name.strip().lower() not in BUILT_IN:
            reason = phrase(
                "There is no tile set called “{name}”. The sets are {sets}.",
                name=excerpt(name),
                sets=", ".join(BUILT_IN),
            )
            raise TileSetError("unknown-tile-set", reason)
        return _built_in(name.strip().lower())

    @staticmethod
    def parse(content: str | bytes) -> "TileSet":
        """Read a tile set's text, or the bytes of its file in any usual encoding."""
        from nolipan.pharaoh.tiles_file import read_tile_set

        return read_tile_set(content)

    def __str__(self) -> str:
        from nolipan.pharaoh.tiles_file import write_tile_set

        return write_tile_set(self)

    def __repr__(self) -> str:
        return f"<TileSet {self.name!r} of {len(self.tiles)} tiles>"


def too_few_tiles(colour: Colour, found: int) -> TileSetError:
    reason = phrase(
        "{colour} has too few tiles to fill its row: it needs {least}, and has {found}.",
        colour=COLOUR_NAMES[colour],
        least=SLOTS.count(colour),
        found=found,
    )
    return TileSetError("colour-too-small", reason)


def standard() -> TileSet:
    return _built_in("standard")


def is_built_in(tile_set: TileSet) -> bool:
    """An edited copy may keep the name."""
    return tile_set.name in BUILT_IN and tile_set == _built_in(tile_set.name)


def title_of(tile_set: TileSet) -> Phrase | str:
    return BUILT_IN[tile_set.name] if is_built_in(tile_set) else tile_set.name


@cache
def _built_in(name: str) -> TileSet:
    from nolipan.pharaoh.tiles_file import read_tile_set

    file = resources.files("nolipan.pharaoh") / "tilesets" / f"{name}.toml"
    return read_tile_set(file.read_text("utf-8"), trusted=True)
