"""Reads a text file the same however it was saved."""

import codecs
import unicodedata

from nolipan.errors import NolipanError
from nolipan.phrases import phrase

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


def decode(content: bytes | str) -> str:
    """The text of a file, in composed form and with `\\n` line ends."""
    text = content if isinstance(content, str) else _guess(content)
    text = text.translate(_INVISIBLE).replace("\r\n", "\n").replace("\r", "\n")
    if any(char < " " and not char.isspace() for char in text):
        raise _not_text()
    return unicodedata.normalize("NFC", text)


def _guess(content: bytes) -> str:
    for encoding in _candidates(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding != "cp949" or _is_everyday_korean(text):
            return text
    raise _not_text()


def _candidates(content: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return [encoding]
    if b"\0" in content:
        return ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    return ["utf-8", "cp949", "cp1252"]


def _is_everyday_korean(text: str) -> bool:
    """False for Western text misread as cp949, where `Åsa` turns into a syllable that nobody uses."""
    pairs = [char.encode("cp949") for char in text if not char.isascii()]
    return any(min(pair) >= 0xA1 for pair in pairs)


def _not_text() -> NolipanError:
    return NolipanError("not-text", phrase("This is not a text file."))
