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
_MAX_LETTERS = 2_000_000  # a text is saved once, however many cells show it
_MOST_READINGS = 4  # of the whole file; openpyxl needs two

_Place = tuple[str, int, int]


def sheets(content: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that openpyxl drops
            texts = _texts(_unpacked(content))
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


def _unpacked(content: bytes) -> bytes:
    """The same archive without compression, so that the bytes read from it measure the work."""
    plain = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(plain, "w") as copy:
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise _too_large()
        for part in archive.infolist():
            with archive.open(part) as file:
                data = file.read(part.file_size)  # with no size given, all is inflated before it is cut
            if b"<!ENTITY" in data.replace(b"\0", b""):  # in any encoding; no spreadsheet writes one
                raise zipfile.BadZipFile("an XML entity can stand for any amount of text")
            copy.writestr(part.filename, data)
    return plain.getvalue()


class _Metered(io.BytesIO):
    """Stops a workbook that names one part as many sheets, to have it read over and over."""

    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._left = _MOST_READINGS * len(content)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._left -= len(data)
        if self._left < 0:
            raise zipfile.BadZipFile("a part is used too often")
        return data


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

    seen = letters = 0
    book = openpyxl.load_workbook(_Metered(content), read_only=True, data_only=results, keep_links=False)
    with closing(book):
        visible: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs declare a size that leaves rows out
            for line, row in enumerate(sheet.iter_rows(), 1):
                seen += 1 + len(row)
                if seen > _MAX_CELLS:
                    raise _too_large()
                for column, cell in enumerate(row[:MAX_COLUMNS]):
                    if isinstance(cell.value, str) and (letters := letters + len(cell.value)) > _MAX_LETTERS:
                        raise _too_large()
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
