"""The daily challenges: a Tusks puzzle and a Pharaoh roll, fixed by the date alone."""

import calendar
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.learning.learner import Learner
from nolipan.learning.profiles import Exercise, Note, NoteOutcome, until_the_end
from nolipan.runtime.referee import View
from nolipan.tusks import puzzles
from nolipan.tusks.puzzles import Puzzle

FIRST_DAY = date(2026, 1, 1)
ACTIVITIES: tuple[Exercise, ...] = ("daily-tusks", "daily-pharaoh")
ON_THE_DAY = "on-the-day"  # the detail of a note that ends a challenge in time for the streak
_MARKS = {"wrong": "🟥", "hint": "🟨", "solved": "🏆", "gave-up": "🏳️"}
_MOST_MARKS = 30


async def calendar_page(learner: Learner, day: date | None = None) -> View:
    """Describe a day's challenges, which are today's by default, with the streak and that day's month."""
    today = date.today()
    day = checked_day(day or today, today)
    first = day.replace(day=1)
    months = first - timedelta(1), (first + timedelta(31)).replace(day=1)
    return {
        "day": day,
        "today": today,
        "first_day": FIRST_DAY,
        "streak": await learner.summarize(partial(streak, today=today), *ACTIVITIES),
        "ended": await learner.summarize(partial(_endings, month=f"{day:%Y-%m}"), *ACTIVITIES),
        "weeks": calendar.Calendar(calendar.SUNDAY).monthdatescalendar(day.year, day.month),
        "months": [month if FIRST_DAY <= month <= today else None for month in months],
    }


def checked_day(day: date, today: date) -> date:
    if not FIRST_DAY <= day <= today:
        reason = phrase(
            "The daily challenges run from {first} to today, {today}.", first=FIRST_DAY, today=today
        )
        raise NolipanError("no-such-page", reason)
    return day


def puzzle_for(day: date) -> Puzzle:
    # Puzzles that are added later must not change a day's.
    return puzzles.numbered((day - FIRST_DAY).days % puzzles.FIRST_SET + 1)


def streak(notes: Iterable[Note], today: date) -> int:
    """Count the days in a row whose challenge was done in time. A streak stands until today is over."""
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


def longest_streak(done: Iterable[str]) -> int:
    """Return the most consecutive days in `done`, given as ISO dates."""
    ending_on: dict[int, int] = {}
    for text in sorted(done):
        with suppress(ValueError):  # an imported file may name a day that does not exist
            day = date.fromisoformat(text).toordinal()
            ending_on[day] = ending_on.get(day - 1, 0) + 1
    return max(ending_on.values(), default=0)


def marks(notes: Sequence[Note]) -> str:
    """Return emoji that show how the first attempt went, without giving away a move or a tile."""
    *tries, end = until_the_end(notes)
    slips = "".join(_MARKS.get(note.outcome, "") for note in tries if note.outcome != "right")
    return slips[:_MOST_MARKS] + _MARKS.get(end.outcome, "")


def _endings(notes: Iterable[Note], month: str) -> dict[tuple[Exercise, str], NoteOutcome]:
    """Return how each challenge of the month ended, by its activity and its day."""
    endings = (note for note in notes if note.step == "end" and note.subject.startswith(month))
    return {(note.activity, note.subject): note.outcome for note in endings}
