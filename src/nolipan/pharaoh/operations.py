"""The operations that a game allows, as a string of their ASCII signs in a fixed order."""

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.pharaoh.symbols import UnreadableError, tokens

ALL = "+-*/"
SCHOOL_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def checked_operations(text: str) -> str:
    """Return the operations in their usual form, from signs in any order and spelling.

    Raises `NolipanError`.
    """
    try:
        signs = set(tokens(text)) - {","}
    except UnreadableError:
        signs = set()
    if not signs or not signs <= set(ALL):
        raise NolipanError("bad-operations", phrase("Choose at least one operation from + − × ÷."))
    return "".join(sign for sign in ALL if sign in signs)


def in_school_signs(operations: str) -> str:
    """Return the operations as a child writes them: + − × ÷."""
    return " ".join(SCHOOL_SIGNS[sign] for sign in operations)
