"""Makes a tile set from the odds, as the game's makers did: the rarer a number, the more it pays."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, cycle, islice, pairwise
from math import prod

from nolipan.i18n.phrases import phrase
from nolipan.pharaoh import tiles
from nolipan.pharaoh.chances import odds
from nolipan.pharaoh.dice import checked_faces
from nolipan.pharaoh.operations import ALL, checked_operations
from nolipan.pharaoh.tile import COLOUR_NAMES, MAX_NUMBER, MAX_TILES, SLOTS, Tile
from nolipan.pharaoh.tiles import TileSet, TileSetError, tile_set_from_data, too_few_tiles

LOWEST_NUMBER = 3
SIZES = (22, 13, 9, 4)  # from yellow to black, as published
RAREST_SHARE = 0.03
_ROW_SIZES = tuple(SLOTS.count(colour) for colour in COLOUR_NAMES)


def design(
    dice: Iterable[int] = (8, 10, 12),
    *,
    operations: str = ALL,
    lowest: int = LOWEST_NUMBER,
    highest: int = MAX_NUMBER,
    sizes: Sequence[int] | None = None,
    name: str = "mine",
) -> TileSet:
    """Return a tile set of the commonest numbers in a range, cut into yellow, blue, red and black by `sizes`.

    With too few numbers, the usual sizes shrink; sizes that were given are filled by repeating numbers.
    Raises `TileSetError` for a range or sizes that make no playable set, and `DiceError` for wrong dice.
    """
    dice, operations = checked_faces(dice), checked_operations(operations)
    if not 1 <= lowest <= highest <= MAX_NUMBER:
        raise TileSetError(
            "bad-range", phrase("A range runs upwards, from 1 to at most {most}.", most=MAX_NUMBER)
        )
    if sizes is not None:
        _check_sizes(sizes)
    counts = odds(dice, operations=operations)
    numbers = [number for number in counts if lowest <= number <= highest]
    if len(numbers) < len(SIZES):
        reason = phrase(
            "Four colours need four numbers, and these dice make {found} in this range.", found=len(numbers)
        )
        raise TileSetError("too-few-numbers", reason)
    if sizes is None:
        parts = _cut(numbers[: sum(SIZES)], SIZES)
        sizes = [max(len(part), row) for part, row in zip(parts, _ROW_SIZES, strict=True)]
    made = sorted(_ranked_tiles(numbers, counts, sizes), key=lambda tile: (tile.scarabs, tile.number))
    groups = [{"colour": tile.colour, "scarabs": tile.scarabs, "numbers": [tile.number]} for tile in made]
    return tile_set_from_data({"name": name, "dice": list(dice), "operations": operations, "tiles": groups})


@cache
def narrowed(operations: str) -> TileSet:
    """Return the standard set, or for fewer operations a set with the same dice, colours and scarabs."""
    standard = tiles.standard()
    if operations == ALL:
        return standard
    counts = odds(standard.dice, operations=operations)
    fair = [n for n in counts if n >= LOWEST_NUMBER and counts[n] >= RAREST_SHARE * prod(standard.dice)]
    made = tuple(_ranked_tiles(fair, counts, SIZES))
    return replace(standard, name=f"{standard.name} {operations}", tiles=made, operations=operations)


def _ranked_tiles(numbers: list[int], counts: Mapping[int, int], sizes: Sequence[int]) -> list[Tile]:
    """Make tiles of the commonest numbers. In each colour the rarest pay more, as in the standard set."""
    ranking = sorted(numbers, key=lambda number: -counts[number])[: sum(sizes)]
    made: list[Tile] = []
    for colour, size, part in zip(COLOUR_NAMES, sizes, _cut(ranking, sizes), strict=True):
        pay = sorted(tile.scarabs for tile in tiles.standard().tiles if tile.colour == colour)
        made += islice(
            cycle(Tile(n, colour, pay[at * len(pay) // len(part)]) for at, n in enumerate(part)), size
        )
    return made


def _cut(ranking: list[int], sizes: Sequence[int]) -> list[list[int]]:
    """Shares the numbers out in proportion to the sizes, leaving none of the parts empty."""
    ends = [0]
    for part, upto in enumerate(accumulate(sizes), 1):
        fair = max(round(len(ranking) * upto / sum(sizes)), ends[-1] + 1)
        ends.append(min(fair, len(ranking) - (len(sizes) - part)))
    return [ranking[start:end] for start, end in pairwise(ends)]


def _check_sizes(sizes: Sequence[int]) -> None:
    if len(sizes) != len(SIZES) or sum(sizes) > MAX_TILES:
        reason = phrase("Give four sizes, from yellow to black, that come to at most {most}.", most=MAX_TILES)
        raise TileSetError("bad-sizes", reason)
    for colour, size, row in zip(COLOUR_NAMES, sizes, _ROW_SIZES, strict=True):
        if size < row:
            raise too_few_tiles(colour, size)
