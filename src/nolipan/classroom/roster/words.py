"""Loads the words in words.toml, with all its languages taken together."""

import re
import tomllib
import unicodedata
from importlib import resources
from itertools import zip_longest

from nolipan.files.textfile import normalized

_LANGUAGES = tomllib.loads(resources.files(__package__).joinpath("words.toml").read_text("utf-8"))
_ACCENTS = re.compile("[\u0300-\u036f]")


def plain(text: str) -> str:
    """Return text as words are compared: in lower case, and without accents or full-width forms."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENTS.sub("", normalized("NFKD", text).casefold()))


def ranked_words(kind: str) -> list[list[str]]:
    """Return the words of one kind in groups, the preferred group first."""
    found = [language.get(kind, "") for language in _LANGUAGES.values()]
    ranks = zip_longest(*(lines if isinstance(lines, list) else [lines] for lines in found), fillvalue="")
    return [[word for line in rank for word in map(str.strip, line.split(",")) if word] for rank in ranks]


def words(kind: str) -> list[str]:
    return [word for group in ranked_words(kind) for word in group]


def any_of(*kinds: str, whole: bool = False) -> str:
    """Return a pattern that finds any word of these kinds in `plain` text.

    Words in syllables may be spaced out, as in `합 계`. With `whole`, other words must stand alone.
    """
    found = sorted({plain(word) for kind in kinds for word in words(kind)}, key=lambda w: (-len(w), w))
    syllabic = [word for word in found if unicodedata.east_asian_width(word[0]) == "W"]
    spelled = "|".join(re.escape(word) for word in found if word not in syllabic)
    patterns = [" ?".join(map(re.escape, word)) for word in syllabic]
    if spelled:
        patterns.append(rf"\b(?:{spelled})\b" if whole else spelled)
    return f"(?:{'|'.join(patterns)})"
