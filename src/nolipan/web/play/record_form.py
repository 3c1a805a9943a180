"""The form that opens a record, as a game or on the analysis board."""

from fastapi import Request, Response, UploadFile

from nolipan.errors import NolipanError
from nolipan.tusks import Record
from nolipan.tusks.pieces import Player
from nolipan.tusks.record import MAX_BYTES
from nolipan.web.common.rendering import page, status_of
from nolipan.web.workshop.library import in_background


def record_form(
    request: Request,
    text: str = "",
    error: NolipanError | None = None,
    *,
    annotated: bool = False,
    friend: Player | None = None,
) -> Response:
    """Show the form. With `annotated`, it says that a game would leave out the record's comments."""
    status, problem = status_of(error) if error else 200, error and error.reason
    return page(
        request,
        "play/tusks/open.html",
        status,
        text=text,
        problem=problem,
        annotated=annotated,
        friend=friend,
    )


async def read_record(file: UploadFile | None, text: str) -> Record:
    """Return the record in the form's file, or else in its text. Raises NolipanError if there is none."""
    content = await file.read(MAX_BYTES + 1) if file and file.filename else text
    return await in_background(Record.parse, content)
