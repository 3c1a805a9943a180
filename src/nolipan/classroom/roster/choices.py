"""Reads the pupils from a table, given what each column holds and which rows are pupils."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from nolipan.classroom.roster import cells
from nolipan.classroom.roster.model import (
    MAX_BLOCKS,
    MAX_PUPILS,
    Entry,
    RosterError,
    Row,
    no_pupils,
    on_line,
    too_many_pupils,
)
from nolipan.errors import NolipanError
from nolipan.i18n.phrases import excerpt, phrase
from nolipan.runtime.names import checked_name

# `surname-first` is for cells like `Park, Mina`, which are turned round.
Use = Literal["number", "name", "surname", "given", "surname-first", "ignore"]
USES: tuple[Use, ...] = get_args(Use)


@dataclass(frozen=True)
class Block:
    """The columns of one list. A page may have several side by side."""

    number: int | None
    names: tuple[int, ...]  # the whole name, or the given names
    surnames: tuple[int, ...] = ()
    turned: bool = False

    def read(self, row: Row, *, spaced: bool = True) -> tuple[str, str]:
        """Return the text of a row's number, and its name. `spaced` is for names in Han script."""
        label = row.cell(self.number)
        given, surname = (" ".join(filter(None, map(row.cell, at))) for at in (self.names, self.surnames))
        if self.turned and "," in given:
            surname, given = map(str.strip, given.split(",", 1))
        name = _joined(given, surname, spaced=spaced)
        if not name and len(parts := cells.split_numbered(label)) == 2 and not cells.is_remark(parts[1]):
            return parts[0], parts[1]  # typed with a space, into a list that has tabs
        return label, name


class _Pupil(NamedTuple):
    line: int
    number: int | None
    name: str


def blocks_of(columns: Sequence[Use]) -> list[Block]:
    """Group the columns into lists: the first number goes with the first name, and so on."""

    def having(*uses: Use) -> list[int]:
        return [at for at, use in enumerate(columns) if use in uses]

    numbers, whole = having("number"), having("name", "surname-first")
    givens, surnames = having("given"), having("surname")
    if len(whole + givens + surnames) > 2 * MAX_BLOCKS:
        raise too_many_pupils()
    if whole and givens and surnames:
        reason = phrase("Choose either a column with the whole name, or the surname and the given name.")
        raise RosterError("two-name-columns", reason)
    # Beside one part of a name, a column called Name can only be the other part.
    givens, surnames = givens or (whole if surnames else []), surnames or (whole if givens else [])
    if not (whole or givens or surnames):
        raise RosterError("no-name-column", phrase("Choose the column that holds the names."))
    parts: list[tuple[tuple[int, ...], tuple[int, ...]]]
    if not (givens or surnames):
        parts = [((at,), ()) for at in whole]
    elif len(givens) == len(surnames):
        parts = [((given,), (surname,)) for given, surname in zip(givens, surnames, strict=True)]
    else:
        parts = [(tuple(givens), tuple(surnames))]
    if numbers and len(numbers) != len(parts):
        reason = phrase("Choose one column of numbers for each column of names, or none at all.")
        raise RosterError("two-number-columns", reason)
    return [
        Block(numbers[at] if numbers else None, names, rest, "surname-first" in (columns[n] for n in names))
        for at, (names, rest) in enumerate(parts)
    ]


def entries_in(rows: Sequence[Row], columns: Sequence[Use]) -> list[Entry]:
    """Return the pupils in these rows. Without a column of numbers, they are numbered from 1."""
    blocks = blocks_of(columns)
    down: list[_Pupil] = []
    for block in blocks:
        down.extend(_pupils(rows, block, beside_others=len(blocks) > 1))
        if len(down) > MAX_PUPILS:
            raise too_many_pupils()
    if not down:
        raise no_pupils()
    across = sorted(down, key=lambda pupil: pupil.line)
    numbers = [pupil.number or 0 for pupil in across]
    entries: list[Entry] = []
    lines: dict[int, int] = {}
    for place, pupil in enumerate(across if numbers == sorted(numbers) else down, 1):
        number = pupil.number or place
        if number in lines:
            cause = phrase(
                "Number {number} is on line {other} too. Keep one class in a list, and use each number once.",
                number=number,
                other=lines[number],
            )
            raise on_line(pupil.line, "repeated-number", cause)
        lines[number] = pupil.line
        entries.append(Entry(number, _checked_name(pupil)))
    return entries


def _joined(given: str, surname: str, *, spaced: bool) -> str:
    """Join the parts of a name in the order of its script. Either may already hold the whole name."""
    if not (given and surname):
        return given or surname
    if cells.is_hangul(surname + given) or cells.is_han_or_kana(surname + given):
        if len(given) > 2 and given.startswith(surname):
            return given
        return f"{surname} {given}" if spaced and not cells.is_hangul(given) else surname + given
    return given if given.endswith(f" {surname}") else f"{given} {surname}"


def _pupils(rows: Sequence[Row], block: Block, *, beside_others: bool) -> Iterator[_Pupil]:
    # Japanese names have a space and Chinese ones do not. Chinese surnames are mostly one character.
    spaced = not cells.mostly(len(row.cell(at)) == 1 for at in block.surnames for row in rows)
    for row in rows:
        label, name = block.read(row, spaced=spaced)
        number = cells.pupil_number(label)
        if beside_others and number is None and cells.is_remark(label or name):
            continue  # a total under the shorter list
        if block.number is None or number:
            if name:
                yield _Pupil(row.line, number, name)
        elif label and name:
            cause = phrase("“{text}” is not a pupil's number.", text=excerpt(label))
            raise on_line(row.line, "bad-number", cause)
        elif name or cells.has_letters(label):
            cause = phrase(
                "“{text}” has no number. Number every pupil, or none.", text=excerpt(name or label)
            )
            raise on_line(row.line, "no-number", cause)


def _checked_name(pupil: _Pupil) -> str:
    try:
        name = checked_name(pupil.name)
    except NolipanError as error:
        raise on_line(pupil.line, error.code, error.reason) from error
    if not name:
        raise on_line(pupil.line, "bad-name", phrase("A name is one line of ordinary text."))
    return name
