"""Tiles, and the set that a game is played with."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Literal

from nolipan.errors import NolipanError
from nolipan.pharaoh.dice import Dice, checked
from nolipan.pharaoh.operations import ALL
from nolipan.phrases import phrase

Colour = Literal["black", "red", "blue", "yellow"]

FORMAT = 1
ROWS: tuple[Colour, ...] = ("black", "red", "blue", "yellow")
# The colour of each place in the pyramid, from the top: one black, two red, and so on.
SLOTS: tuple[Colour, ...] = tuple(colour for row, colour in enumerate(ROWS, 1) for _ in range(row))


@dataclass(frozen=True)
class Tile:
    number: int
    colour: Colour
    scarabs: int


@dataclass(frozen=True)
class TileSet:
    name: str
    dice: Dice
    tiles: tuple[Tile, ...]
    operations: str = ALL


@cache
def standard() -> TileSet:
    file = resources.files("nolipan.pharaoh") / "tilesets" / "standard.toml"
    return _from_data(tomllib.loads(file.read_text(encoding="utf-8")))


def _from_data(data: Mapping[str, Any]) -> TileSet:
    if data["format"] != FORMAT:
        raise NolipanError("newer-format", phrase("This tile set needs a newer version of Nolipan."))
    tiles = (
        Tile(number, group["colour"], group["scarabs"])
        for group in data["tiles"]
        for number in group["numbers"]
    )
    return TileSet(data["name"], checked(data["dice"]), tuple(tiles))
