"""Finds the columns in lines that have only spaces between them, as a name may too."""

import re
from itertools import groupby, pairwise

from nolipan.classroom.roster import cells
from nolipan.classroom.roster.headings import find_header, role_of
from nolipan.classroom.roster.model import (
    MAX_COLUMNS,
    MAX_GUESSED_CELLS,
    RosterError,
    Row,
    on_line,
    too_many_pupils,
)
from nolipan.i18n.phrases import excerpt, phrase


def split_at_spaces(lines: list[Row], doubts: list[RosterError]) -> list[Row]:
    """Return the lines cut into cells, and add to `doubts` where it is not clear how."""
    if sum(len(row.cell(0).split()) for row in lines) > MAX_GUESSED_CELLS:
        raise too_many_pupils()
    header = find_header([Row(row.line, _headings(row.cell(0))) for row in lines])
    if header and len(header.cells) > 1:
        above = (Row(row.line, (cells.tidy(row.cell(0)),)) for row in lines if row.line < header.line)
        return [*above, header, *(_under(header, row, doubts) for row in lines if row.line > header.line)]
    lines = _paired(lines)
    texts = {row.line: cells.without_bullet(cells.tidy(row.cell(0))) for row in lines}
    # `Year 4 Oak` is a title, unless most lines are like that, as with `Group 1 Mara Quill`.
    titles = {line for line, text in texts.items() if cells.names_a_group(text)}
    if 2 * len(titles) > len(texts):
        titles.clear()
    fields = {line: _fields(text) for line, text in texts.items() if not (line in titles or _is_aside(text))}
    # In `이도윤 2` the number is part of the name, unless every line is like that.
    tabular = all(any(map(cells.is_detail, found[1:])) for found in fields.values())
    rows = []
    for line, text in texts.items():
        found = fields.get(line, (text,))
        if not tabular and sum(not cells.is_detail(field) for field in found) == 1:
            found = _fields(text) if all(map(cells.is_detail, found[:2])) else (text,)
        rows.append(Row(line, tuple(name for field in found for name in _names(field))))
    return rows


def _paired(lines: list[Row]) -> list[Row]:
    """Join lines that alternate between a number and a name, as in a table copied from a word processor."""
    numbers = [cells.number_in(row.cell(0)) is not None for row in lines]
    start = numbers.index(True) if any(numbers) else len(lines)
    if numbers[start:] != [True, False] * sum(numbers):
        return lines
    pairs = zip(lines[start::2], lines[start + 1 :: 2], strict=True)
    return [*lines[:start], *(Row(a.line, (f"{a.cell(0)} {b.cell(0)}",)) for a, b in pairs)]


def _is_aside(text: str) -> bool:
    if role_of(text):
        return True
    if len(cells.split_numbered(text)) > 1 or not cells.is_remark(text):
        return False
    # `5학년 2반 1번 김하늘` begins like a title.
    pairs = pairwise(_fields(text))
    return not any((cells.number_in(a) or 1000) < 1000 and cells.looks_like_name(b) for a, b in pairs)


def _headings(text: str) -> tuple[str, ...]:
    """The headings of a line, of which `성 명` and `First name` are one each. Empty unless most are known."""
    words, found = text.split()[:MAX_COLUMNS], []
    while words:
        sizes = () if role_of(words[0]) == "class" and not words[0].isascii() else (5, 4, 3, 2)
        size = next((size for size in sizes if role_of(" ".join(words[:size]))), 1)
        found.append(" ".join(words[:size]))
        del words[:size]
    return tuple(found) if cells.mostly(map(role_of, found)) else ()


def _fields(text: str) -> tuple[str, ...]:
    """Each number, date or gender alone, and the words between them together."""
    words = [part for word in text.split() for part in cells.split_numbered(word)]
    fields: list[str] = []
    details = list(map(cells.is_detail, words))
    for at, word in enumerate(words[:-1]):
        if len(word) == 1 and word.isupper() and (not details[at + 1] or cells.is_gender(words[at + 1])):
            details[at] = False  # an initial, as in `Tom F Lee`
    for detail, run in groupby(zip(words, details, strict=True), lambda pair: pair[1]):
        together = [word for word, _ in run]
        fields.extend(together if detail else [" ".join(together)])
    return tuple(field for field in (field.strip("-–—: ") for field in fields) if field)


def _names(field: str) -> list[str]:
    """Split a field into names: `김하늘 이도윤` is two, but `남궁 별` and `알렉산더 김` are one each."""
    words = field.split()
    korean = all(cells.is_hangul(word) and len(word) > 1 for word in words)
    several = sum(map(cells.is_full_korean_name, words)) > 1
    return words if korean and several and not cells.is_remark(field) else [field]


def _under(header: Row, row: Row, doubts: list[RosterError]) -> Row:
    text = row.cell(0)
    if _headings(text) == header.cells:
        return Row(row.line, header.cells)
    if _is_aside(cells.tidy(text)):
        return Row(row.line, (cells.tidy(text),))
    wordy = [role_of(cell) not in ("number", "id", "class", "detail") for cell in header.cells]
    if not any(map(all, pairwise(wordy))):
        fields, last = _fields(text), len(header.cells) - 1
        # The last column takes what is left, so that `Anna M` keeps her initial.
        return Row(row.line, (*fields[:last], " ".join(fields[last:])))
    # Two columns of words touch: only a wider gap, or the end of a Korean name, tells them apart.
    pieces = re.split(r"\s{2,}", text)
    found = [field for piece in pieces for field in _fields(piece)]
    if len(pieces) > 1 or len(found) >= len(header.cells):
        return Row(row.line, tuple(found))
    for column, field in enumerate(found):
        first, _, rest = field.partition(" ")
        if rest and cells.is_full_korean_name(first):
            return Row(row.line, (*found[:column], first, rest, *found[column + 1 :]))
        if rest:
            cause = phrase(
                "It is not clear where the name ends in “{text}”. Put commas or tabs between the columns.",
                text=excerpt(field),
            )
            doubts.append(on_line(row.line, "unclear-columns", cause))
            break
    return Row(row.line, tuple(found))
