"""The daily challenges: a Tusks puzzle and a Pharaoh roll, fixed by the date alone."""

from collections.abc import Container, Iterable, Sequence
from datetime import date, timedelta

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.learning.profiles import Activity, Note, until_the_end
from nolipan.tusks import puzzles
from nolipan.tusks.puzzles import Puzzle

FIRST_DAY = date(2026, 1, 1)
ACTIVITIES: tuple[Activity, ...] = ("daily-tusks", "daily-pharaoh")
ON_THE_DAY = "on-the-day"  # the detail of a note that ends a challenge in time for the streak
# Puzzles that are added later must not change a day's.
_DAILY_PUZZLES = 600
_MARKS = {"wrong": "🟥", "hint": "🟨", "solved": "🏆", "gave-up": "🏳️"}
_MOST_MARKS = 30


def checked_day(day: date, today: date) -> date:
    if not FIRST_DAY <= day <= today:
        reason = phrase(
            "The daily challenges run from {first} to today, {today}.", first=FIRST_DAY, today=today
        )
        raise NolipanError("no-such-page", reason)
    return day


def puzzle_for(day: date) -> Puzzle:
    return puzzles.numbered((day - FIRST_DAY).days % _DAILY_PUZZLES + 1)


def streak(notes: Iterable[Note], today: date) -> int:
    """Days in a row on which that day's challenge was done. It stands until today is missed too."""
    return days_in_a_row({note.subject for note in notes if adds_to_streak(note)}, today)


def adds_to_streak(note: Note) -> bool:
    return note.detail == ON_THE_DAY and note.activity in ACTIVITIES


def is_in_time(day: date, begun: date, ended: date) -> bool:
    """Return whether a challenge counts for its day. One that was begun on it may run past midnight."""
    return ended == day or (begun == day and ended == day + timedelta(1))


def days_in_a_row(done: Container[str], today: date) -> int:
    """Count the consecutive days in `done`, given as ISO dates, that end today or yesterday."""
    last = today if today.isoformat() in done else today - timedelta(1)
    days = 0
    while (last - timedelta(days)).isoformat() in done:
        days += 1
    return days


def marks(notes: Sequence[Note]) -> str:
    """How the first attempt went, with no move, tile or count of tiles in it."""
    *tries, end = until_the_end(notes)
    slips = "".join(_MARKS.get(note.outcome, "") for note in tries if note.outcome != "right")
    return slips[:_MOST_MARKS] + _MARKS.get(end.outcome, "")
