"""From a file or pasted text to checked entries."""

import re

from nolipan import textfile
from nolipan.classroom.roster import workbook
from nolipan.classroom.roster.cells import looks_like_name, mostly
from nolipan.classroom.roster.headings import find_header
from nolipan.classroom.roster.model import (
    MAX_BYTES,
    MAX_PUPILS,
    NO_VALUE,
    Entry,
    Pupil,
    RosterError,
    Row,
    no_pupils,
    on_line,
    too_many_pupils,
)
from nolipan.classroom.roster.table import pupils_in
from nolipan.classroom.roster.text import text_rows
from nolipan.errors import NolipanError
from nolipan.phrases import excerpt, phrase
from nolipan.rooms.seats import checked_name

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# How a file begins, and the name of a part that tells it from others that begin so.
_OTHER_FORMATS = (
    (b"%PDF", b"", "PDF"),
    (b"HWP Document", b"", "HWP"),
    (_OLE, b"HWP Document", "HWP"),
    (_OLE, "WordDocument".encode("utf-16-le"), "Word"),
    (_OLE, b"", "Excel 97-2003 (.xls)"),
    (_ZIP, b"xl/workbook.bin", "xlsb"),
    (_ZIP, b"word/document", "Word"),
    (_ZIP, b"application/hwp+zip", "HWPX"),
    (_ZIP, b"vnd.oasis.opendocument", "OpenDocument"),
    (_ZIP, b"Index/Document.iwa", "Numbers"),
    (b"\x89PNG", b"", "PNG"),
    (b"\xff\xd8\xff", b"", "JPEG"),
)
_MARKUP = {
    "RTF": re.compile(r"\{\\rtf"),
    "HTML/XML": re.compile(r"<(?:\?xml|!doctype|html|table|meta|head|body)", re.IGNORECASE),
    "JSON": re.compile(r'\[\s*[{\["]|\{\s*"'),
}
_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
_LOST_LETTERS = re.compile(r"\ufffd|\?\?")


def read_roster(content: bytes | str) -> list[Entry]:
    """The pupils in a file's bytes or in pasted text, in their order. Raises only `RosterError`."""
    size = len(content if isinstance(content, bytes) else content.encode(errors="replace"))
    if size > MAX_BYTES:
        raise RosterError(
            "roster-too-large", phrase("A class list is at most {size} MB.", size=MAX_BYTES >> 20)
        )
    try:
        return _entries(_text_pupils(content) if isinstance(content, str) else _file_pupils(content))
    except RosterError:
        raise
    except NolipanError as error:
        raise RosterError(error.code, error.reason) from error


def _file_pupils(content: bytes) -> list[Pupil]:
    if content.startswith(_OLE) and "EncryptedPackage".encode("utf-16-le") in content:
        raise RosterError(
            "locked-workbook",
            phrase("This file has a password. Save it without one, or copy the names and paste them."),
        )
    for start, part, kind in _OTHER_FORMATS:
        if content.startswith(start) and part in content:
            raise _other_format(kind)
    if content.startswith(_ZIP):
        return _workbook_pupils(workbook.sheets(content))
    pupils = _text_pupils(content)
    for pupil in pupils:
        if _FORMULA_ERROR.fullmatch(pupil.name):
            raise _no_result(pupil.line)
        if _LOST_LETTERS.search(pupil.name):
            cause = phrase(
                "“{text}” lost its letters when the file was saved. Save it as xlsx or CSV UTF-8.",
                text=excerpt(pupil.name),
            )
            raise on_line(pupil.line, "lost-letters", cause)
    return pupils


def _text_pupils(content: bytes | str) -> list[Pupil]:
    text = textfile.decode(content)
    for kind, start in _MARKUP.items():
        if start.match(text.lstrip()):
            raise _other_format(kind)
    return pupils_in(text_rows(text))


def _other_format(kind: str) -> RosterError:
    reason = phrase(
        "{kind} files cannot be read. Save the list as xlsx or CSV, or copy the names and paste them.",
        kind=kind,
    )
    return RosterError("other-format", reason)


def _workbook_pupils(sheets: dict[str, list[Row]]) -> list[Pupil]:
    """The one sheet that is a class list, beside any covers, notes and copies."""
    lists: dict[str, list[Pupil]] = {}
    faults: list[RosterError] = []
    for title, rows in sheets.items():
        try:
            lists[title] = pupils_in(rows)
        except RosterError as error:
            if find_header(rows) and error.code != "no-pupils":
                raise
            faults.append(error)
    lists = {title: pupils for title, pupils in lists.items() if pupils}
    sure = [
        title for title, pupils in lists.items() if find_header(sheets[title]) or _is_numbered_list(pupils)
    ]
    if not sure and (fault := next((fault for fault in faults if fault.code != "no-pupils"), None)):
        raise fault
    if not lists:
        raise no_pupils()
    first, *others = sure or lists
    for other in others:
        if [(p.number, p.name) for p in lists[other]] != [(p.number, p.name) for p in lists[first]]:
            reason = phrase(
                "The sheets “{first}” and “{second}” both hold a list. Keep one, or copy it and paste it.",
                first=excerpt(first),
                second=excerpt(other),
            )
            raise RosterError("several-sheets", reason)
    return lists[first]


def _is_numbered_list(pupils: list[Pupil]) -> bool:
    return pupils[0].number is not None and mostly(looks_like_name(pupil.name) for pupil in pupils)


def _entries(pupils: list[Pupil]) -> list[Entry]:
    if not pupils:
        raise no_pupils()
    if len(pupils) > MAX_PUPILS:
        raise too_many_pupils()
    entries: list[Entry] = []
    lines: dict[int, int] = {}
    for place, pupil in enumerate(pupils, 1):
        name = _checked_name(pupil)
        number = place if pupil.number is None else pupil.number
        if number == 0:
            raise on_line(pupil.line, "bad-number", phrase("“{text}” is not a pupil's number.", text="0"))
        if number in lines:
            cause = phrase(
                "Number {number} is on line {other} too. Keep one class in a list, and use each number once.",
                number=number,
                other=lines[number],
            )
            raise on_line(pupil.line, "repeated-number", cause)
        lines[number] = pupil.line
        entries.append(Entry(number, name))
    return entries


def _no_result(line: int) -> RosterError:
    cause = phrase("A formula has no result. Open the workbook, correct it and save it again.")
    return on_line(line, "no-result", cause)


def _checked_name(pupil: Pupil) -> str:
    if NO_VALUE in pupil.name:
        raise _no_result(pupil.line)
    try:
        name = checked_name(pupil.name)
    except NolipanError as error:
        raise on_line(pupil.line, error.code, error.reason) from error
    if not name:
        raise on_line(pupil.line, "bad-name", phrase("A name is one line of ordinary text."))
    return name
