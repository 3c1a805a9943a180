"""A study: a record with a learner's comments and variations, as a profile keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.tusks import Record

MAX_TITLE_LENGTH = 80
MAX_STUDIES = 200  # in one profile
MAX_MEGABYTES = 4  # for all of them, so that the profile's file stays small enough to import


@dataclass(frozen=True)
class Study:
    """One saved study. `text` is its record, and `revision` names the save that wrote it."""

    id: str
    revision: str
    label: str  # what lists call it; may be empty
    text: str
    changed: float

    @classmethod
    def of(cls, record: Record, study_id: str, revision: str, changed: float) -> Self:
        """Return a record as a study. Without a title it is labelled by its players or its first comment."""
        players = " – ".join(filter(None, (record.yellow, record.blue)))
        comments = (one.comment for one in record.annotations.values())
        label = next(filter(None, (tag_of(record, "title"), tag_of(record, "event"), players, *comments)), "")
        label = " ".join(label.replace("\0", "").split())
        if len(label) > MAX_TITLE_LENGTH:
            label = f"{label[:MAX_TITLE_LENGTH]}…"
        return cls(study_id, revision, label, str(record), changed)


def tag_of(record: Record, name: str) -> str:
    """Return the value of the record's first tag with this lower-case name, or an empty text."""
    return next((value for written, value in record.tags if written.lower() == name), "")


def check_room(studies: Sequence[Study]) -> None:
    """Raise NolipanError if these are more than one profile can keep."""
    if len(studies) > MAX_STUDIES:
        reason = phrase("A profile keeps at most {most} studies. Delete one first.", most=MAX_STUDIES)
        raise NolipanError("too-many-studies", reason)
    if sum(len(study.text.encode()) for study in studies) > MAX_MEGABYTES * 1024 * 1024:
        reason = phrase("A profile keeps at most {most} MB of studies. Delete one first.", most=MAX_MEGABYTES)
        raise NolipanError("too-many-studies", reason)
