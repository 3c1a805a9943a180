"""Picks the pupils out of rows. A row that could be a pupil is never passed over in silence."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from nolipan.classroom.roster import cells
from nolipan.classroom.roster.headings import find_header, is_someone_else, role_of
from nolipan.classroom.roster.layout import Block, guessed_blocks, headed_blocks
from nolipan.classroom.roster.model import (
    MAX_GUESSED_CELLS,
    NO_VALUE,
    Pupil,
    RosterError,
    Row,
    no_pupils,
    on_line,
    too_many_pupils,
)
from nolipan.phrases import excerpt, phrase

_NOT_GIVEN = re.compile(r"\W*|#.*|n/?a|nan", re.IGNORECASE)


def pupils_in(rows: list[Row]) -> list[Pupil]:
    if not rows:
        raise no_pupils()
    rows = _upright(rows)
    header = find_header(rows)
    if header and sum(map(bool, header.cells)) > 1:
        header = _with_row_above(header, rows)
        body = [row for row in rows if row.line > header.line]
        blocks = headed_blocks(header, body)
        # Sorting a sheet can leave its header among the pupils.
        body[:0] = [row for row in rows if row.line < header.line and _is_plainly_pupil(row, blocks[0])]
    else:
        body, blocks = _without_header(rows, header)
    found = [pupil for block in blocks for pupil in _read_block(body, block, headed=header is not None)]
    if header:
        lines = {pupil.line for pupil in found}
        _check_one_class(header, [row for row in body if row.line in lines])
    across = sorted(found, key=lambda pupil: pupil.line)
    numbers = [pupil.number or 0 for pupil in across]
    return across if numbers == sorted(numbers) else found


def _upright(rows: list[Row]) -> list[Row]:
    """Turns a list that runs across the page, with its headings down the left."""
    labelled = [row for row in rows if role_of(row.cell(0)) and not any(map(role_of, row.cells[1:]))]
    if not {"number", "name"} <= {role_of(row.cell(0)) for row in labelled if row.cell(1)}:
        return rows
    columns = zip_longest(*(row.cells for row in labelled), fillvalue="")
    return [Row(line, column) for line, column in enumerate(columns, 1)]


def _with_row_above(header: Row, rows: list[Row]) -> Row:
    """In a header of two rows, a heading that is merged across both is stored in the upper."""
    above = next((row for row in rows if row.line == header.line - 1), None)
    if above is None or "number" not in map(role_of, above.cells):
        return header
    pairs = zip_longest(header.cells, above.cells, fillvalue="")
    return Row(header.line, tuple(lower or upper for lower, upper in pairs))


def _is_plainly_pupil(row: Row, block: Block) -> bool:
    number, name = cells.number_in(row.cell(block.number)), block.name_in(row)
    return number is not None and number < 1000 and cells.looks_like_name(name) and not role_of(name)


def _without_header(rows: list[Row], header: Row | None) -> tuple[list[Row], list[Block]]:
    """For rows with no header, or with only one over the names."""
    if header:
        above = [row for row in rows if row.line < header.line]
        if len(above) > 1 and all(cells.looks_like_name(row.cell(0)) for row in above):
            header = None  # a pupil called Child
        else:
            rows = [row for row in rows if row.line > header.line]
    if sum(len(row.cells) for row in rows) > MAX_GUESSED_CELLS:
        raise too_many_pupils()
    body = [Row(row.line, found) for row in rows if any(found := _numbers_apart(row))]
    listed = [row for row in body if _is_numbered_or_named(row)]
    if len(listed) == 1 and (one_line := _one_line(listed[0])):
        body = one_line
    if not body:
        raise no_pupils()
    unnumbered = all(cells.number_in(cell) is None for row in listed for cell in row.cells)
    if header and unnumbered and len(header.cells) > 1 and any(len(row.cells) > 1 for row in body):
        return body, [Block(None, next(column for column, cell in enumerate(header.cells) if cell))]
    return body, guessed_blocks(body)


def _numbers_apart(row: Row) -> tuple[str, ...]:
    return tuple(part for cell in row.cells for part in cells.split_numbered(cells.without_bullet(cell)))


def _is_numbered_or_named(row: Row) -> bool:
    first = next(filter(None, row.cells), "")
    return cells.number_in(first) is not None or not cells.is_remark(first) or sum(map(bool, row.cells)) > 2


def _one_line(row: Row) -> list[Row]:
    """A whole list on one line, as a row for each pupil. Empty if the line is a single pupil's."""
    filled = [cell for cell in row.cells if cell]
    label, colon, first = filled[0].rpartition(": ")
    if colon and label:
        filled[0] = first
    if len(filled) > 1 and all(cells.has_letters(cell) and not cells.is_detail(cell) for cell in filled):
        return [Row(row.line, (re.sub("^(?:and|&) ", "", cell),)) for cell in filled]
    if len(filled) > 2 and all((cells.number_in(c) is None) == at % 2 for at, c in enumerate(filled)):
        return [Row(row.line, tuple(filled[at : at + 2])) for at in range(0, len(filled), 2)]
    return []


def _read_block(rows: list[Row], block: Block, *, headed: bool) -> Iterator[Pupil]:
    if block.number is None:
        return _read_names(rows, block)
    return _read_numbered(rows, block, headed=headed)


def _read_names(rows: list[Row], block: Block) -> Iterator[Pupil]:
    begun, next_class = False, None
    for row in rows:
        name, first = block.name_in(row), next(filter(None, row.cells), "")
        if cells.is_remark(name or first) and name != NO_VALUE and not name.startswith("="):
            next_class = next_class or (row if begun and cells.names_a_class(name or first) else None)
        elif name and not cells.is_total(first) and not (role_of(name) and _repeats_header(row)):
            if next_class:
                raise _several_classes(next_class.line, " ".join(next_class.cells).strip())
            begun = True
            yield Pupil(row.line, None, name)


def _repeats_header(row: Row) -> bool:
    return sum(role_of(cell) is not None for cell in row.cells) > 1 or row.cell(0) in ("이름", "성명")


def _read_numbered(rows: list[Row], block: Block, *, headed: bool) -> Iterator[Pupil]:
    assert block.number is not None
    first = next((row for row in rows if cells.number_in(row.cell(block.number)) is not None), None)
    for row in rows:
        label, name = row.cell(block.number), block.name_in(row)
        if not name and len(parts := cells.split_numbered(label)) == 2 and not cells.is_remark(parts[1]):
            label, name = parts  # typed with a space, into a list that has tabs
        number = cells.number_in(label)
        if number is not None:
            if name and not any(map(cells.is_total, row.cells[: block.number])):
                yield Pupil(row.line, number, name)
            elif not name:
                _check_vacant(row, block)
        elif label == NO_VALUE and name:
            yield Pupil(row.line, None, NO_VALUE)
        elif not headed and first and row.line < first.line and _is_title(row, block, first):
            continue
        elif not _is_aside(row, label, name):
            raise _no_number(row.line, label, name)


def _is_title(row: Row, block: Block, first: Row) -> bool:
    """A title, or a header in words that we do not know, above the first number."""
    label, name = row.cell(block.number), block.name_in(row)
    if label and name:
        return not any(map(str.isdigit, label)) and not cells.is_full_korean_name(name)
    return row.cell(0) == (label or name) and cells.number_in(first.cell(block.number)) == 1


def _is_aside(row: Row, label: str, name: str) -> bool:
    """Whether a row without a number is a footer, a rule or the header again."""
    first = next(filter(None, row.cells), "")
    if role_of(label) in ("number", "id") or role_of(name) in ("name", "given") or cells.is_total(first):
        return True
    if not name:
        if label[:1].isdigit() and cells.has_letters(label):
            return cells.is_remark(label)
        return not cells.looks_like_name(label.title() if label.count(" ") < 2 else label)
    if cells.is_gender(label) and cells.is_remark(name):
        return True
    if not cells.has_letters(name):
        return name != NO_VALUE and not name.startswith("=")
    # Another column may name the school on every row, so a remark there proves nothing.
    signed = is_someone_else(first) and cells.is_remark(first)
    return (
        signed
        or cells.is_remark(name)
        or (cells.is_remark(label) and not cells.is_detail(label) and cells.has_letters(label))
    )


def _check_vacant(row: Row, block: Block) -> None:
    """A number that nobody has is usual. A name that has slipped into the next column is not."""
    slipped = row.cell(block.name + 1)
    if cells.is_full_korean_name(slipped) or (slipped.isascii() and " " in slipped and slipped.istitle()):
        cause = phrase("The name is missing beside “{text}”.", text=excerpt(slipped))
        raise on_line(row.line, "no-name", cause)


def _no_number(line: int, label: str, name: str) -> RosterError:
    if label and name:
        return on_line(line, "bad-number", phrase("“{text}” is not a pupil's number.", text=excerpt(label)))
    cause = phrase("“{text}” has no number. Number every pupil, or none.", text=excerpt(name or label))
    return on_line(line, "no-number", cause)


def _check_one_class(header: Row, rows: list[Row]) -> None:
    for column, title in enumerate(header.cells):
        if role_of(title) != "class":
            continue
        seen = set()
        for row in rows:
            value = row.cell(column)  # a merged cell is filled only in its first row
            if not _NOT_GIVEN.fullmatch(value):
                seen.add(cells.number_in(re.sub("학년|반", "", value)) or value.casefold())
            if len(seen) > 1:
                raise _several_classes(row.line, f"{title} {value}")


def _several_classes(line: int, text: str) -> RosterError:
    cause = phrase("“{text}” begins another class. Keep one class in a list.", text=excerpt(text))
    return on_line(line, "several-classes", cause)
