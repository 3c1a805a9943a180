"""Every different way to make each number from a roll.

An expression is kept as a sum of terms or a product of factors, flattened and sorted, so that mere
reorderings are the same value. Only the smaller part is ever taken from the larger: any expression with
a positive result can be rearranged that way, so no solution passes through a negative number.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Literal

from nolipan.pharaoh.dice import Dice, checked


@dataclass(frozen=True)
class Way:
    """A die, a sum or a product. `inverse` holds what is subtracted, or divided by."""

    kind: Literal["die", "sum", "product"]
    value: Fraction
    direct: tuple["Way", ...] = ()
    inverse: tuple["Way", ...] = ()

    def __str__(self) -> str:
        # An ASCII minus, because cp949 consoles have × and ÷ but no −.
        if self.kind == "die":
            return str(self.value)
        if self.kind == "sum":
            return "-".join(["+".join(map(str, self.direct)), *map(str, self.inverse)])
        return "÷".join(["×".join(map(_factor, self.direct)), *map(_factor, self.inverse)])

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
        return own + chained + nested + (20 if self.value.denominator > 1 else 0)


def solutions(dice: Iterable[int]) -> dict[int, list[str]]:
    """Each number from 1 up that the dice make, with its distinct expressions, easiest first."""
    return {number: list(map(str, found)) for number, found in ways(checked(dice)).items()}


def ways(dice: Dice) -> dict[int, list[Way]]:
    found: dict[int, list[Way]] = {}
    for way in {way for hand in hands(dice) for way in _using_all(hand)}:
        if way.value.denominator == 1 and way.value > 0:
            found.setdefault(int(way.value), []).append(way)
    return {number: sorted(found[number], key=lambda way: (way.effort, str(way))) for number in sorted(found)}


def hands(dice: Dice) -> set[Dice]:
    """Every choice of two or more of the dice, sorted."""
    return {hand for size in range(2, len(dice) + 1) for hand in combinations(sorted(dice), size)}


def splits(hand: Dice) -> set[tuple[Dice, Dice]]:
    """Every way to share a sorted hand between a left and a right side."""
    indexes = range(len(hand))
    return {
        (tuple(hand[i] for i in left), tuple(hand[i] for i in indexes if i not in left))
        for size in range(1, len(hand))
        for left in combinations(indexes, size)
    }


@lru_cache(maxsize=1024)
def _using_all(hand: Dice) -> frozenset[Way]:
    if len(hand) == 1:
        return frozenset([Way("die", Fraction(hand[0]))])
    return frozenset(
        way
        for left_hand, right_hand in splits(hand)
        for left in _using_all(left_hand)
        for right in _using_all(right_hand)
        for way in _combine(left, right)
    )


def _combine(left: Way, right: Way) -> Iterator[Way]:
    yield _join("sum", left.value + right.value, left, right, inverted=False)
    yield _join("product", left.value * right.value, left, right, inverted=False)
    if left.value >= right.value:
        yield _join("sum", left.value - right.value, left, right, inverted=True)
    if right.value:
        yield _join("product", left.value / right.value, left, right, inverted=True)


def _join(kind: Literal["sum", "product"], value: Fraction, left: Way, right: Way, *, inverted: bool) -> Way:
    (direct, inverse), (more_direct, more_inverse) = (
        (side.direct, side.inverse) if side.kind == kind else ((side,), ()) for side in (left, right)
    )
    if inverted:
        more_direct, more_inverse = more_inverse, more_direct
    return Way(kind, value, _in_order(direct + more_direct), _in_order(inverse + more_inverse))


def _in_order(parts: tuple[Way, ...]) -> tuple[Way, ...]:
    # What must be worked out first is written first.
    return tuple(sorted(parts, key=lambda part: (part.kind == "die", part.value, str(part))))


def _factor(part: Way) -> str:
    return f"({part})" if part.kind == "sum" else str(part)
