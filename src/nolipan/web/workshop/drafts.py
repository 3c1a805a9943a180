"""A design that is still being edited, as its page sends it: the keys of its file."""

import json
from contextlib import suppress

from pydantic import BaseModel

from nolipan.errors import NolipanError
from nolipan.phrases import phrase


class Saving(BaseModel):
    """`key` names the design that was opened."""

    key: str = ""
    draft: dict[str, object]


def read_draft(text: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        if isinstance(draft := json.loads(text), dict):
            return draft
    raise NolipanError("bad-message", phrase("A message must be a JSON object."))
