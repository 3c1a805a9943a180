"""What the headings of a class list mean."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from nolipan.classroom.roster.cells import names_an_adult, number_in
from nolipan.classroom.roster.model import Row
from nolipan.classroom.roster.words import plain, ranked_words, words

Role = Literal["number", "id", "account", "name", "given", "middle", "surname", "class", "detail", "note"]

_MAX_LENGTH = 60


class Heading(NamedTuple):
    """What a column's heading says that the column holds."""

    role: Role
    rank: float  # of two columns with one role, the lower is read


def _key(text: str) -> str:
    return re.sub(r"[^\w#]|_", "", plain(text))


_HEADINGS = {
    _key(word): Heading(role, rank)
    for role in get_args(Role)
    for rank, group in enumerate(ranked_words(role))
    for word in group
}
_NAME_OR_SURNAME = frozenset(map(_key, words("name-or-surname")))


def heading(cell: str) -> Heading | None:
    return _heading(cell) if 0 < len(cell) <= _MAX_LENGTH and not cell.isdigit() else None


@lru_cache(maxsize=1024)
def _heading(cell: str) -> Heading | None:
    text = plain(cell)
    if exact := _HEADINGS.get(_key(text)):
        return exact
    if (text.isalpha() and text.isascii()) or names_an_adult(text):
        return None
    # Qualified, like 성명(한자), or in two languages, like 이름/Name.
    if qualified := _HEADINGS.get(_key(re.sub(r"\(.*\)|\[.*\]", "", text))):
        return qualified._replace(rank=qualified.rank + (0.25 if "한글" in text else 0.5))
    own, english = (_HEADINGS.get(_key(re.sub(letters, "", text))) for letters in ("[a-z]", "[^a-z]"))
    return own if own and english and own.role == english.role else None


def may_mean_surname(cell: str) -> bool:
    """Tell whether a heading is like the German `Name`, which beside `Vorname` is the surname."""
    return _key(cell) in _NAME_OR_SURNAME


def role_of(cell: str) -> Role | None:
    found = heading(cell)
    return found.role if found else None


def columns_for(role: Role, header: Row) -> list[int]:
    """Return the columns that have the best heading for a role."""
    found = [(column, heading(cell)) for column, cell in enumerate(header.cells)]
    ranks = {column: meaning.rank for column, meaning in found if meaning and meaning.role == role}
    best = min(ranks.values(), default=None)
    return [column for column, rank in ranks.items() if rank == best]


def find_header(rows: Sequence[Row]) -> Row | None:
    """Return the first row that heads names and numbers, or else the first that heads names."""
    names_only = None
    for row in rows:
        roles = set(map(role_of, row.cells))
        if roles.isdisjoint(("name", "given")):
            continue
        if "number" in roles:
            return row
        # `Students: 25` is a title, and `3, Name` is a pupil.
        if names_only is None and all(number_in(cell) is None for cell in row.cells[:3]):
            names_only = row
    return names_only
