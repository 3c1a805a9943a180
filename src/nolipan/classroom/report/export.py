"""Sheets as files that Excel opens with Korean intact, and with text left as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime

from nolipan.classroom.report.sheets import Cell, Sheet
from nolipan.locales import Language
from nolipan.phrases import Phrase

# A CSV has no types, so Excel runs what begins like a formula, and turns 5-2, 007 or TRUE into a value.
_NOT_LEFT_AS_TEXT = re.compile(
    r"[=+\-@\t\r'].*|[\d\s.,:/%()$₩eE+\-년월일]*\d[\d\s.,:/%()$₩년월일]*|true|false|#.*"
    r"|[\d\s./-]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d+",
    re.IGNORECASE | re.DOTALL,
)
_WIDEST_COLUMN = 60


def as_csv(sheet: Sheet, language: Language) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_for_csv(cell, language) for cell in row] for row in [sheet.header, *sheet.rows]
    )
    # Without the byte-order mark, Excel reads the file in the system's code page.
    return text.getvalue().encode("utf-8-sig")


def _for_csv(cell: Cell, language: Language) -> object:
    value = _worded(cell, language)
    if isinstance(value, str) and _NOT_LEFT_AS_TEXT.fullmatch(unicodedata.normalize("NFKC", value)):
        return f"'{value}"
    return f"{value:%Y-%m-%d %H:%M}" if isinstance(value, datetime) else value


def as_xlsx(sheets: Iterable[Sheet], language: Language) -> bytes:
    from openpyxl import Workbook  # slow to load, and rarely needed
    from openpyxl.styles import Font, PatternFill

    book = Workbook()
    book.remove(book.worksheets[0])
    for sheet in sheets:
        page = book.create_sheet(language.say(sheet.title))
        for row in [sheet.header, *sheet.rows]:
            page.append([_worded(cell, language) for cell in row])
        for column in page.columns:
            column[0].font, column[0].fill = Font(bold=True), PatternFill("solid", fgColor="F3E7D1")
            for cell in column:
                if isinstance(cell.value, str):
                    # openpyxl takes text that begins with = for a formula, and #N/A for an error.
                    cell.data_type, cell.number_format = "s", "@"
                elif isinstance(cell.value, datetime):
                    cell.number_format = "yyyy-mm-dd hh:mm"
            width = max(_width(str(cell.value or "")) for cell in column) + 4
            page.column_dimensions[column[0].column_letter].width = min(width, _WIDEST_COLUMN)
        page.freeze_panes, page.auto_filter.ref = "A2", page.dimensions
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _worded(cell: Cell, language: Language) -> str | float | datetime | None:
    value = language.say(cell) if isinstance(cell, Phrase) else cell
    return re.sub("[\ufffe\uffff]", "\ufffd", value) if isinstance(value, str) else value  # XML has no such


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
