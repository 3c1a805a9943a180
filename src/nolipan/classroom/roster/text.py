"""Cuts text into rows and cells, and writes a list back as text."""

import csv
import io
import re
from collections.abc import Iterable

from nolipan.classroom.roster import cells
from nolipan.classroom.roster.headings import find_header, role_of
from nolipan.classroom.roster.model import MAX_PUPILS, MAX_ROWS, Entry, Row, on_line, too_many_pupils
from nolipan.classroom.roster.spaced import split_at_spaces
from nolipan.phrases import excerpt, phrase

_SEPARATORS = "\t|;,，、/:"  # the earlier, the less likely to be part of a name
_DECLARED = re.compile(r'\s*"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_SURNAME_FIRST = re.compile(r"[^\W\d가-힣][\w'’-]*, [^\W\d가-힣][\w'’. -]+")
_END = "\0"


def write_roster(entries: Iterable[Entry]) -> str:
    """Text that `read_roster` reads back exactly."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerows([("No.", "Name"), *((entry.number, entry.name) for entry in entries)])
    return text.getvalue()


def text_rows(text: str) -> list[Row]:
    if declared := _DECLARED.match(text):
        return _split("\n" * declared[0].count("\n") + text[declared.end() :], declared[1], final=True)
    separator = _separator(text)
    if separator is None:
        return split_at_spaces(_split(text, "\x1f", final=True, keep_spaces=True))
    rows = _split(text, separator, final=True)
    if separator == ",":
        _check_commas(rows)
    return rows


def _separator(text: str) -> str | None:
    """The one that makes a header, or else that cuts the most lines. None for plain lines."""
    tables = {mark: _split(text, mark) for mark in _SEPARATORS if mark in text}
    for mark, rows in tables.items():
        header = find_header(rows)
        if header and sum(map(bool, header.cells)) > 1 and (mark not in "/:" or _is_cut(rows)):
            return mark
    if _is_surname_first(_split(text, "\x1f")):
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


def _split(text: str, separator: str, *, final: bool = False, keep_spaces: bool = False) -> list[Row]:
    """The rows that hold something. Quotes that do not pair are a fault only with the `final` separator."""
    reader = csv.reader([*io.StringIO(text), _END], delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for fields in reader:
            if fields == [_END]:
                return rows
            if not any(fields):
                line = reader.line_num + 1
                continue
            if separator == "|":
                fields = [re.sub(r"^\s*\*\*(.+)\*\*\s*$", r"\1", field) for field in fields]
            if final and any(_swallows_rows(field, separator, len(fields)) for field in fields):
                break
            row = Row(line, tuple(map(str.strip if keep_spaces else cells.tidy, fields)))
            if any(row.cells):
                rows.append(row)
            if len(rows) > MAX_ROWS or any(row.cells[2 * MAX_PUPILS :]):
                raise too_many_pupils()
            line = reader.line_num + 1
    except csv.Error as error:
        raise on_line(line, "line-too-long", phrase("This line is too long for a class list.")) from error
    if final:
        raise on_line(line, "unclosed-quote", phrase("A quotation mark is opened and never closed."))
    return rows


def _swallows_rows(field: str, separator: str, width: int) -> bool:
    """A stray quotation mark runs on to the end, or to the next one some rows down."""
    _, newline, rest = field.partition("\n")
    next_row = re.match(rf"\d+{re.escape(separator)}", rest)
    return _END in field or bool(newline and (width == 1 or next_row))


def _check_commas(rows: list[Row]) -> None:
    """`12,Park, Mina` under two headings must not be read as Park."""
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
            raise on_line(row.line, "unquoted-comma", cause)
