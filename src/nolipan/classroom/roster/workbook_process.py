"""The program that runs calamine for workbook.py. It imports nothing of Nolipan, so that it starts quickly.

Its arguments are the most columns and cells to read, and its input is the workbook. It prints JSON: either
`[[name, [[line, cells], …]], …]` or one of `"locked"`, `"damaged"` and `"too-large"`.
"""

import datetime
import io
import json
import re
import sys
import zipfile
from contextlib import suppress

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

_MAX_MEMORY_BYTES = 384 * 1024 * 1024
_MAX_PROCESSOR_SECONDS = 4
_MAX_STYLE_BYTES = 1024 * 1024
_MAX_LETTERS = 2_000_000  # a text is saved once, however many cells show it

# A cell of an xlsx sheet beyond column ZZ or row 9999.
_FAR_CELL = re.compile(
    rb'<c (?=[^<>]*\br="(?:[A-Z]{3}|[A-Z]++\d{5}))[^<>]*+(?<!/)>(?:[^<]|<(?!/?c[ >]))*+</c>'
)
# A formula that no spreadsheet has worked out. One that gave an empty text has the type `str`.
_NO_RESULT = re.compile(
    rb'<c (?![^<>]*t="str")[^<>]*?(r="\w+")[^<>]*+><f>([^<]*+)</f>(?:<v ?/>|<v></v>)?</c>'
)
# Thousands of equal rows or cells in an ods sheet. If they are no gap, 999 are still too many for a class.
_LONG_RUN = re.compile(rb'(number-(?:rows|columns)-repeated=)"\d{4,}"')

_Rows = list[tuple[int, list[str]]]


class _TooLargeError(Exception):
    pass


def main() -> None:
    _limit_this_process()
    found: str | list[tuple[str, _Rows]]
    try:
        found = _sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))
    except PasswordError:
        found = "locked"
    except (_TooLargeError, MemoryError):
        found = "too-large"
    except BaseException as error:  # a panic in Rust is not an Exception
        found = "too-large" if "limit exceeded" in str(error) else "damaged"
    print(json.dumps(found))


def _limit_this_process() -> None:
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_AS: _MAX_MEMORY_BYTES,
            resource.RLIMIT_CPU: _MAX_PROCESSOR_SECONDS,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # macOS has no limit on memory
                resource.setrlimit(kind, (most, most))


def _sheets(content: bytes, max_columns: int, max_cells: int) -> list[tuple[str, _Rows]]:
    book = CalamineWorkbook.from_filelike(
        _prepared(content) if content.startswith(b"PK") else io.BytesIO(content)
    )
    sheets: list[tuple[str, _Rows]] = []
    cells = letters = 0
    for index, about in enumerate(book.sheets_metadata):
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_index(index)
        if sheet.start is None:
            continue
        sheets.append((about.name, rows := []))
        margin = [""] * min(sheet.start[1], max_columns)  # calamine gives the rows above, but not these
        for line, values in enumerate(sheet.iter_rows(), 1):
            if values.count("") == len(values):
                continue
            texts = (margin + [_text(value) for value in values[:max_columns]])[:max_columns]
            while texts and not texts[-1]:
                texts.pop()
            cells, letters = cells + len(texts) + 1, letters + sum(map(len, texts))
            if cells > max_cells or letters > _MAX_LETTERS:
                raise _TooLargeError
            rows.append((line, texts))
    return sheets


def _prepared(content: bytes) -> io.BytesIO:
    """Return a zipped workbook without its wide gaps, and with the failed formulas of an xlsx made visible.

    calamine would lay out every cell of a gap, and would give a failed formula as an empty cell.
    """
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(result, "w") as copy:
        for part in archive.infolist():
            if part.filename.endswith("styles.xml") and part.file_size > _MAX_STYLE_BYTES:
                continue  # they take much memory, and only tell dates from numbers
            with archive.open(part) as file:
                data = file.read(part.file_size)  # with no size given, all is inflated before it is cut
            if b"<!ENTITY" in data:
                raise zipfile.BadZipFile("no spreadsheet declares an XML entity")
            if part.filename.endswith("workbook.xml") and data.count(b"<sheet ") > len(archive.infolist()):
                raise zipfile.BadZipFile("one part is named as many sheets, to have it read over and over")
            if "worksheets/" in part.filename:
                data = _NO_RESULT.sub(_as_text, _FAR_CELL.sub(b"", data)).replace(b' t="e"', b' t="str"')
            elif part.filename == "content.xml":
                data = _LONG_RUN.sub(rb'\1"999"', data)
            copy.writestr(part.filename, data)
    result.seek(0)
    return result


def _as_text(cell: re.Match[bytes]) -> bytes:
    """Give a formula with no result an error as its text, unless it looks like a name typed with an `=`."""
    is_formula = re.search(rb"[A-Za-z]\$?[\d(]|^$", cell[2])
    return b'<c %b t="str"><v>%b</v></c>' % (cell[1], b"#N/A" if is_formula else b"=" + cell[2])


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return str(value.date())
    return str(value)


if __name__ == "__main__":
    main()
