"""Cuts text into rows and cells, and writes a list back as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from nolipan.classroom.roster import cells
from nolipan.classroom.roster.headings import find_header, role_of
from nolipan.classroom.roster.model import (
    MAX_CELLS,
    MAX_PUPILS,
    MAX_ROWS,
    Entry,
    RosterError,
    Row,
    Sheet,
    on_line,
    too_many_pupils,
)
from nolipan.classroom.roster.spaced import split_at_spaces
from nolipan.i18n.phrases import excerpt, phrase

_SEPARATORS = "\t|;,，、/:"  # the earlier, the less likely to be part of a name
_DECLARED = re.compile(r'\s*+"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_SURNAME_FIRST = re.compile(r"[^\W\d가-힣][\w'’-]*, [^\W\d가-힣][\w'’. -]+")
_BLANK_LINES = re.compile(r"\n\n+")
_SAMPLE_LENGTH = 20_000  # of the text that each separator is tried on
_WHOLE_LINES = "\x1f"  # a separator that no list has
_END = "\0"


def write_roster(entries: Iterable[Entry]) -> str:
    """Return text that `read_roster` reads back exactly."""
    return _tab_separated([("No.", "Name"), *((entry.number, entry.name) for entry in entries)])


def write_rows(rows: Iterable[Row]) -> str:
    return _tab_separated(row.cells for row in rows)


def _tab_separated(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def text_sheet(text: str) -> Sheet:
    """Cut text into rows and cells, by the separator that it declares or seems to use."""
    if declared := _DECLARED.match(text):
        text, separator = "\n" * declared[0].count("\n") + text[declared.end() :], declared[1]
    else:
        separator = _separator(_BLANK_LINES.sub("\n", text)[:_SAMPLE_LENGTH]) or _WHOLE_LINES
    doubts: list[RosterError] = []
    rows, stray_quote = _split(text, separator)
    if stray_quote:
        cause = phrase("A quotation mark is opened and never closed.")
        doubts.append(on_line(stray_quote, "unclosed-quote", cause))
        rows, _ = _split(text, separator, quotes=False)
    if separator == _WHOLE_LINES:
        rows = split_at_spaces(rows, doubts)
    elif separator == ",":
        doubts.extend(_unquoted_commas(rows))
    return Sheet("", tuple(rows), next(iter(doubts), None))


def _separator(text: str) -> str | None:
    """Return the one that makes a header, or else that cuts the most lines. None for plain lines."""
    tables = {mark: _split(text, mark)[0] for mark in _SEPARATORS if mark in text}
    for mark, rows in tables.items():
        header = find_header(rows)
        if header and header.filled > 1 and (mark not in "/:" or _is_cut(rows)):
            return mark
    if _is_surname_first(_split(text, _WHOLE_LINES)[0]):
        return None
    cut = {
        mark: sum(len(row.cells) > 1 for row in rows)
        for mark, rows in tables.items()
        if _is_cut(rows) or any(_must_be_cut(row, mark) for row in rows)
    }
    return max(cut, key=cut.__getitem__, default=None)


def _must_be_cut(row: Row, mark: str) -> bool:
    if mark == "\t":
        return len(row.cells) > 1
    return mark in ",;" and sum(map(cells.looks_like_name, row.cells)) > 1


def _is_cut(rows: list[Row]) -> bool:
    body = [row for row in rows if not cells.is_remark(row.cell(0)) or cells.is_detail(row.cell(0))]
    return cells.mostly(len(row.cells) > 1 for row in body if len(row.cells) > 1 or not role_of(row.cell(0)))


def _is_surname_first(lines: list[Row]) -> bool:
    """Whether each line is one pupil, like `1. Park, Mina`, although it holds a comma."""
    headed = find_header(lines) is not None
    with_commas = [row.cell(0) for row in lines if "," in row.cell(0) and not cells.is_remark(row.cell(0))]
    for line in with_commas:
        name = cells.split_numbered(cells.without_bullet(line))[-1]
        if not _SURNAME_FIRST.fullmatch(name) or cells.is_gender(name.partition(", ")[2]):
            return False
        if name == line and not headed:
            return False
    return bool(with_commas)


def _split(text: str, separator: str, *, quotes: bool = True) -> tuple[list[Row], int | None]:
    """Return the rows that hold something, and the first line with a quotation mark that does not pair."""
    reader = csv.reader(
        chain(io.StringIO(text), [_END]),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
    )
    # Between words, the width of a gap may mark a column.
    tidy = str.strip if separator == _WHOLE_LINES else cells.tidy
    rows: list[Row] = []
    line, size, stray_quote = 1, 0, None
    try:
        for fields in reader:
            if any(fields) and fields != [_END]:
                size += len(fields)
                if len(rows) > MAX_ROWS or size > MAX_CELLS or any(fields[2 * MAX_PUPILS :]):
                    raise too_many_pupils()
                if separator == "|":
                    fields = [_without_bold(field.strip()) for field in fields]
                if not stray_quote and any(_swallows_rows(f, separator, len(fields)) for f in fields):
                    stray_quote = line
                if any(found := tuple(map(tidy, fields[: 2 * MAX_PUPILS]))):
                    rows.append(Row(line, found))
            line = reader.line_num + 1
    except csv.Error as error:
        raise on_line(line, "line-too-long", phrase("This line is too long for a class list.")) from error
    return rows, stray_quote


def _without_bold(field: str) -> str:
    return field[2:-2] if len(field) > 4 and field.startswith("**") and field.endswith("**") else field


def _swallows_rows(field: str, separator: str, width: int) -> bool:
    """Tell whether a stray quotation mark has made one field out of several rows."""
    _, newline, rest = field.partition("\n")
    return _END in field or bool(newline and (width == 1 or re.match(rf"\d+{re.escape(separator)}", rest)))


def _unquoted_commas(rows: list[Row]) -> Iterator[RosterError]:
    """Find lines like `12,Park, Mina` under two headings, which must not be read as Park."""
    header = find_header(rows)
    if header is None or role_of(header.cells[-1]) != "name":
        return
    for row in rows:
        name, rest = row.cell(len(header.cells) - 1), row.cell(len(header.cells))
        if row.line > header.line and _SURNAME_FIRST.fullmatch(f"{name}, {rest}") and rest.istitle():
            cause = phrase(
                "Is “{text}” one name? Put it in quotation marks, or give the last column a heading.",
                text=excerpt(f"{name}, {rest}"),
            )
            yield on_line(row.line, "unquoted-comma", cause)
