"""Input that is arbitrary or nearly right, and what every reader owes it."""

import os
import re
from functools import reduce

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from nolipan import NolipanError
from nolipan.i18n.languages import LANGUAGES, language

quick = settings(max_examples=int(os.environ.get("EXAMPLES", 60)), suppress_health_check=list(HealthCheck))

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_PIECES = re.compile(r"\w+|\s+|.", re.DOTALL)
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp949", "cp1252")

ODD = [
    *"\0\ud800\udfff\ufeff\u200d\u2028\x1c\x85\xa0\r\n\t \"'\\,;|/:=#.-_()[]{}²½٣①ßİ가…",
    *("", '"""', "\r\n", "\\u0000", "\\ud800", "nan", "NaN", "inf", "1e999", "-1", "0", "true", "null"),
    *("[]", "{}", "1979-05-27", "9" * 30, "9" * 5000, "0x" + "f" * 5000, "[" * 1200, "(" * 190),
]
texts = st.text(st.characters(exclude_categories=()), max_size=30)


def edited(text, edit):
    how, start, length, new = edit
    pieces = _PIECES.findall(text)
    start %= len(pieces) + 1
    span = slice(start, start + length)
    if how == "move":
        moved, pieces[span] = pieces[span], []
        pieces[start // 2 : start // 2] = moved
    else:
        pieces[span] = {"replace": [new], "insert": [new, *pieces[span]], "repeat": pieces[span] * 3}[how]
    return "".join(pieces)


def near(*samples, words=()):
    """A sample with a few words changed: for odd ones, for `words`, or for those of another sample."""
    own = sorted({*words, *_PIECES.findall(" ".join(samples))})
    edits = st.tuples(
        st.sampled_from(["replace", "insert", "repeat", "move"]),
        st.sampled_from(range(2000)),
        st.sampled_from([1, 1, 2, 3, 8]),
        st.sampled_from(ODD) | st.sampled_from(own) | texts,
    )
    return st.builds(reduce, st.just(edited), st.lists(edits, max_size=3), st.sampled_from(samples))


def typed(*samples, words=()):
    return near(*samples, words=words) | texts


def saved(*samples, words=()):
    """A file's text, or its bytes in some encoding, whole or cut short."""
    text = near(*samples, words=words)
    encoded = st.builds(str.encode, text, st.sampled_from(_ENCODINGS), st.just("replace"))
    cut = st.builds(lambda content, end: content[:-end], encoded, st.integers(1, 40))
    return st.one_of(text, encoded, cut, texts | st.binary(max_size=60))


values = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 2, 5, 2**31, 2**63, -(10**4000), float("nan"), float("inf"), 0.5])
    | st.sampled_from(ODD)
    | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)


def changed(*samples):
    """A sample JSON object, with other values under some of its keys."""
    keys = st.sampled_from(sorted({key for sample in samples for key in sample}))
    return st.builds(dict.__or__, st.sampled_from(samples), st.dictionaries(keys, values, max_size=2))


def check_storable(*found):
    """PostgreSQL takes no NUL and no integer beyond 32 bits, and UTF-8 no half of a surrogate pair."""
    for value in found:
        if isinstance(value, str):
            assert not _UNSTORABLE.search(value)
        elif isinstance(value, int):
            assert abs(value) < 2**31
        elif isinstance(value, dict):
            check_storable(*value, *value.values())
        elif isinstance(value, list | tuple):
            check_storable(*value)


def check_sayable(reason):
    check_storable([language(code).say(reason) for code in LANGUAGES])


def answer_of(reader, *arguments):
    """None if it refuses."""
    try:
        return reader(*arguments)
    except NolipanError as error:
        check_sayable(error.reason)
        return None
