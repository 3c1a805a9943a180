"""Names the kind of slip behind a wrong proof, by finding the smallest change that would mend it."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Literal

from nolipan.pharaoh.dice import Dice
from nolipan.pharaoh.expression import Expression, Operation, evaluate, numbers, parse, walk
from nolipan.pharaoh.operations import ALL
from nolipan.pharaoh.symbols import Token
from nolipan.pharaoh.verdict import Code, misused_number

Mistake = Literal[
    "brackets",
    "order",
    "remainder",
    "near-miss",
    "wrong-sign",
    "times-table",
    "other-tile",
    "false-step",
    "die-twice",
    "no-such-die",
    "one-die",
    "divide-by-zero",
    "no-proof",
    "other",
]

_NEAR = 2
_BY_VERDICT: dict[str, Mistake] = {
    "too-few-dice": "one-die",
    "divide-by-zero": "divide-by-zero",
    "no-proof": "no-proof",
}


def diagnose(
    proof: str, verdict: Code | Literal["no-proof"], dice: Dice, target: int, tiles: Collection[int] = ()
) -> Mistake:
    """`verdict` is final and not `correct`. `tiles` are the numbers that were in the pyramid."""
    if verdict in _BY_VERDICT:
        return _BY_VERDICT[verdict]
    steps = parse(proof)
    if verdict == "wrong-dice":
        misused = misused_number(steps, dice)
        return "die-twice" if misused and misused.seen else "no-such-die"
    if any(step.stated not in (None, evaluate(step.expression)) for step in steps[:-1]):
        return "false-step"
    return _wrong_value(steps[-1].expression, target, tiles)


def _wrong_value(written: Expression, target: int, tiles: Collection[int]) -> Mistake:
    value, flat = evaluate(written), list(walk(written))
    has_leading_minus = len(flat) != 2 * len(numbers(written)) - 1
    if not has_leading_minus and _any_makes(_bracketings(flat), target):
        return "brackets"
    if _any_makes(_with_one_change(written, "order"), target):
        return "order"
    if value.denominator > 1 and abs(value - target) < 1:
        return "remainder"
    if abs(value - target) <= _NEAR:
        return "near-miss"
    if _any_makes(_with_one_change(written, "wrong-sign"), target):
        return "wrong-sign"
    if _any_makes(_with_one_change(written, "times-table"), target):
        return "times-table"
    return "other-tile" if value in tiles else "other"


def _any_makes(expressions: Iterable[Expression], target: int) -> bool:
    for expression in expressions:
        with suppress(ZeroDivisionError):
            if evaluate(expression) == target:
                return True
    return False


def _bracketings(flat: list[Token]) -> Iterator[Expression]:
    if len(flat) == 1:
        yield Fraction(flat[0])
    for at in range(1, len(flat), 2):
        for left in _bracketings(flat[:at]):
            for right in _bracketings(flat[at + 1 :]):
                yield Operation(str(flat[at]), left, right)


def _with_one_change(expression: Expression, kind: Mistake) -> Iterator[Expression]:
    if isinstance(expression, Fraction) or expression.left is None:
        return
    sign, left, right = expression.sign, expression.left, expression.right
    if kind == "order":
        yield Operation(sign, right, left)
    elif kind == "wrong-sign":
        yield from (Operation(other, left, right) for other in ALL)
    elif sign == "*":
        for nudge in "+-":
            yield Operation(sign, Operation(nudge, left, Fraction(1)), right)
            yield Operation(sign, left, Operation(nudge, right, Fraction(1)))
    yield from (Operation(sign, changed, right) for changed in _with_one_change(left, kind))
    yield from (Operation(sign, left, changed) for changed in _with_one_change(right, kind))
