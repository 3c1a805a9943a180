"""Counts how often each number can be made from a set of dice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from math import gcd

from nolipan.pharaoh.dice import Dice, checked_faces
from nolipan.pharaoh.operations import ALL, checked_operations
from nolipan.pharaoh.solver import hands, splits

_Ratio = tuple[int, int]  # as exact as a Fraction, and ten times as quick
_ROLLS_A_REPORT = 400
_SETS_OF_DICE_KEPT = 16
_counted: dict[tuple[Dice, str], Mapping[int, int]] = {}


def odds(faces: Iterable[int] = (8, 10, 12), *, operations: str = ALL) -> dict[int, int]:
    """Return each number from 1 up that dice with these `faces` can make, and how many rolls make it.

    Raises `DiceError` for wrong dice, and `NolipanError` for wrong operations.
    """
    *_, (_, counts) = counting(faces, operations)
    return dict(sorted(counts.items()))


def counting(faces: Iterable[int], operations: str) -> Iterator[tuple[float, Mapping[int, int]]]:
    """Count the odds, yielding the share that is done and the counts so far.

    The result is cached for `odds`.
    """
    key = tuple(sorted(checked_faces(faces))), checked_operations(operations)
    if (known := _counted.get(key)) is None:
        rolls = Counter(map(tuple, map(sorted, product(*(range(1, count + 1) for count in key[0])))))
        known = counts = Counter[int]()
        for done, (dice, times) in enumerate(rolls.items(), 1):
            for number in makeable(dice, key[1]):
                counts[number] += times
            if done % _ROLLS_A_REPORT == 0 and done < len(rolls):
                yield done / len(rolls), counts
        if len(_counted) >= _SETS_OF_DICE_KEPT:
            _counted.clear()
        _counted[key] = counts
    yield 1, known


def makeable(dice: Dice, operations: str = ALL) -> set[int]:
    """Return the numbers that a roll makes, without the cost of writing out how."""
    return set().union(*(_whole_values(hand, operations) for hand in hands(dice)))


@lru_cache(maxsize=4096)
def _whole_values(hand: Dice, operations: str) -> tuple[int, ...]:
    return tuple({top // low for top, low in _ratios(hand, operations) if top % low == 0 and top * low > 0})


@lru_cache(maxsize=2048)
def _values(hand: Dice, operations: str) -> tuple[_Ratio, ...]:
    """Return the values that the whole hand makes, in lowest terms and with the sign on the numerator."""
    if len(hand) == 1:
        return ((hand[0], 1),)
    scaled = ((top, low, gcd(top, low) * (1 if low > 0 else -1)) for top, low in _ratios(hand, operations))
    return tuple({(top // common, low // common) for top, low, common in scaled})


def _ratios(hand: Dice, operations: str) -> list[_Ratio]:
    """Return the unreduced values that the whole hand makes.

    If adding is allowed, negative ones are not needed.
    """
    made: list[_Ratio] = []
    for left, right in splits(hand):
        pairs = list(product(_values(left, operations), _values(right, operations)))
        if "+" in operations and left <= right:
            made += [(a * d + c * b, b * d) for (a, b), (c, d) in pairs]
        if "*" in operations and left <= right:
            made += [(a * c, b * d) for (a, b), (c, d) in pairs]
        if "-" in operations and "+" not in operations:
            made += [(a * d - c * b, b * d) for (a, b), (c, d) in pairs]
        elif "-" in operations and left <= right:
            made += [(abs(a * d - c * b), b * d) for (a, b), (c, d) in pairs]
        if "/" in operations:
            made += [(a * d, b * c) for (a, b), (c, d) in pairs if c]
    return made
