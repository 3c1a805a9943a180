"""A class's report, as a page and as spreadsheets. `lesson` and `pupil` narrow it."""

import asyncio
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response

from nolipan.classroom.classes import LessonLine, SchoolClass
from nolipan.classroom.report import export, words
from nolipan.classroom.report.figures import Figures
from nolipan.classroom.report.gather import Learner, gather, pupils_and_teams
from nolipan.classroom.report.sheets import Sheet, sheets
from nolipan.errors import NolipanError
from nolipan.phrases import phrase
from nolipan.tusks.words import PLAYER_NAMES
from nolipan.web.context import CurrentSite, OwnClass, language_of
from nolipan.web.rendering import download, page

router = APIRouter(prefix="/class/{class_id}")

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_EVERY_PUPIL = "all"


@dataclass(frozen=True)
class _Report:
    school_class: SchoolClass
    every_lesson: list[LessonLine]
    lessons: list[LessonLine]
    every_pupil: list[Learner]
    learners: list[Learner]
    lesson: str
    pupil: str

    def sheets(self) -> dict[str, Sheet]:
        dates = [datetime.fromtimestamp(line.began).replace(second=0, microsecond=0) for line in self.lessons]
        return sheets(self.learners, dates)

    def file_name(self, ending: str) -> str:
        day = datetime.fromtimestamp(self.lessons[-1].began if self.lessons else self.school_class.created)
        return f"{self.school_class.title or 'nolipan'} {day:%Y-%m-%d}{ending}"


async def _report(site: CurrentSite, school_class: OwnClass, lesson: str = "", pupil: str = "") -> _Report:
    every_lesson = await site.classes.lessons(school_class.id)
    lines = [line for line in every_lesson if lesson in ("", line.id)]
    if lesson and not lines:
        raise NolipanError("no-such-room", phrase("This class has no such lesson."))
    lessons = [await site.lessons.copy(line.id) for line in lines]
    everyone = await asyncio.to_thread(gather, lessons, school_class.pupils)
    every_pupil, _ = pupils_and_teams(everyone)
    learners = [one for one in every_pupil if pupil in (_EVERY_PUPIL, one.key)] if pupil else everyone
    return _Report(school_class, every_lesson, lines, every_pupil, learners, lesson, pupil)


_Asked = Annotated[_Report, Depends(_report)]


# These are plain functions, so that FastAPI keeps their work off the event loop.
@router.get("/report")
def report_page(request: Request, report: _Asked) -> Response:
    pupils, teams = pupils_and_teams(report.learners)
    return page(
        request,
        "report/report.html",
        report=report,
        pupils=pupils,
        teams=teams,
        figures_of=Figures,
        words=words,
        colours=PLAYER_NAMES,
    )


@router.get("/report.xlsx")
def workbook(request: Request, report: _Asked) -> Response:
    wanted = [sheet for name, sheet in report.sheets().items() if sheet.rows or name == "pupils"]
    return download(export.as_xlsx(wanted, language_of(request)), report.file_name(".xlsx"), _XLSX)


@router.get("/report.csv")
def table(
    request: Request,
    report: _Asked,
    sheet: Literal["answers", "pupils", "teams", "mistakes", "games"] = "answers",
) -> Response:
    content = export.as_csv(report.sheets()[sheet], language_of(request))
    return download(content, report.file_name(f" {sheet}.csv"), "text/csv; charset=utf-8")
