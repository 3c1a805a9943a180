"""Checks the names that people type.

Invisible characters are removed, since with them a name could look empty or just like another.
"""

import re
import unicodedata

from nolipan.files.textfile import normalized
from nolipan.i18n.phrases import phrase
from nolipan.runtime.errors import RefusedError

MAX_NAME_LENGTH = 40
_LONGEST_CLEANED = 50 * MAX_NAME_LENGTH

# Unicode counts these as letters or symbols, but they are blank.
_FILLERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]+")
# These shape their neighbours: in emoji, flags, and Persian or Indic words.
_SHAPING = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
_IGNORABLE = re.compile("[\u034f\u17b4\u17b5\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")


def checked_name(text: str) -> str:
    """Return the name as typed, without invisible characters or the spaces around it. It may be empty."""
    # Cleaning looks at every character, so a text far too long to be a name is refused without it.
    name = text if len(text) > _LONGEST_CLEANED else visible(text).strip()
    if len(name) > MAX_NAME_LENGTH:
        raise RefusedError("name-too-long", phrase("A name is at most {most} letters.", most=MAX_NAME_LENGTH))
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") for char in name):
        raise RefusedError("bad-name", phrase("A name is one line of ordinary text."))
    return name


def visible(text: str) -> str:
    """Return the text in NFC without its invisible characters, or an empty text if nothing would be seen."""
    kept = "".join(char for char in _FILLERS.sub(" ", text) if _SHAPING.match(char) or not _is_unseen(char))
    kept = normalized("NFC", kept)
    return kept if any(unicodedata.category(char)[0] not in "MZ" for char in bare(kept)) else ""


def bare(text: str) -> str:
    """Return the text without the characters that shape their neighbours, for comparing names."""
    return _SHAPING.sub("", text)


def _is_unseen(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or bool(_IGNORABLE.match(char))
