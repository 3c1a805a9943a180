"""How often each number can be made."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import product

from nolipan.pharaoh.dice import Dice, checked
from nolipan.pharaoh.solver import hands, splits


def odds(faces: Iterable[int] = (8, 10, 12)) -> dict[int, int]:
    """For dice with these numbers of faces: each number from 1 up, and how many rolls can make it."""
    rolls = product(*(range(1, count + 1) for count in checked(faces)))
    counts: Counter[int] = Counter()
    for dice, times in Counter(tuple(sorted(dice)) for dice in rolls).items():
        counts.update(dict.fromkeys(makeable(dice), times))
    return dict(sorted(counts.items()))


def makeable(dice: Dice) -> set[int]:
    """The numbers that a roll makes, without the cost of writing out how."""
    return {int(value) for hand in hands(dice) for value in _values(hand) if value and value.denominator == 1}


@lru_cache(maxsize=2048)
def _values(hand: Dice) -> frozenset[Fraction]:
    if len(hand) == 1:
        return frozenset([Fraction(hand[0])])
    found: set[Fraction] = set()
    for left_hand, right_hand in splits(hand):
        for left, right in product(_values(left_hand), _values(right_hand)):
            found.update((left + right, abs(left - right), left * right))
            if right:
                found.add(left / right)
    return frozenset(found)
