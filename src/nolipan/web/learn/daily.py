"""The daily challenges' page: today's, the streak, and a month of the archive."""

import calendar
from collections.abc import Iterable
from datetime import date, timedelta
from functools import partial

from fastapi import APIRouter, Request, Response

from nolipan.learning import daily
from nolipan.learning.profiles import Activity, Note, NoteOutcome
from nolipan.web.common.rendering import page
from nolipan.web.learn.learner import CurrentLearner

router = APIRouter()


@router.get("/daily")
@router.get("/daily/{day}")
async def day_page(request: Request, learner: CurrentLearner, day: date | None = None) -> Response:
    today = date.today()
    day = daily.checked_day(day or today, today)
    streak = await learner.summarize(partial(daily.streak, today=today), *daily.ACTIVITIES)
    ended = await learner.summarize(partial(_endings, month=f"{day:%Y-%m}"), *daily.ACTIVITIES)
    first = day.replace(day=1)
    months = first - timedelta(1), (first + timedelta(31)).replace(day=1)
    return page(
        request,
        "learn/daily.html",
        learner=learner,
        day=day,
        today=today,
        first_day=daily.FIRST_DAY,
        streak=streak,
        ended=ended,
        weeks=calendar.Calendar(calendar.SUNDAY).monthdatescalendar(day.year, day.month),
        months=[month if daily.FIRST_DAY <= month <= today else None for month in months],
    )


def _endings(notes: Iterable[Note], month: str) -> dict[tuple[Activity, str], NoteOutcome]:
    """Return how each challenge of the month ended, by its activity and its day."""
    endings = (note for note in notes if note.step == "end" and note.subject.startswith(month))
    return {(note.activity, note.subject): note.outcome for note in endings}
