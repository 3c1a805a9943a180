"""Opens a file or pasted text as sheets of cells, or says what kind of file it is that cannot be read."""

import re

from nolipan.classroom.roster.model import MAX_BYTES, RosterError, Sheet, no_pupils
from nolipan.classroom.roster.text import text_sheet
from nolipan.classroom.roster.workbook import OLE, ZIP, locked, workbook_sheets
from nolipan.errors import NolipanError
from nolipan.files import textfile
from nolipan.i18n.phrases import phrase

# How a file begins, and the name of a part that tells it from others that begin so.
_OTHER_FORMATS = (
    (b"%PDF", b"", "PDF"),
    (b"HWP Document", b"", "HWP"),
    (OLE, b"HWP Document", "HWP"),
    (OLE, "WordDocument".encode("utf-16-le"), "Word"),
    (ZIP, b"word/document", "Word"),
    (ZIP, b"application/hwp+zip", "HWPX"),
    (ZIP, b"vnd.oasis.opendocument.text", "OpenDocument Text"),
    (ZIP, b"Index/Document.iwa", "Numbers"),
    (b"\x89PNG", b"", "PNG"),
    (b"\xff\xd8\xff", b"", "JPEG"),
)
_MARKUP = {
    "RTF": re.compile(r"\{\\rtf"),
    "HTML/XML": re.compile(r"<(?:\?xml|!doctype|html|table|meta|head|body)", re.IGNORECASE),
    "JSON": re.compile(r'\[\s*[{\["]|\{\s*"'),
}


def read_sheets(content: bytes | str) -> list[Sheet]:
    """Return the sheets that hold something; a text is one sheet. Raises only `RosterError`."""
    size = len(content if isinstance(content, bytes) else content.encode(errors="replace"))
    if size > MAX_BYTES:
        raise RosterError(
            "roster-too-large", phrase("A class list is at most {size} MB.", size=MAX_BYTES >> 20)
        )
    try:
        sheets = [sheet for sheet in _sheets(content) if sheet.rows]
    except RosterError:
        raise
    except NolipanError as error:
        raise RosterError(error.code, error.reason) from error
    if not sheets:
        raise no_pupils()
    return sheets


def _sheets(content: bytes | str) -> list[Sheet]:
    if isinstance(content, bytes):
        if content.startswith(OLE) and "EncryptedPackage".encode("utf-16-le") in content:
            raise locked()
        for start, part, kind in _OTHER_FORMATS:
            if content.startswith(start) and part in content:
                raise _other_format(kind)
        if content.startswith((ZIP, OLE)):
            return workbook_sheets(content)
    text = textfile.decode(content)
    for kind, beginning in _MARKUP.items():
        if beginning.match(text.lstrip()):
            raise _other_format(kind)
    return [text_sheet(text)]


def _other_format(kind: str) -> RosterError:
    reason = phrase(
        "{kind} files cannot be read. Save the list as xlsx or CSV, or copy the names and paste them.",
        kind=kind,
    )
    return RosterError("other-format", reason)
