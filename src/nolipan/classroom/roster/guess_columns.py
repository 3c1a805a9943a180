"""Guesses what each column of a table holds: by its heading, or failing that by its cells."""

from collections.abc import Callable, Sequence

from nolipan.classroom.roster import cells
from nolipan.classroom.roster.choices import Use
from nolipan.classroom.roster.headings import columns_for, may_mean_surname, role_of
from nolipan.classroom.roster.model import MAX_BLOCKS, RosterError, Row, no_pupils, on_line
from nolipan.classroom.roster.table import Table
from nolipan.i18n.phrases import phrase

_Uses = dict[int, Use]


def guess_columns(table: Table, doubts: list[RosterError]) -> tuple[Use, ...]:
    """Return a use for each column, and add to `doubts` if there is another way to read them."""
    if table.header and table.is_headed:
        uses = _by_headings(table.header, table.body, doubts)
    elif table.header and _only_names_are_headed(table.header, table.body):
        uses = {next(at for at, cell in enumerate(table.header.cells) if cell): "name"}
    else:
        uses = _by_cells(table.body, doubts)
    return tuple(uses.get(at, "ignore") for at in range(table.width))


def _only_names_are_headed(header: Row, body: Sequence[Row]) -> bool:
    unnumbered = all(cells.number_in(cell) is None for row in body for cell in row.cells[: len(header.cells)])
    return unnumbered and len(header.cells) > 1 and any(len(row.cells) > 1 for row in body)


def _by_headings(header: Row, body: Sequence[Row], doubts: list[RosterError]) -> _Uses:
    def values(column: int) -> list[str]:
        return [cell for row in body if (cell := row.cell(column)) and not role_of(cell)]

    def filled(columns: list[int]) -> list[int]:
        return [column for column in columns if any(map(cells.has_letters, values(column)))]

    names, givens = filled(columns_for("name", header)), filled(columns_for("given", header))
    # 성 heads the surname in some lists and the gender in others.
    surnames = [at for at in columns_for("surname", header) if not all(map(cells.is_gender, values(at)))]
    if names and givens and _is_surname(header, body, names[0], givens[0]):
        names, surnames = [], surnames or names
    if names and givens:
        surnames = []
    names = names or givens or (columns_for("name", header) or columns_for("given", header))[:1]

    ids = columns_for("id", header)
    # A gradebook's ids belong to its accounts, and mean nothing to the class.
    gradebook = bool(columns_for("account", header)) or bool(
        ids and any(map(cells.is_placeholder, values(names[0])))
    )
    numbers = [column for column in columns_for("number", header) if values(column)] or [
        column
        for column in ([] if gradebook else ids)
        if cells.mostly(cells.number_in(value) is not None for value in values(column))
    ]
    if len(numbers) == len(columns_for("name", header)):
        numbers = numbers[: len(names)]  # an empty second block may still have its numbers printed
    if not (len(names) > 1 and _alternate(numbers, names)):
        names = _first(names, body, header.line, _two_name_columns, doubts)
        surnames = _first(surnames, body, header.line, _two_name_columns, doubts)
        numbers = _first(numbers, body, header.line, _two_number_columns, doubts)

    uses: _Uses = dict.fromkeys(numbers, "number")
    if len(surnames) == len(names):
        # Given names are joined from the left, so a middle name that stands before the first is left out.
        middle = [at for at in columns_for("middle", header) if len(names) == 1 and at > names[0]][:1]
        return {**uses, **dict.fromkeys([*names, *middle], "given"), **dict.fromkeys(surnames, "surname")}
    commas = cells.mostly("," in name for name in values(names[0]) if not cells.is_placeholder(name))
    turned = commas and (gradebook or "," in header.cell(names[0]))
    return uses | dict.fromkeys(names, "surname-first" if turned else "name")


def _is_surname(header: Row, body: Sequence[Row], name: int, given: int) -> bool:
    """Tell whether a column called Name holds surnames, rather than whole names that repeat the given one."""
    pairs = [(row.cell(name), row.cell(given)) for row in body if row.cell(given)]
    repeats = cells.mostly(len(whole.split()) > 1 and part.split()[0] in whole for whole, part in pairs)
    return may_mean_surname(header.cell(name)) and not repeats


def _by_cells(rows: Sequence[Row], doubts: list[RosterError]) -> _Uses:
    if header := next(filter(_heads_no_names, rows), None):
        doubts.append(on_line(header.line, "no-name-column", phrase("No column is headed “Name”.")))
    numbered = [row for row in rows if _is_numbered(row)]
    body = numbered or [row for row in rows if not cells.is_remark(" ".join(row.cells).strip())] or rows
    columns: dict[int, list[str]] = {}
    for row in body:
        for at, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(at, []).append(cell)
    numbers = sorted(
        at for at, found in columns.items() if cells.mostly(cells.number_in(c) is not None for c in found)
    )
    names = sorted(at for at, found in columns.items() if cells.mostly(map(_is_wordy, found)))
    if not names:
        doubts.append(no_pupils())
        return {}
    labels = [cell for at in numbers for cell in columns[at]]
    if not (
        len(names) > 1
        and _alternate(numbers, names)
        and len(set(labels)) == len(labels)
        and all(_holds_names(columns[at]) for at in names)
    ):
        names = _likeliest_names(names, columns, len(body), numbered=bool(numbered))
        names = _first(names, body, body[0].line, _two_name_columns, doubts)
        numbers = _likeliest_numbers(numbers, columns, len(body), names[0])
        numbers = _first(numbers, body, body[0].line, _two_number_columns, doubts)
    return {**dict.fromkeys(numbers, "number"), **dict.fromkeys(names, "name")}


def _likeliest_names(
    names: list[int], columns: dict[int, list[str]], height: int, *, numbered: bool
) -> list[int]:
    def more_names(at: int) -> bool:
        """Tell whether a column with few cells holds names, or the rest of `Park, Mina`, and not notes."""
        if numbered or any(map(cells.is_hangul, columns[at])):
            return cells.mostly(map(cells.is_full_korean_name, columns[at]))
        return _holds_names(columns[at])

    return _narrowed(
        names,
        lambda at: 2 * len(columns[at]) > height or more_names(at),
        lambda at: len(set(columns[at])) > 1 or len(columns[at]) == 1,
        lambda at: _holds_names(columns[at]) or all(len(cell) == 1 for cell in columns[at]),
    )


def _likeliest_numbers(
    numbers: list[int], columns: dict[int, list[str]], height: int, name: int
) -> list[int]:
    def varied(at: int) -> bool:
        return len(set(columns[at])) > 1

    numbers = [at for at in numbers if 2 * len(columns[at]) > height]
    if height > 1 and len(numbers) > 1 and not any(map(varied, numbers)):
        return []  # the year and the class
    return _narrowed(numbers, varied, lambda at: max(map(len, columns[at])) < 5, lambda at: at < name)


def _heads_no_names(row: Row) -> bool:
    """Tell whether a row is a header that we understand, with no heading for names."""
    titles = list(filter(None, row.cells))
    roles = set(map(role_of, titles))
    return {"id", "account"} <= roles or (
        "number" in roles and all(role_of(t) or cells.names_an_adult(t) for t in titles)
    )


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
    return len(numbers) == len(names) <= MAX_BLOCKS and kinds == [kinds[0], not kinds[0]] * len(names)


def _narrowed(columns: list[int], *tests: Callable[[int], bool]) -> list[int]:
    """Apply each test in turn, unless it would leave nothing."""
    for test in tests:
        columns = list(filter(test, columns)) or columns
    return columns


def _first(
    columns: list[int],
    body: Sequence[Row],
    line: int,
    doubt: Callable[[int, int, int], RosterError],
    doubts: list[RosterError],
) -> list[int]:
    """Keep only the first column, with a doubt if another is not a copy of it."""

    def contents(column: int) -> list[int | str]:
        return [cells.number_in(row.cell(column)) or row.cell(column) for row in body]

    first = contents(columns[0]) if len(columns) > 1 else []
    if other := next((column for column in columns[1:] if contents(column) != first), None):
        doubts.append(doubt(line, columns[0] + 1, other + 1))
    return columns[:1]


def _two_name_columns(line: int, first: int, second: int) -> RosterError:
    cause = phrase("The names could be in column {first} or {second}.", first=first, second=second)
    return on_line(line, "two-name-columns", cause)


def _two_number_columns(line: int, first: int, second: int) -> RosterError:
    cause = phrase("The numbers could be in column {first} or {second}.", first=first, second=second)
    return on_line(line, "two-number-columns", cause)
