"""Every different way to make each number from a roll.

An expression is kept as a sum of terms or a product of factors, flattened and sorted, so that mere
reorderings are the same value. Where adding is allowed, only the smaller part is ever taken from the
larger: any expression with a positive result can be rearranged that way, so it needs no negative number.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Literal

from nolipan.pharaoh.dice import MAX_DICE, MAX_FACES, Dice, checked
from nolipan.pharaoh.operations import ALL, checked_operations

_FROM_ONE_UP = range(1, MAX_FACES**MAX_DICE + 1)


@dataclass(frozen=True)
class Way:
    """One way to make a value: a die, a sum or a product.

    `inverse` holds what is subtracted, or divided by.
    """

    kind: Literal["die", "sum", "product"]
    value: Fraction
    direct: tuple["Way", ...] = ()
    inverse: tuple["Way", ...] = ()
    operations: str = ALL

    def __str__(self) -> str:
        # An ASCII minus, because cp949 consoles have × and ÷ but no −.
        if self.kind == "die":
            return str(self.value)
        sign, join, undo, write = ("+", "+", "-", str) if self.kind == "sum" else ("*", "×", "÷", _factor)
        direct, inverse = list(map(write, self.direct)), list(map(write, self.inverse))
        if sign not in self.operations and len(direct) > 1:
            # With no plus, a+c-b is written a-(b-c); and likewise with no times.
            direct, inverse[0] = direct[:1], f"({undo.join([inverse[0], *direct[1:]])})"
        return undo.join([join.join(direct), *inverse])

    @property
    def effort(self) -> float:
        """How hard this is to see, in units of one small addition."""
        if self.kind == "die":
            return 0
        inner = (*self.direct, *self.inverse)
        if self.kind == "sum":
            own = len(self.direct) - 1 + 1.2 * len(self.inverse) + (0.5 if self.value > 20 else 0)
        else:
            beyond_times_tables = max(part.value for part in self.direct) > 10
            own = 1.4 * (len(self.direct) - 1) + 2.2 * len(self.inverse) + (0.8 if beyond_times_tables else 0)
        chained = 0.8 * (len(inner) - 2)
        nested = sum(
            part.effort + (1.8 if part.kind == "sum" else 1.2) for part in inner if part.kind != "die"
        )
        return own + chained + nested + (20 if self.value.denominator > 1 or self.value < 0 else 0)


def solutions(dice: Iterable[int], *, operations: str = ALL) -> dict[int, list[str]]:
    """Return each number from 1 up that a roll makes, with its distinct expressions, easiest first.

    Raises `DiceError` for wrong dice, and `NolipanError` for wrong operations.
    """
    made = ways(checked(dice), checked_operations(operations))
    return {number: list(map(str, found)) for number, found in made.items()}


def ways(dice: Dice, operations: str = ALL, wanted: Container[int] = _FROM_ONE_UP) -> dict[int, list[Way]]:
    """Return the ways to make each of the `wanted` numbers, easiest first. Wanting fewer makes it quicker."""
    found: dict[int, set[Way]] = {}
    for hand in hands(dice):
        for sign, value, left, right in _last_steps(hand, operations):
            if value.denominator == 1 and value.numerator in wanted:
                found.setdefault(value.numerator, set()).add(_join(sign, value, left, right))
    return {number: sorted(found[number], key=lambda way: (way.effort, str(way))) for number in sorted(found)}


def hands(dice: Dice) -> set[Dice]:
    """Return every choice of two or more of the dice, sorted."""
    return {hand for size in range(2, len(dice) + 1) for hand in combinations(sorted(dice), size)}


def splits(hand: Dice) -> set[tuple[Dice, Dice]]:
    """Return every way to share a sorted hand between a left and a right side."""
    indexes = range(len(hand))
    return {
        (tuple(hand[i] for i in left), tuple(hand[i] for i in indexes if i not in left))
        for size in range(1, len(hand))
        for left in combinations(indexes, size)
    }


def _results(left: Fraction, right: Fraction, operations: str) -> Iterator[tuple[str, Fraction]]:
    """Yield what each operation makes of two values, in this order."""
    if "+" in operations:
        yield "+", left + right
    if "-" in operations and (left >= right or "+" not in operations):
        yield "-", left - right
    if "*" in operations:
        yield "*", left * right
    if "/" in operations and right:
        yield "/", left / right


@lru_cache(maxsize=512)
def _using_all(hand: Dice, operations: str) -> frozenset[Way]:
    if len(hand) == 1:
        return frozenset([Way("die", Fraction(hand[0]), operations=operations)])
    return frozenset(_join(*step) for step in _last_steps(hand, operations))


def _last_steps(hand: Dice, operations: str) -> Iterator[tuple[str, Fraction, Way, Way]]:
    return (
        (sign, value, left, right)
        for left_hand, right_hand in splits(hand)
        for left in _using_all(left_hand, operations)
        for right in _using_all(right_hand, operations)
        for sign, value in _results(left.value, right.value, operations)
    )


def _join(sign: str, value: Fraction, left: Way, right: Way) -> Way:
    kind: Literal["sum", "product"] = "sum" if sign in "+-" else "product"
    (direct, inverse), (more_direct, more_inverse) = (
        (side.direct, side.inverse) if side.kind == kind else ((side,), ()) for side in (left, right)
    )
    if sign in "-/":
        more_direct, more_inverse = more_inverse, more_direct
    return Way(
        kind, value, _in_order(direct + more_direct), _in_order(inverse + more_inverse), left.operations
    )


def _in_order(parts: tuple[Way, ...]) -> tuple[Way, ...]:
    # What must be worked out first is written first.
    return tuple(sorted(parts, key=lambda part: (part.kind == "die", part.value, str(part))))


def _factor(part: Way) -> str:
    return f"({part})" if part.kind == "sum" else str(part)
