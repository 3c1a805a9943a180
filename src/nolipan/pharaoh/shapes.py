"""Puts a readable proof into standard forms, for showing it and for comparing it with others."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from nolipan.pharaoh.expression import Expression, Operation, evaluate, parse, walk
from nolipan.pharaoh.operations import ALL, SCHOOL_SIGNS
from nolipan.pharaoh.symbols import STEP_BREAK, Token, tokens

_INVERSES = {"+": "-", "*": "/"}

_REMEMBERED = 4096  # each view of a closed round asks about all of its proofs


@lru_cache(maxsize=_REMEMBERED)
def tidy(proof: str) -> str:
    """Return the proof in school signs, without its spaces or a result stated for a single step."""
    written = tokens(proof)
    if "=" in _signs(written) and len(parse(proof)) == 1:
        at = written.index("=", written[0] == "=") if written.count("=") > 1 else written.index("=")
        sides = written[:at], written[at + 1 :]
        written = max(sides, key=lambda side: sum(isinstance(token, Fraction) for token in side))
    text = ""
    for token in written:
        if isinstance(token, str):
            text += ", " if token == STEP_BREAK else SCHOOL_SIGNS.get(token, token)
        else:
            number = token.numerator if token.denominator == 1 else float(token)
            text += f", {number}" if text[-1:].isdigit() else str(number)
    return text.strip(", =")


def operations_in(proof: str) -> str:
    """Return the operations that a proof uses."""
    used = _signs(token for step in parse(proof) for token in walk(step.expression))
    return "".join(sign for sign in ALL if sign in used)


def _signs(written: Iterable[Token]) -> set[str]:
    return {token for token in written if isinstance(token, str)}


@lru_cache(maxsize=_REMEMBERED)
def shape(proof: str) -> str:
    """Return a key that is equal for right proofs which differ only in order, brackets or use of steps."""
    earlier: list[tuple[Fraction, Expression]] = []
    for step in parse(proof):
        whole = _inlined(step.expression, earlier)
        earlier.insert(0, (evaluate(whole), whole))
    return _sorted_text(earlier[0][1])


def _inlined(expression: Expression, earlier: list[tuple[Fraction, Expression]]) -> Expression:
    if isinstance(expression, Operation):
        left = None if expression.left is None else _inlined(expression.left, earlier)
        return Operation(expression.sign, left, _inlined(expression.right, earlier))
    found = next((index for index, (value, _) in enumerate(earlier) if value == expression), None)
    return expression if found is None else earlier.pop(found)[1]


def _sorted_text(expression: Expression) -> str:
    if isinstance(expression, Fraction):
        return str(expression)
    direct = "+" if expression.sign in "+-" else "*"
    return f"({''.join(sorted(_parts(expression, direct, inverted=False)))})"


def _parts(expression: Expression | None, direct: str, *, inverted: bool) -> list[str]:
    if expression is None:
        return []
    if isinstance(expression, Fraction) or expression.sign not in (direct, _INVERSES[direct]):
        return [(_INVERSES[direct] if inverted else direct) + _sorted_text(expression)]
    flipped = inverted != (expression.sign != direct)
    return _parts(expression.left, direct, inverted=inverted) + _parts(
        expression.right, direct, inverted=flipped
    )
