"""A tile set's TOML file, and the same keys as a page sends them."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from math import prod

from nolipan.errors import NolipanError
from nolipan.files import tomlfile
from nolipan.files.tomlfile import Table, quoted
from nolipan.i18n.phrases import phrase
from nolipan.pharaoh.chances import odds
from nolipan.pharaoh.dice import MAX_FACES, MIN_FACES, checked_faces
from nolipan.pharaoh.operations import ALL, checked_operations, in_school_signs
from nolipan.pharaoh.tiles import (
    COLOUR_NAMES,
    MAX_NUMBER,
    MAX_SCARABS,
    MAX_TILES,
    SLOTS,
    Tile,
    TileSet,
    TileSetError,
    too_few_tiles,
)

FORMAT = 1
_CODE = "bad-tile-set"
_LONGEST_WAIT = 1000  # rolls, on average, for one that makes a tile


def read_tile_set(content: str | bytes, *, trusted: bool = False) -> TileSet:
    """A `trusted` one was checked when it was stored. Counting the odds again could take seconds."""
    return _from_table(tomlfile.read(content, TileSetError, _CODE), trusted=trusted)


def tile_set_from_data(data: Mapping[str, object], *, trusted: bool = False) -> TileSet:
    return _from_table(Table(data, TileSetError, _CODE), trusted=trusted)


def write_tile_set(tile_set: TileSet) -> str:
    groups = "".join(
        f'\n[[tiles]]\ncolour = "{colour}"\nscarabs = {scarabs}\n'
        f"numbers = {[tile.number for tile in group]}\n"
        for (colour, scarabs), group in groupby(tile_set.tiles, lambda tile: (tile.colour, tile.scarabs))
    )
    return (
        f"format = {FORMAT}\nname = {quoted(tile_set.name)}\ndice = {list(tile_set.dice)}\n"
        f'operations = "{tile_set.operations}"\n{groups}'
    )


def _from_table(table: Table, *, trusted: bool) -> TileSet:
    table.check_format(FORMAT, phrase("This tile set needs a newer version of Nolipan."))
    table.check_keys("format", "name", "dice", "operations", "tiles")
    name, faces = table.name(), table.numbers("dice", MIN_FACES, MAX_FACES)
    listed = isinstance(table.values.get("operations"), list)
    signs = "".join(table.texts("operations")) if listed else table.text("operations", ALL)
    key = "dice"
    try:
        dice, key = checked_faces(faces), "operations"
        operations = checked_operations(signs)
    except NolipanError as error:
        raise table.fault(key, error.reason, code=error.code) from error
    placed = [(tile, group) for group in table.tables("tiles") for tile in _read_group(group)]
    tile_set = TileSet(name, dice, tuple(tile for tile, _ in placed), operations)
    _check_sizes(table, placed)
    if not trusted:
        _check_odds(table, tile_set, placed)
    return tile_set


def _read_group(group: Table) -> list[Tile]:
    spelled = "color" if "color" in group.values and "colour" not in group.values else "colour"
    group.check_keys(spelled, "scarabs", "numbers")
    colour, scarabs = group.choice(spelled, list(COLOUR_NAMES)), group.number("scarabs", 1, MAX_SCARABS)
    return [Tile(number, colour, scarabs) for number in group.numbers("numbers", 1, MAX_NUMBER)]


def _check_sizes(table: Table, placed: list[tuple[Tile, Table]]) -> None:
    if len(placed) > MAX_TILES:
        cause = phrase("A set has at most {most} tiles, not {found}.", most=MAX_TILES, found=len(placed))
        raise table.fault("tiles", cause)
    for colour, row in Counter(SLOTS).items():
        groups = [group for tile, group in placed if tile.colour == colour]
        if len(groups) < row:
            error = too_few_tiles(colour, len(groups))
            where, key = (groups[0], "numbers") if groups else (table, "tiles")
            raise where.fault(key, error.reason, code=error.code)


def _check_odds(table: Table, tile_set: TileSet, placed: list[tuple[Tile, Table]]) -> None:
    counts = odds(tile_set.dice, operations=tile_set.operations)
    for tile, group in placed:
        if tile.number not in counts:
            cause = phrase(
                "The tile {number} can never be made with the dice {dice} and {signs}.",
                number=tile.number,
                dice=", ".join(map(str, tile_set.dice)),
                signs=in_school_signs(tile_set.operations),
            )
            line = group.line_of("numbers", rf"\b{tile.number}\b")
            raise group.fault("numbers", cause, line=line, code="unmakeable-tile")
    # A game rolls until some tile can be made, so even the hardest pyramid needs one that often can.
    easiest_of_hardest = max(
        sorted(counts[tile.number] for tile in tile_set.tiles if tile.colour == colour)[row - 1]
        for colour, row in Counter(SLOTS).items()
    )
    if easiest_of_hardest * _LONGEST_WAIT < prod(tile_set.dice):
        cause = phrase(
            "These numbers are too rare: a pyramid might wait over {most} rolls for a tile.",
            most=_LONGEST_WAIT,
        )
        raise table.fault("tiles", cause, code="too-rare")
