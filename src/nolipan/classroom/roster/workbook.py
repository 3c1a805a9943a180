"""Takes the sheets out of an xlsx, xls or ods workbook."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from nolipan.classroom.roster.cells import tidy
from nolipan.classroom.roster.model import (
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    RosterError,
    Row,
    Sheet,
    too_many_pupils,
)
from nolipan.files import textfile
from nolipan.i18n.phrases import phrase

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_MAX_UNPACKED_BYTES = 10 * 1024 * 1024
_MAX_SECONDS = 30  # by the clock, on a busy machine; the process limits its own processor time
_PROCESS = Path(__file__).with_name("workbook_process.py")


def workbook_sheets(content: bytes) -> list[Sheet]:
    """Return each visible sheet that holds something.

    calamine runs in a process of its own. It lays a sheet out as a full grid, so a small file can ask for
    gigabytes, and when Rust cannot have them it ends the process.
    """
    if content.startswith(ZIP) and _unpacked_size(content) > _MAX_UNPACKED_BYTES:
        raise _too_large()
    command = [sys.executable, "-P", str(_PROCESS), str(MAX_COLUMNS), str(MAX_CELLS)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=_MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired as error:
        raise _too_large() from error
    found = "too-large" if done.returncode else json.loads(done.stdout)
    if isinstance(found, str):
        raise {"locked": locked, "damaged": _damaged, "too-large": _too_large}[found]()
    if any(len(rows) > MAX_ROWS for _, rows in found):
        raise too_many_pupils()
    sheets = [
        Sheet(_text(name), tuple(row for line, texts in rows if any((row := _row(line, texts)).cells)))
        for name, rows in found
    ]
    return [sheet for sheet in sheets if sheet.rows]


def locked() -> RosterError:
    reason = phrase("This file has a password. Save it without one, or copy the names and paste them.")
    return RosterError("locked-workbook", reason)


def _unpacked_size(content: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except Exception as error:  # a damaged archive raises whatever zipfile trips over
        raise _damaged() from error


def _row(line: int, texts: list[str]) -> Row:
    return Row(line, tuple(map(_text, texts)))


def _text(text: str) -> str:
    return text and tidy(textfile.decode(text))


def _damaged() -> RosterError:
    reason = phrase("This workbook is damaged. Save it again, or copy the names and paste them.")
    return RosterError("damaged-workbook", reason)


def _too_large() -> RosterError:
    reason = phrase("This workbook holds too much. Copy the class into a new one.")
    return RosterError("workbook-too-large", reason)
