"""A learner's progress, as notes that are only ever added, and the file that carries a whole profile."""

import io
import json
import re
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from nolipan.errors import NolipanError
from nolipan.files import textfile
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.learning.badges import Badge, badge_of
from nolipan.learning.study import Study, check_room
from nolipan.runtime.names import checked_name
from nolipan.tusks import Record

_Summary = TypeVar("_Summary")

FORMAT = 3
MAX_PROFILES = 40  # on one device
MAX_FILE_MEGABYTES = 16

_FirstExercise = Literal[
    "tutorial", "puzzle", "practice", "find-tiles", "find-ways", "daily-tusks", "daily-pharaoh"
]
Exercise = Literal[_FirstExercise, "expedition", "trail", "homework", "facts", "best"]
NoteOutcome = Literal["right", "wrong", "hint", "late", "solved", "gave-up", "began"]
_IN_FORMAT_1 = frozenset(get_args(_FirstExercise))


@dataclass(frozen=True)
class Profile:
    """One person on a device, to whom notes and solo scores belong."""

    id: str
    name: str

    @property
    def badge(self) -> Badge:
        return badge_of(self.id)

    def number_among(self, profiles: Iterable["Profile"]) -> int | None:
        """Return its place among its namesakes, counted from 1, or None if it has no namesake."""
        name = self.name.casefold()
        namesakes = [one.id for one in profiles if one.name.casefold() == name]
        if self.id not in namesakes:
            namesakes.append(self.id)
        return namesakes.index(self.id) + 1 if len(namesakes) > 1 else None


@dataclass(frozen=True)
class Note:
    """One thing that a learner did: a try, a hint or an ending.

    Only the first note for an exercise, subject and step is kept, so a repeat counts once.
    """

    activity: Exercise
    subject: str
    step: str
    outcome: NoteOutcome
    at: float
    detail: str = ""


class Profiles(Protocol):
    """Storage for profiles, their notes and their studies. Every method may raise LogError."""

    async def of(self, visitor: str | None) -> list[Profile]:
        """Return one visitor's profiles, or with None everyone's, the oldest first."""

    async def add(
        self,
        profile: Profile,
        visitor: str,
        at: float,
        notes: Iterable[Note] = (),
        studies: Sequence[Study] = (),
    ) -> None:
        """Store a profile unless it is there already. The visitor sees it only once all its notes are in."""

    async def rename(self, profile: Profile) -> None: ...

    async def delete(self, profile_id: str) -> None: ...

    async def note(self, profile_id: str, note: Note) -> None: ...

    async def notes(
        self, profile_id: str, activities: Sequence[Exercise] = (), subject: str | None = None
    ) -> list[Note]:
        """Return the notes in order of time. With no activities named, return those of every activity."""

    async def summarize(
        self,
        profile_id: str,
        summary: Callable[[Iterator[Note]], _Summary],
        activities: Sequence[Exercise] = (),
        *,
        subject: str | None = None,
        latest: int | None = None,
    ) -> _Summary:
        """Pass the notes, in order of time, to `summary` and return its result.

        With `latest`, it gets only that many of the most recent. A server runs it in another thread.
        """

    async def studies(self, profile_id: str, study_id: str | None = None) -> list[Study]:
        """Return all the studies, or those with this id, the last changed last."""

    async def save_study(self, profile_id: str, study: Study) -> None:
        """Add a study, or replace the one with its id, unless the profile has been deleted."""

    async def delete_study(self, profile_id: str, study_id: str) -> None: ...


def until_the_end(notes: Iterable[Note]) -> list[Note]:
    """Return the notes of a first attempt, up to and including the one that ends it."""
    kept = []
    for note in notes:
        kept.append(note)
        if note.outcome in ("solved", "gave-up"):
            break
    return kept


def has_ended(notes: Iterable[Note]) -> bool:
    return any(note.outcome in ("solved", "gave-up") for note in notes)


_Text = Annotated[str, Field(max_length=400, pattern=r"^[^\x00]*$")]
# With the step it is a key, and PostgreSQL indexes only about 2,700 bytes.
_Subject = Annotated[_Text, Field(max_length=100)]
_Time = Annotated[float, Field(ge=1e9, le=1e10)]
_Row = tuple[Exercise, _Subject, _Text, NoteOutcome, _Time, _Text]
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_SCORE = re.compile(r"0|-?[1-9][0-9]{0,5}")


def _as_written(row: _Row) -> _Row:
    """Refuse a day, an ending or a best score that is spelled another way, since it would not count."""
    activity, subject, step, outcome, *_ = row
    if activity.startswith("daily-") and not _DAY.fullmatch(subject):
        raise ValueError("not a day")
    if outcome in ("solved", "gave-up") and step.partition(" ")[0] != "end":
        raise ValueError("not an ending")
    if activity == "best" and not _SCORE.fullmatch(step):
        raise ValueError("not a score")
    return row


class _File(BaseModel):
    model_config = ConfigDict(defer_build=True)

    name: str
    notes: list[Annotated[_Row, AfterValidator(_as_written)]] = Field(fail_fast=True)
    studies: list[tuple[_Time, str]] = Field([], fail_fast=True)


def profile_file(profile: Profile, notes: Iterable[Note], studies: Sequence[Study] = ()) -> bytes:
    """Return a profile's file, with one note or study on each line.

    It is in the earliest format that can hold it, so that earlier releases open it if they can. It is encoded
    line by line, since encoding a large one at once would stop every other thread.
    """
    to_json, file, version = json.JSONEncoder(ensure_ascii=False).encode, io.BytesIO(), 1
    for number, note in enumerate(notes):
        row = [note.activity, note.subject, note.step, note.outcome, note.at, note.detail]
        file.write((b",\n" if number else b"") + to_json(row).encode())
        if note.activity not in _IN_FORMAT_1:
            version = 2
    for number, study in enumerate(studies):
        file.write(
            (b",\n" if number else b'\n], "studies": [\n') + to_json([study.changed, study.text]).encode()
        )
        version = 3
    head = f'{{"nolipan-profile": {version}, "name": {to_json(profile.name)}, "notes": [\n'
    return b"".join([head.encode(), file.getbuffer(), b"\n]}\n"])


def read_profile(content: bytes) -> tuple[str, list[Note], list[Study]]:
    """Return the name, notes and studies in a profile's file. Raises NolipanError if it is not one."""
    try:
        data = json.loads(textfile.decode(content))
    except json.JSONDecodeError as error:
        reason = phrase("This is not a profile, or it is damaged at line {line}.", line=error.lineno)
        raise NolipanError("bad-profile", reason) from error
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or type(version := data.get("nolipan-profile")) is not int:
        raise NolipanError("bad-profile", phrase("This is not a profile that Nolipan saved."))
    if version > FORMAT:
        raise NolipanError("newer-format", phrase("This profile needs a newer version of Nolipan."))
    try:
        file = _File.model_validate(data)
    except ValidationError as error:
        field, *place = error.errors()[0]["loc"]
        reason = phrase("The profile's “{field}” is missing or wrong.", field=field)
        if place and field == "studies":
            reason = _damaged_study(int(place[0]) + 1, reason)
        elif place:
            reason = phrase("The profile's note {number} is damaged.", number=int(place[0]) + 1)
        raise NolipanError("bad-profile", reason) from error
    return checked_name(file.name), [Note(*row) for row in file.notes], _read_studies(file.studies)


def _read_studies(rows: Sequence[tuple[float, str]]) -> list[Study]:
    """Each gets a new id, so that a profile imported twice on one device shares nothing."""
    studies = []
    for number, (changed, text) in enumerate(rows, 1):
        try:
            studies.append(Study.of(Record.parse(text), secrets.token_hex(12), "", changed))
        except NolipanError as error:
            raise NolipanError("bad-profile", _damaged_study(number, error.reason)) from error
        check_room(studies)
    return studies


def _damaged_study(number: int, cause: Phrase) -> Phrase:
    return phrase("The profile's study {number} is damaged. {cause}", number=number, cause=cause)
