"""Dice: rolling them, and checking the ones that a caller names."""

import random
from collections.abc import Iterable

from nolipan.errors import NolipanError
from nolipan.phrases import phrase

Dice = tuple[int, ...]

MIN_DICE, MAX_DICE = 2, 4
MAX_FACES = 20


class DiceError(NolipanError):
    """These are not dice that the game can use."""


def checked(dice: Iterable[int]) -> Dice:
    """The dice as a tuple. They may be a roll, or the number of faces on each die."""
    dice = tuple(dice)
    if not MIN_DICE <= len(dice) <= MAX_DICE:
        raise DiceError(
            "dice-count",
            phrase(
                "Give {least} to {most} dice, not {found}.", least=MIN_DICE, most=MAX_DICE, found=len(dice)
            ),
        )
    for die in dice:
        if die not in range(1, MAX_FACES + 1):
            raise DiceError(
                "die-value",
                phrase("A die is a whole number from 1 to {most}, not {found}.", most=MAX_FACES, found=die),
            )
    return tuple(map(int, dice))


def roll(faces: Dice, source: random.Random) -> Dice:
    return tuple(source.randint(1, count) for count in faces)
