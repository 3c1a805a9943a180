"""What the parts of the reader hand to each other."""

from dataclasses import dataclass

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import Phrase, phrase

MAX_BYTES = 1024 * 1024
MAX_PUPILS = 500
MAX_ROWS = 4 * MAX_PUPILS  # that hold something: pupils, titles, and numbers that nobody has
MAX_COLUMNS = 400  # an attendance sheet may have one for each day
MAX_BLOCKS = 12  # lists side by side
MAX_CELLS = 250_000  # in all the sheets of a file, counting the gaps within each row
MAX_GUESSED_CELLS = 100 * MAX_PUPILS  # without a header, every cell has to be looked at


class RosterError(NolipanError):
    """A class list that is unreadable, ambiguous or too large."""

    @property
    def line(self) -> int | None:
        """The line that is at fault, if it is one line."""
        line = self.reason.values.get("line")
        return line if isinstance(line, int) else None


@dataclass(frozen=True)
class Entry:
    """One pupil on a class list."""

    number: int
    name: str


@dataclass(frozen=True)
class Row:
    """A line of text or a row of a sheet, with its cells tidied."""

    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        """How many of the cells hold something."""
        return len(self.cells) - self.cells.count("")

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """The rows of a text, or of one sheet of a workbook. `doubt` says why they may have been cut wrongly."""

    name: str
    rows: tuple[Row, ...]
    doubt: RosterError | None = None


def on_line(line: int, code: str, cause: Phrase) -> RosterError:
    return RosterError(code, phrase("Line {line}: {cause}", line=line, cause=cause))


def no_pupils() -> RosterError:
    return RosterError("no-pupils", phrase("No names were found. Write one pupil on each line."))


def too_many_pupils() -> RosterError:
    return RosterError(
        "too-many-pupils", phrase("A class list holds at most {most} pupils.", most=MAX_PUPILS)
    )
