"""Splits a typed proof into numbers and signs, however a keyboard spells them."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import Phrase, excerpt, phrase

Token = Fraction | str

MAX_LENGTH = 200
STEP_BREAK = ","
BRACKETS = {"(": ")", "[": "]", "{": "}"}

# Not NFKC, which would read 5² as 52. The Hangul letters are what Korean keypads offer for − and ·.
_SPELLINGS = {
    "+": "+＋﹢➕",
    "-": "-−－﹣‐‑‒–—―➖ㅡー",
    "*": "*＊﹡×xXｘＸхХ✕✖╳⨉⨯∗·⋅∙•・･ㆍ",
    "/": "/／÷:：∶∕⁄➗",
    "=": "=＝﹦🟰",
    "(": "(（﹙",
    ")": ")）﹚",
    "[": "[［〔【",
    "]": "]］〕】",
    "{": "{｛",
    "}": "}｝",
    ".": ".．。",
    STEP_BREAK: ",，、;；→⇒\n\r",
}
_PLAIN = {spelling: sign for sign, spellings in _SPELLINGS.items() for spelling in spellings}
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|\S")


class UnreadableError(NolipanError):
    """The text cannot be read as a proof."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__("unreadable", reason)


def tokens(text: str) -> list[Token]:
    """Return a proof's numbers and its signs in ASCII. Raises `UnreadableError`."""
    if len(text) > MAX_LENGTH:
        raise UnreadableError(phrase("A proof is at most {most} characters long.", most=MAX_LENGTH))
    plain = "".join(map(_plain, text.replace("->", "→").replace("=>", "→")))
    # A full stop after a step is punctuation.
    plain = re.sub(r"\.(?=\s|,|$)", STEP_BREAK, plain)
    return [_number(token) if token[0].isdigit() else token for token in _TOKEN.findall(plain)]


@lru_cache(maxsize=256)
def _number(digits: str) -> Fraction:
    return Fraction(digits)  # reading one is slow, and proofs use the same few


def _plain(char: str) -> str:
    if char in _PLAIN:
        return _PLAIN[char]
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    if char.isspace():
        return " "
    if char in _EMOJI_MARKS or unicodedata.category(char) == "Cf":
        return ""
    raise UnreadableError(
        phrase("“{sign}” cannot be used. Use the dice, + − × ÷ and brackets.", sign=excerpt(char))
    )
