"""The two ways in which a study leaves a device: as a file, and as the code in a link."""

import base64
import zlib
from typing import TypedDict

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import excerpt, phrase
from nolipan.learning.study import MAX_TITLE_LENGTH, tag_of
from nolipan.tusks import Record
from nolipan.tusks.record import MAX_BYTES

LINK_FORMAT = 1


class SharedStudyView(TypedDict):
    text: str
    fileName: str
    code: str


def shared(record: Record) -> SharedStudyView:
    """Return a study's file, and the code that holds all of that file."""
    text = str(record)
    # Padding is left off, since chat programs do not take a last `=` as part of a link.
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    title = tag_of(record, "title") or tag_of(record, "event")
    name = excerpt(title, MAX_TITLE_LENGTH) or record.start.board.name
    return {"text": text, "fileName": f"{name}.tusks", "code": f"{LINK_FORMAT}{packed}"}


def read_code(code: str) -> Record:
    """Return the study in a link's code. Raises NolipanError if it is cut short, changed or too new."""
    version, unpacker = code[:1], zlib.decompressobj()
    if version.isdecimal() and int(version) > LINK_FORMAT:
        raise NolipanError("newer-format", phrase("This record needs a newer version of Nolipan."))
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(f"{code[1:]}==="), MAX_BYTES)
    except (ValueError, zlib.error):
        content = b""
    if not (content and unpacker.eof):
        reason = phrase("This link is cut short or changed. Copy all of it, or ask for the study's file.")
        raise NolipanError("bad-link", reason)
    return Record.parse(content.decode(errors="replace"))
