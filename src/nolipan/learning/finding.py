"""Find them all: every tile that one roll makes, or every distinct way to make one number."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from nolipan.learning.profiles import Note
from nolipan.pharaoh import tiles
from nolipan.pharaoh.deal import Deal
from nolipan.pharaoh.dice import roll
from nolipan.pharaoh.pyramid import Pyramid
from nolipan.pharaoh.shapes import shape

Quarry = Literal["tiles", "ways"]

_TILES, _WAYS = range(4, 7), range(3, 6)


@dataclass(frozen=True)
class Hunt:
    """`slot` is the tile whose ways are wanted, or None if the tiles are."""

    deal: Deal
    slot: int | None = None

    @property
    def wanted(self) -> dict[str, tuple[int, str]]:
        """Each thing to find, by its name: its tile, and a sum for it."""
        if self.slot is None:
            return {str(slot): (slot, str(ways[0])) for slot, ways in self.deal.ways.items()}
        return {shape(str(way)): (self.slot, str(way)) for way in reversed(self.deal.ways[self.slot])}

    def name_of(self, slot: int, right_proof: str) -> str:
        return str(slot) if self.slot is None else shape(right_proof)

    def found(self, notes: Sequence[Note]) -> dict[str, str]:
        """The names of those found so far, each with the learner's own sum."""
        wanted = self.wanted
        return {note.step: note.detail for note in notes if note.outcome == "right" and note.step in wanted}


@lru_cache(maxsize=256)
def hunt(quarry: Quarry, seed: str) -> Hunt:
    source, tile_set = random.Random(f"{quarry} {seed}"), tiles.standard()
    while True:
        deal = Deal(tile_set, Pyramid.deal(tile_set, source), roll(tile_set.dice, source))
        if quarry == "tiles":
            if len(deal.ways) in _TILES:
                return Hunt(deal)
        elif 1 not in deal.dice:  # which would make ways that differ only by ×1 and ÷1
            for slot in deal.ways:
                if len(Hunt(deal, slot).wanted) in _WAYS:
                    return Hunt(deal, slot)
