"""The daily challenges' page: today's, the streak, and a month of the archive."""

import calendar
from datetime import date, timedelta

from fastapi import APIRouter, Request, Response

from nolipan.learning import daily
from nolipan.web.learn.learner import CurrentLearner
from nolipan.web.rendering import page

router = APIRouter()


@router.get("/daily")
@router.get("/daily/{day}")
async def day_page(request: Request, learner: CurrentLearner, day: date | None = None) -> Response:
    today, notes = date.today(), await learner.notes(*daily.ACTIVITIES)
    day = daily.checked_day(day or today, today)
    first = day.replace(day=1)
    months = first - timedelta(1), (first + timedelta(31)).replace(day=1)
    return page(
        request,
        "learn/daily.html",
        learner=learner,
        day=day,
        today=today,
        first_day=daily.FIRST_DAY,
        streak=daily.streak(notes, today),
        ended={(note.activity, note.subject): note.outcome for note in notes if note.step == "end"},
        weeks=calendar.Calendar(calendar.SUNDAY).monthdatescalendar(day.year, day.month),
        months=[month if daily.FIRST_DAY <= month <= today else None for month in months],
    )
