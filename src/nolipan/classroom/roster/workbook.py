"""Takes the rows out of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from nolipan import textfile
from nolipan.classroom.roster.cells import tidy
from nolipan.classroom.roster.model import MAX_COLUMNS, MAX_ROWS, NO_VALUE, RosterError, Row, too_many_pupils
from nolipan.errors import NolipanError
from nolipan.phrases import phrase

_MAX_UNPACKED_BYTES = 10 * 1024 * 1024
_MAX_CELLS = 3_000_000  # empty ones too: one far-off cell takes a few bytes and implies all before it

_Place = tuple[str, int, int]


def sheets(content: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise _too_large()
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that openpyxl drops
            texts = _texts(content)
    except NolipanError:
        raise
    except Exception as error:  # a damaged file raises whatever zipfile, zlib or the XML parser trips over
        raise RosterError(
            "damaged-workbook",
            phrase("This workbook is damaged. Save it again, or copy the names and paste them."),
        ) from error
    grids: dict[str, dict[int, dict[int, str]]] = {}
    for (title, line, column), text in texts.items():
        if text:
            grids.setdefault(title, {}).setdefault(line, {})[column] = text
    if any(len(grid) > MAX_ROWS for grid in grids.values()):
        raise too_many_pupils()
    return {
        title: [Row(line, tuple(row.get(at, "") for at in range(max(row) + 1))) for line, row in grid.items()]
        for title, grid in grids.items()
    }


def _texts(content: bytes) -> dict[_Place, str]:
    texts = {place: _text(cell) for place, cell in _cells(content, results=True)}
    # A formula that no spreadsheet has worked out looks like an empty cell, until it is read as a formula.
    for place, cell in _cells(content, results=False):
        if cell.data_type == "f" and place not in texts:
            typed = isinstance(cell.value, str) and not re.search(r"[A-Za-z]\$?[\d(]|^=$", cell.value)
            texts[place] = tidy(cell.value) if typed else NO_VALUE
    return texts


def _cells(content: bytes, *, results: bool) -> Iterator[tuple[_Place, Any]]:
    import openpyxl  # slow to import, and most lists are text

    seen = 0
    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)
    with closing(book):
        visible: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs declare a size that leaves rows out
            for line, row in enumerate(sheet.iter_rows(), 1):
                seen += 1 + len(row)
                if seen > _MAX_CELLS:
                    raise _too_large()
                for column, cell in enumerate(row[:MAX_COLUMNS]):
                    if cell.value is not None or cell.data_type == "str":  # a formula that gave ""
                        yield (sheet.title, line, column), cell


def _text(cell: Any) -> str:  # noqa: ANN401
    if cell.data_type == "e":
        return NO_VALUE
    text = "" if cell.value is None else str(cell.value)
    return tidy(textfile.decode(text.replace("_x000D_", " ")))


def _too_large() -> RosterError:
    return RosterError(
        "workbook-too-large", phrase("This workbook holds too much. Copy the class into a new one.")
    )
