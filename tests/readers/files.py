"""Workbooks and profiles, made to order."""

import io
import json
import zipfile

from tests.support.cases import TESTS

ROSTERS = TESTS / "rosters"
with zipfile.ZipFile(ROSTERS / "titled.xlsx") as _book:
    PARTS = {name: _book.read(name).decode() for name in _book.namelist() if "theme" not in name}
SHEET, BOOK = "xl/worksheets/sheet1.xml", "xl/workbook.xml"


def workbook(changes):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as book:
        for name, text in (PARTS | changes).items():
            book.writestr(zipfile.ZipInfo(name), text.encode(errors="replace"), zipfile.ZIP_DEFLATED)
    return content.getvalue()


def profile(notes, name="a"):
    return json.dumps({"nolipan-profile": 1, "name": name, "notes": notes}).encode()
