"""Reads a text file the same however it was saved."""

import codecs
import re
import unicodedata
from contextlib import suppress
from typing import Literal

from nolipan.errors import NolipanError
from nolipan.phrases import phrase

MAX_MARKS = 30  # on one letter, as in Unicode's stream-safe text

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad\x1a"))
# Controls that are not spaces, and halves of surrogate pairs.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1b\ud800-\udfff]")
_FAMILIAR = re.compile("[\t\n\r -ſ가-힣\u1100-\u11ff]")
# Western text has accents, but not four in a row, nor a sign or a capital straight after a small letter.
_GARBLED = re.compile(r"[^\x00-\x7f\s]{4}")
_MISPLACED = re.compile(r"(?<=[a-z])[^\x00-\x7fß-ÿšžœ\s’”–—…]")


def decode(content: bytes | str) -> str:
    """The text of a file, in composed form and with `\\n` line ends."""
    text = content if isinstance(content, str) else _guess(content)
    text = text.translate(_INVISIBLE).replace("\r\n", "\n").replace("\r", "\n")
    if _NOT_TEXT.search(text):
        raise NolipanError("not-text", phrase("This is not a text file."))
    return normalized("NFC", text)


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """A normal form, less any endless pile of accents: sorting one takes the square of its length."""
    if len(text) > MAX_MARKS and (marks := "".join(filter(_is_mark, set(text)))):
        text = re.sub(f"([{marks}]{{{MAX_MARKS}}})[{marks}]+", r"\1", text)
    return unicodedata.normalize(form, text)


def _is_mark(char: str) -> bool:
    return unicodedata.combining(unicodedata.normalize("NFKD", char)[0]) > 0


def _guess(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return _first(_readings(content, encoding))
    if b"\0" in content:
        wide = _readings(content, "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
        likely = [text for text in wide if 2 * _familiarity(text) > len(text)]
        return _first(sorted(likely, key=_familiarity, reverse=True))
    if unicode := _readings(content, "utf-8"):
        return unicode[0]
    korean = [text for text in _readings(content, "cp949") if _is_everyday_korean(text)]
    western = [text for text in _readings(content, "cp1252", "mac-roman") if not _GARBLED.search(text)]
    return _first(korean or sorted(western, key=lambda text: len(_MISPLACED.findall(text))))


def _readings(content: bytes, *encodings: str) -> list[str]:
    readings = []
    for encoding in encodings:
        with suppress(UnicodeDecodeError):
            readings.append(content.decode(encoding))
    return readings


def _first(readings: list[str]) -> str:
    if not readings:
        raise NolipanError(
            "not-text", phrase("This is not a text file, or its encoding is unknown. Save it as UTF-8.")
        )
    return readings[0]


def _familiarity(text: str) -> int:
    return len(_FAMILIAR.findall(text))


def _is_everyday_korean(text: str) -> bool:
    """False for Western text misread as cp949, where `Åsa` or `Conceição` gains a rare character."""
    runs = re.findall(r"(?<![A-Za-z])[^\x00-\x7f](?![a-z])|[^\x00-\x7f]{2,}", text)
    return any(min(char.encode("cp949")) >= 0xA1 for run in runs for char in run)
