"""The pages on which a teacher imports a class list, or changes one."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Annotated, TypeVar

from fastapi import APIRouter, Form, Request, Response, UploadFile

from nolipan.classroom.classes import LessonLine, ListedPupil, add_class
from nolipan.classroom.lesson.actions import MAX_PUPILS
from nolipan.classroom.list_change import NEW_PUPIL, ListChange
from nolipan.classroom.roster import MAX_BYTES, Entry, write_roster
from nolipan.errors import NolipanError
from nolipan.runtime.names import checked_name
from nolipan.web.common.rendering import go_to, page, status_of
from nolipan.web.common.site import CurrentSite
from nolipan.web.security.password import check_may_open_classes, may_open_classes
from nolipan.web.security.teachers import OwnClass, own_class
from nolipan.web.security.visitors import CurrentVisitor
from nolipan.web.teach.list_form import Importer, ListForm, open_importer

router = APIRouter()

# Lists have threads of their own, so that however many are sent, no room waits for a thread behind them.
_THREADS = ThreadPoolExecutor(2, "class-lists")
_ANSWER = "same-as-"  # followed by the pupil's number, this names the field that says who they are

_Result = TypeVar("_Result")


class _Post(ListForm):
    file: UploadFile | None = None


@dataclass(frozen=True)
class _ListPage:
    request: Request
    lessons: Sequence[LessonLine]
    form: ListForm

    def show(
        self,
        error: NolipanError | None = None,
        importer: Importer | None = None,
        change: ListChange | None = None,
        answers: Mapping[int, str] | None = None,
    ) -> Response:
        fault = error or (importer and importer.reading.error)
        return page(
            self.request,
            "teach/list_result.html" if importer and self.form.look == "result" else "teach/list.html",
            status_of(fault) if fault else 200,
            lessons=self.lessons,
            title=self.form.title,
            text=importer.text if importer else self.form.text,
            problem=error and error.reason,
            importer=importer,
            change=change,
            answers=answers or {},
            new_pupil=NEW_PUPIL,
            max_pupils=MAX_PUPILS,
        )


@router.get("/teach/list")
async def new_list(request: Request) -> Response:
    return (
        _ListPage(request, [], ListForm()).show() if may_open_classes(request) else go_to("/teach/password")
    )


@router.get("/class/{class_id}/list")
async def edit_list(request: Request, site: CurrentSite, school_class: OwnClass) -> Response:
    pupils: Sequence[Entry] = school_class.pupils
    lessons = await site.classes.lessons(school_class.id)
    if lessons and not pupils:
        joined = (await site.lessons.read(lessons[-1].id)).register.joined
        pupils = [Entry(number, name) for number, name in enumerate(sorted(p.name for p in joined), 1)]
    form = ListForm(title=school_class.title, text=write_roster(pupils) if pupils else "")
    return _ListPage(request, lessons, form).show()


@router.post("/teach/list")
@router.post("/class/{class_id}/list")
async def read_list(
    request: Request, site: CurrentSite, visitor: CurrentVisitor, form: Annotated[_Post, Form()]
) -> Response:
    """Show how the list reads. It is kept only when it is sent again just as it was shown."""
    class_id = request.path_params.get("class_id")
    if not class_id:
        check_may_open_classes(request)
    existing = await own_class(site, visitor, class_id) if class_id else None
    list_page = _ListPage(request, await site.classes.lessons(existing.id) if existing else [], form)
    file = await form.file.read(MAX_BYTES + 1) if form.file and form.file.filename else None
    past = await site.classes.past_lists(existing.id) if existing else []
    fields = (await request.form()).items()
    answers = {name.removeprefix(_ANSWER): str(value) for name, value in fields if name.startswith(_ANSWER)}
    current = existing.pupils if existing else ()
    outcome = await _in_thread(lambda: _read(list_page, file, past, current, answers))
    if isinstance(outcome, Response):
        return outcome
    title, pupils = outcome
    if existing:
        await site.classes.update(replace(existing, title=title, pupils=pupils))
    return go_to(f"/class/{(existing or await add_class(site.classes, visitor.id, title, pupils)).id}")


async def _in_thread(work: Callable[[], _Result]) -> _Result:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work)


def _read(
    list_page: _ListPage,
    file: bytes | None,
    past: Sequence[Sequence[Entry]],
    current: Sequence[Entry],
    posted_answers: Mapping[str, str],
) -> Response | tuple[str, tuple[ListedPupil, ...]]:
    """Return the title and the pupils to keep, or else the page to show."""
    form = list_page.form
    try:
        importer = open_importer(form, file)
    except NolipanError as error:
        return list_page.show(error)
    change = ListChange(past, current, importer.reading.entries)
    as_shown = bool(importer.previewed) and form.previewed.splitlines() == importer.previewed.splitlines()
    # An answer is about the pupil who had that number on the page, who may since have been replaced.
    shown_lines = set(form.previewed.splitlines())
    answers = {
        entry.number: posted_answers[str(entry.number)]
        for entry, line in zip(importer.reading.entries, importer.previewed.splitlines()[1:], strict=False)
        if line in shown_lines and str(entry.number) in posted_answers
    }
    only_looks = form.look or form.sheet is not None or (form.asks and file is not None)
    try:
        title = checked_name(form.title)
        if as_shown and not only_looks:
            return title, change.pupils(answers if form.asks else change.likely_answers() | answers)
    except NolipanError as error:
        return list_page.show(error, importer, change, answers)
    return list_page.show(None, importer, change, answers)
