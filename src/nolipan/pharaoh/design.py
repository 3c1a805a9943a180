"""Makes a tile set from the odds, as the game's makers did: the rarer a number, the more it pays."""

from collections import Counter
from functools import cache
from itertools import accumulate, cycle, islice, pairwise
from math import prod

from nolipan.pharaoh import tiles
from nolipan.pharaoh.chances import odds
from nolipan.pharaoh.operations import ALL
from nolipan.pharaoh.tiles import ROWS, Tile, TileSet

LOWEST_NUMBER = 3
RAREST_SHARE = 0.03


@cache
def narrowed(operations: str) -> TileSet:
    """The standard set, or for fewer operations one with the same dice, colours and scarabs."""
    standard = tiles.standard()
    if operations == ALL:
        return standard
    counts = odds(standard.dice, operations=operations)
    fair = [n for n in counts if n >= LOWEST_NUMBER and counts[n] >= RAREST_SHARE * prod(standard.dice)]
    ranking = sorted(fair, key=lambda number: -counts[number])[: len(standard.tiles)]
    sizes = Counter(tile.colour for tile in standard.tiles)
    made: list[Tile] = []
    for colour, numbers in zip(ROWS[::-1], _cut(ranking, [sizes[c] for c in ROWS[::-1]]), strict=True):
        pay = sorted(tile.scarabs for tile in standard.tiles if tile.colour == colour)
        group = [Tile(n, colour, pay[rank * len(pay) // len(numbers)]) for rank, n in enumerate(numbers)]
        made += islice(cycle(group), sizes[colour])
    return TileSet(f"{standard.name} {operations}", standard.dice, tuple(made), operations)


def _cut(ranking: list[int], sizes: list[int]) -> list[list[int]]:
    """Shares the numbers out in proportion to the sizes, leaving none of the parts empty."""
    ends = [
        min(round(len(ranking) * upto / sum(sizes)), len(ranking) - (len(sizes) - part))
        for part, upto in enumerate(accumulate(sizes), 1)
    ]
    return [ranking[start:end] for start, end in pairwise([0, *ends])]
