"""Practice for Pharaoh Code that deals more of the kinds of sum that its player misses."""

import random
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from nolipan.i18n.phrases import Phrase, phrase
from nolipan.learning.profiles import Note
from nolipan.pharaoh import tiles
from nolipan.pharaoh.deal import Deal
from nolipan.pharaoh.dice import roll
from nolipan.pharaoh.operations import in_school_signs
from nolipan.pharaoh.pyramid import Pyramid
from nolipan.pharaoh.shapes import operations_in
from nolipan.pharaoh.solver import Way, ways

Skill = Literal["times", "division", "brackets", "three-dice"]
KINDS: dict[Skill, Phrase] = {
    "times": phrase("Times tables"),
    "division": phrase("Division"),
    "brackets": phrase("Brackets"),
    "three-dice": phrase("Three dice"),
}
ADVICE: dict[Skill, Phrase] = {
    "times": phrase("Multiply two of the dice, as in 7×8."),
    "division": phrase("It takes a division, as in 12÷4+7."),
    "brackets": phrase("It takes brackets, as in (5−2)×11."),
    "three-dice": phrase("It takes all three dice, as in 3×8+5."),
}
SECONDS = 45
FIRST_SCORE = 0.5
ANSWERS_REMEMBERED = 1000  # older ones have no weight left in any score

_MOST_OPEN_TILES = 3
_MEMORY = 0.75  # how much of a score is left after one more answer
_LEAST_WEIGHT = 0.15  # so that a kind that is known still comes up


def kind_of(found: Sequence[Way]) -> Skill | None:
    """What a number cannot be made without, given all its ways. None if a plain sum of two will do."""
    texts = list(map(str, found))
    if all("(" in text for text in texts):
        return "brackets"
    if all("÷" in text for text in texts):
        return "division"
    if all(len(dice_in(text)) == 3 for text in texts):
        return "three-dice"
    return "times" if all("×" in text for text in texts) and "1" not in dice_in(texts[0]) else None


def dice_in(way: str) -> list[str]:
    return re.findall(r"\d+", way)


@lru_cache(maxsize=256)
def deal(kind: Skill, seed: int) -> Deal:
    """Every tile that the roll makes needs this kind of sum."""
    source, tile_set = random.Random(f"{kind} {seed}"), tiles.standard()
    while True:
        dice = roll(tile_set.dice, source)
        found, order = ways(dice), source.sample(range(len(tile_set.tiles)), len(tile_set.tiles))
        made = {index: found.get(tile_set.tiles[index].number) for index in order}
        fitting = [index for index, how in made.items() if how and kind_of(how) == kind][:_MOST_OPEN_TILES]
        candidates = fitting + [index for index, how in made.items() if not how]
        slots = []
        for size, colour in enumerate(tiles.ROWS, 1):
            row = [index for index in candidates if tile_set.tiles[index].colour == colour][:size]
            slots += source.sample(row, len(row))
        if fitting and len(slots) == len(tiles.SLOTS):
            return Deal(tile_set, Pyramid(tuple(slots), ()), dice)


def hints(dealt: Deal, slot: int) -> list[Phrase]:
    """Which tile, which dice, which operations, and the answer."""
    way, number = str(dealt.ways[slot][0]), dealt.tiles[slot].number
    dice, signs = ", ".join(sorted(dice_in(way), key=int)), in_school_signs(operations_in(way))
    return [
        phrase("The dice can make {number}.", number=number),
        phrase("Make {number} from {dice}.", number=number, dice=dice),
        phrase(
            "Make {number} from {dice} with {signs}.",
            number=number,
            dice=dice,
            signs=signs + " ( )" * ("(" in way),
        ),
        phrase("One way: {sum} = {number}", sum=way.replace("-", "−"), number=number),
    ]


def score_after(answer: Note, score: float) -> float:
    return _MEMORY * score + (1 - _MEMORY) * (answer.outcome == "right")


def history(notes: Iterable[Note], kind: Skill) -> list[tuple[float, float]]:
    """After each answer of this kind, its time and a score from 0 to 1 in which recent answers count most."""
    score, points = FIRST_SCORE, []
    for note in notes:
        if note.detail == kind:
            score = score_after(note, score)
            points.append((note.at, score))
    return points


def next_kind(notes: Sequence[Note], source: random.Random) -> Skill:
    scores = [points[-1][1] if (points := history(notes, kind)) else FIRST_SCORE for kind in KINDS]
    return source.choices(list(KINDS), [_LEAST_WEIGHT + 1 - score for score in scores])[0]
