"""Decides which columns hold the numbers and the names, with a header or without."""

from collections.abc import Callable
from dataclasses import dataclass

from nolipan.classroom.roster import cells
from nolipan.classroom.roster.headings import columns_for, is_someone_else, role_of
from nolipan.classroom.roster.model import RosterError, Row, no_pupils, on_line
from nolipan.phrases import phrase


@dataclass(frozen=True)
class Block:
    """The columns of one list. A page may have several side by side."""

    number: int | None
    name: int
    middle: int | None = None
    family: int | None = None

    def name_in(self, row: Row) -> str:
        given, family = row.cell(self.name), row.cell(self.family)
        if cells.is_hangul(family + given):
            return given if len(given) > 2 and given.startswith(family) else family + given
        if family and given.endswith(f" {family}"):
            return given
        return cells.tidy(f"{given} {row.cell(self.middle)} {family}")


def headed_blocks(header: Row, body: list[Row]) -> list[Block]:
    def values(column: int) -> list[str]:
        return [row.cell(column) for row in body if row.cell(column) and not role_of(row.cell(column))]

    numbers = columns_for("number", header)
    numbers = [column for column in numbers if values(column)] or [
        column
        for column in columns_for("id", header)
        if cells.mostly(cells.number_in(value) is not None for value in values(column))
    ]
    names, givens = columns_for("name", header), columns_for("given", header)
    # 성 heads the surname in some lists and the gender in others.
    families = [at for at in columns_for("family", header) if not all(map(cells.is_gender, values(at)))]
    if givens and not any(cells.has_letters(value) for column in names for value in values(column)):
        names = givens
    elif givens:
        families = []
    if len(names) > 1:
        names = [column for column in names if values(column)] or names[:1]
    if len(names) == 1 and len(numbers) > 1:
        # An empty second block may still have its numbers printed.
        numbers = numbers[:1] if len(columns_for("name", header)) == len(numbers) else numbers
    elif len(numbers) > len(names) and len(columns_for("name", header)) == len(numbers):
        numbers = numbers[: len(names)]
    if len(names) > 1 and _alternate(numbers, names):
        surnames = families if len(families) == len(names) else [None] * len(names)
        return [Block(a, b, family=c) for a, b, c in zip(numbers, names, surnames, strict=True)]
    name = _only(names, body, header.line, _two_name_columns)
    return [
        Block(
            _only(numbers, body, header.line, _two_number_columns) if numbers else None,
            name,
            next(iter(columns_for("middle", header)), None) if families else None,
            _only(families, body, header.line, _two_name_columns) if families else None,
        )
    ]


def guessed_blocks(rows: list[Row]) -> list[Block]:
    """Goes by what the columns hold."""
    _check_name_heading(rows)
    numbered = [row for row in rows if _is_numbered(row)]
    body = numbered or [row for row in rows if not cells.is_remark(" ".join(row.cells).strip())] or rows
    width = max(len(row.cells) for row in body)
    columns = {at: [row.cell(at) for row in body if row.cell(at)] for at in range(width)}
    numbers = [
        at for at, found in columns.items() if cells.mostly(cells.number_in(c) is not None for c in found)
    ]
    names = [at for at, found in columns.items() if cells.mostly(map(_is_wordy, found))]
    if not names:
        raise no_pupils()
    if len(names) > 1 and _alternate(numbers, names):
        labels = [cell for at in numbers for cell in columns[at]]
        if len(set(labels)) == len(labels) and all(_holds_names(columns[at]) for at in names):
            return [Block(number, name) for number, name in zip(numbers, names, strict=True)]

    def full(at: int) -> bool:
        return 2 * len(columns[at]) > len(body)

    def varied(at: int) -> bool:
        return len(set(columns[at])) > 1

    def more_names(at: int) -> bool:
        """On just a few lines they may still be pupils, or the rest of `Park, Mina`, rather than notes."""
        if numbered or any(map(cells.is_hangul, columns[at])):
            return cells.mostly(map(cells.is_full_korean_name, columns[at]))
        return _holds_names(columns[at])

    names = _narrowed(
        names,
        lambda at: full(at) or more_names(at),
        lambda at: varied(at) or len(columns[at]) == 1,
        lambda at: _holds_names(columns[at]) or all(len(cell) == 1 for cell in columns[at]),
    )
    name = _only(names, body, body[0].line, _two_name_columns)
    numbers = [at for at in numbers if full(at)]
    if len(body) > 1 and len(numbers) > 1 and not any(map(varied, numbers)):
        numbers = []  # the year and the class
    numbers = _narrowed(numbers, varied, lambda at: max(map(len, columns[at])) < 5, lambda at: at < name)
    return [Block(_only(numbers, body, body[0].line, _two_number_columns) if numbers else None, name)]


def _check_name_heading(rows: list[Row]) -> None:
    """A header whose headings are all known, and none is for names, leaves nothing to guess."""
    for row in rows:
        titles = list(filter(None, row.cells))
        roles = set(map(role_of, titles))
        if (
            "number" in roles
            and "name" not in roles
            and all(role_of(t) or is_someone_else(t) for t in titles)
        ):
            cause = phrase("No column is headed “Name”.")
            raise on_line(row.line, "no-name-column", cause)


def _is_wordy(cell: str) -> bool:
    if cell.startswith("="):
        return cells.number_in(cell) is None
    return cells.has_letters(cell) and not cells.is_detail(cell)


def _is_numbered(row: Row) -> bool:
    return (
        any(cells.number_in(cell) is not None for cell in row.cells)
        and any(map(_is_wordy, row.cells))
        and not cells.is_total(row.cell(0))
    )


def _holds_names(column: list[str]) -> bool:
    return cells.mostly(map(cells.looks_like_name, column))


def _alternate(numbers: list[int], names: list[int]) -> bool:
    kinds = [column in numbers for column in sorted(numbers + names)]
    return len(numbers) == len(names) and kinds == [kinds[0], not kinds[0]] * len(names)


def _narrowed(columns: list[int], *tests: Callable[[int], bool]) -> list[int]:
    """Applies each test in turn, unless it would leave nothing."""
    for test in tests:
        columns = list(filter(test, columns)) or columns
    return columns


def _only(
    columns: list[int], body: list[Row], line: int, fault: Callable[[int, int, int], RosterError]
) -> int:
    """The one column, of which any others must be copies."""
    first, *others = columns
    for other in others:
        for row in body:
            one, two = row.cell(first), row.cell(other)
            if (cells.number_in(one) or one) != (cells.number_in(two) or two):
                raise fault(line, first + 1, other + 1)
    return first


def _two_name_columns(line: int, first: int, second: int) -> RosterError:
    cause = phrase(
        "The names could be in column {first} or {second}. "
        "Write one pupil on each line, and the heading “Name” over just one column.",
        first=first,
        second=second,
    )
    return on_line(line, "two-name-columns", cause)


def _two_number_columns(line: int, first: int, second: int) -> RosterError:
    cause = phrase(
        "The numbers could be in column {first} or {second}. "
        "Put the headings “No.” and “Name” over just one column each.",
        first=first,
        second=second,
    )
    return on_line(line, "two-number-columns", cause)
