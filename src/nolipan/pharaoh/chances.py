"""How often each number can be made."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import product

from nolipan.pharaoh.dice import Dice, checked
from nolipan.pharaoh.operations import ALL, checked_operations
from nolipan.pharaoh.solver import hands, results, splits


def odds(faces: Iterable[int] = (8, 10, 12), *, operations: str = ALL) -> dict[int, int]:
    """For dice with these numbers of faces: each number from 1 up, and how many rolls can make it."""
    rolls = product(*(range(1, count + 1) for count in checked(faces)))
    operations = checked_operations(operations)
    counts: Counter[int] = Counter()
    for dice, times in Counter(tuple(sorted(dice)) for dice in rolls).items():
        counts.update(dict.fromkeys(makeable(dice, operations), times))
    return dict(sorted(counts.items()))


def makeable(dice: Dice, operations: str = ALL) -> set[int]:
    """The numbers that a roll makes, without the cost of writing out how."""
    values = (value for hand in hands(dice) for value in _values(hand, operations))
    return {value.numerator for value in values if value.denominator == 1 and value.numerator > 0}


@lru_cache(maxsize=2048)
def _values(hand: Dice, operations: str) -> frozenset[Fraction]:
    if len(hand) == 1:
        return frozenset([Fraction(hand[0])])
    return frozenset(
        value
        for left_hand, right_hand in splits(hand)
        for left, right in product(_values(left_hand, operations), _values(right_hand, operations))
        for _, value in results(left, right, operations)
    )
