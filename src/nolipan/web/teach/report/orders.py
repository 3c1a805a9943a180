"""What the server and the process that writes reports send each other."""

from dataclasses import dataclass
from pathlib import Path
from struct import Struct
from typing import Literal

from nolipan.classroom.classes import LessonLine
from nolipan.classroom.report.records import Learner
from nolipan.classroom.report.report import Choice

SheetName = Literal["answers", "pupils", "teams", "mistakes", "games", "standings"]
Form = Literal["page", "xlsx"] | SheetName  # a sheet by itself is written as CSV

LENGTH = Struct("!I")  # of a pickled reply, sent ahead of it


@dataclass(frozen=True)
class Order:
    """Asks for a report from these lessons to be written to `file`, whose folder may be used for scratch."""

    choice: Choice
    lines: list[LessonLine]
    form: Form
    language: str
    file: Path


@dataclass(frozen=True)
class Receipt:
    """Says that the file is written. `pupils` are for the page's menu, and come without their results."""

    pupils: list[Learner]
    unreadable: list[LessonLine]
    lacks_pupil: bool
