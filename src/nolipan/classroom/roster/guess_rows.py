"""Guesses which rows of a table are pupils. A row that could be one is never passed over in silence."""

import re
from collections.abc import Iterator, Sequence

from nolipan.classroom.roster import cells
from nolipan.classroom.roster.choices import Block
from nolipan.classroom.roster.headings import role_of
from nolipan.classroom.roster.model import RosterError, Row, on_line
from nolipan.classroom.roster.table import Table
from nolipan.i18n.phrases import excerpt, phrase

_NOT_GIVEN = re.compile(r"\W*|#.*|n/?a|nan", re.IGNORECASE)


def guess_rows(table: Table, blocks: Sequence[Block], doubts: list[RosterError]) -> list[Row]:
    """Return the rows that seem to be pupils, and add to `doubts` if that is not sure."""
    lines: set[int] = set()
    for block in blocks:
        found = _named(table, block, doubts) if block.number is None else _numbered(table, block, doubts)
        lines.update(row.line for row in found)
    if table.header and table.is_headed:
        # Sorting a sheet can leave its header among the pupils.
        above = (row for row in table.rows if row.line < table.header.line)
        lines.update(row.line for row in above if _is_plainly_pupil(row, blocks[0]))
    rows = [row for row in table.rows if row.line in lines]
    if len(classes := classes_in(table, rows)) > 1:
        title, second = list(classes.items())[1]
        doubts.append(_another_class(second[0], title))
    return rows


def classes_in(table: Table, rows: Sequence[Row]) -> dict[str, list[int]]:
    """Return the lines of these rows for each class, going by columns such as 학년 and 반."""
    header = table.header.cells if table.header else ()
    columns = [at for at, title in enumerate(header) if role_of(title) == "class"][:3]
    values = dict.fromkeys(columns, "")
    for row in reversed(rows):
        values |= _class_cells(row, columns)
    found: dict[tuple[int | str, ...], tuple[str, list[int]]] = {}
    for row in rows:
        values |= _class_cells(row, columns)  # a merged cell is filled only in its first row
        key = tuple(cells.number_in(re.sub("학년|반", "", v)) or v.casefold() for v in values.values())
        title = " ".join(cells.class_title(header[at], value) for at, value in values.items() if value)
        found.setdefault(key, (title, []))[1].append(row.line)
    return dict(found.values())


def _class_cells(row: Row, columns: Sequence[int]) -> dict[int, str]:
    return {at: row.cell(at) for at in columns if not _NOT_GIVEN.fullmatch(row.cell(at))}


def _is_plainly_pupil(row: Row, block: Block) -> bool:
    label, name = block.read(row)
    return 0 < (cells.number_in(label) or 0) < 1000 and cells.looks_like_name(name) and not role_of(name)


def _named(table: Table, block: Block, doubts: list[RosterError]) -> Iterator[Row]:
    """Find the pupils of a list without numbers, where only its words tell a title from a name."""
    begun, next_class = False, None
    for row in table.body:
        (_, name), first = block.read(row), next(filter(None, row.cells), "")
        if cells.is_remark(name or first) and not name.startswith("="):
            next_class = next_class or (row if begun and cells.names_a_class(name or first) else None)
        elif table.is_headed and cells.is_placeholder(name):
            continue
        elif name and not (cells.is_total(first) or _is_header(row, table)):
            if next_class:
                doubts.append(_another_class(next_class.line, " ".join(next_class.cells).strip()))
            begun, next_class = True, None
            yield row


def _is_header(row: Row, table: Table) -> bool:
    """Tell whether a row is the header again, as on a second page."""
    titles = [cell for cell in row.cells if cell]
    if table.header and titles == [cell for cell in table.header.cells if cell]:
        return True
    return sum(role_of(cell) is not None for cell in titles) > max(1, len(titles) / 2)


def _numbered(table: Table, block: Block, doubts: list[RosterError]) -> Iterator[Row]:
    """Find the pupils of a list with numbers, among them any that lack a number and must not be lost."""
    assert block.number is not None
    first = next((row for row in table.body if cells.pupil_number(row.cell(block.number)) is not None), None)
    for row in table.body:
        label, name = block.read(row)
        if cells.pupil_number(label) is None:
            is_title = not table.header and first and row.line < first.line and _is_title(row, block, first)
            if not (is_title or _is_aside(row, label, name)):
                yield row
        elif not name:
            doubts.extend(_slipped_name(row, block))
        elif cells.number_in(label) is None and (cells.is_remark(name) or not cells.has_letters(name)):
            continue  # a footer with a page number, such as 1/2
        elif not any(map(cells.is_total, row.cells[: block.number])):
            yield row


def _is_title(row: Row, block: Block, first: Row) -> bool:
    """Tell whether a row above the first number is a title, or a header in words that we do not know."""
    label, name = block.read(row)
    first_number = cells.pupil_number(first.cell(block.number))
    if label and name:
        is_pupil = first_number == 2 or cells.is_full_korean_name(name) or _NOT_GIVEN.fullmatch(label)
        return label == "#" or not (is_pupil or any(map(str.isdigit, label)))
    return row.cell(0) == (label or name) and first_number == 1


def _is_aside(row: Row, label: str, name: str) -> bool:
    """Tell whether a row without a number is a footer, a rule or the header again."""
    first = next(filter(None, row.cells), "")
    if role_of(label) in ("number", "id") or role_of(name) in ("name", "given") or cells.is_total(first):
        return True
    if cells.is_placeholder(name or label):
        return True
    if not name:
        if label[:1].isdigit() and cells.has_letters(label):
            return cells.is_remark(label)
        return not cells.looks_like_name(label.title() if label.count(" ") < 2 else label)
    if not cells.has_letters(name):
        return not name.startswith("=")
    # Another column may name the school on every row, so a remark there proves nothing.
    signed = cells.names_an_adult(first) and cells.is_remark(first)
    return (
        signed
        or cells.is_remark(name)
        or (cells.is_remark(label) and not cells.is_detail(label) and cells.has_letters(label))
    )


def _slipped_name(row: Row, block: Block) -> Iterator[RosterError]:
    """Report a doubt if a row has no name but the next column seems to hold one."""
    slipped = row.cell(max(block.names + block.surnames) + 1)
    if cells.is_full_korean_name(slipped) or (slipped.isascii() and " " in slipped and slipped.istitle()):
        yield on_line(
            row.line, "no-name", phrase("The name is missing beside “{text}”.", text=excerpt(slipped))
        )


def _another_class(line: int, text: str) -> RosterError:
    cause = phrase("“{text}” begins another class. Keep one class in a list.", text=excerpt(text))
    return on_line(line, "several-classes", cause)
