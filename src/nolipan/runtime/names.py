"""Characters that draw nothing, with which a name could look empty or just like another."""

import re
import unicodedata

from nolipan.files.textfile import normalized

# Unicode counts these as letters or symbols, but they are blank.
_FILLERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]+")
# These shape their neighbours: in emoji, flags, and Persian or Indic words.
_SHAPING = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
_IGNORABLE = re.compile("[\u034f\u17b4\u17b5\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")


def visible(text: str) -> str:
    """The text, composed, without what has no effect on its look. Empty if nothing of it would be seen."""
    kept = "".join(char for char in _FILLERS.sub(" ", text) if _SHAPING.match(char) or not _is_unseen(char))
    kept = normalized("NFC", kept)
    return kept if any(unicodedata.category(char)[0] not in "MZ" for char in bare(kept)) else ""


def bare(text: str) -> str:
    """For comparing: without even the characters that shape others."""
    return _SHAPING.sub("", text)


def _is_unseen(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or bool(_IGNORABLE.match(char))
