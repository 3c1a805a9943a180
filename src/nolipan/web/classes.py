"""The teacher's pages: classes, their lists, and starting a lesson."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from nolipan.classroom.classes import LessonLine, SchoolClass
from nolipan.classroom.lesson.actions import MAX_PUPILS
from nolipan.classroom.lesson.lesson import open_lesson
from nolipan.classroom.roster import Entry, read_roster, write_roster
from nolipan.errors import NolipanError
from nolipan.rooms.seats import Visitor, checked_name
from nolipan.web.context import CurrentSite, CurrentVisitor, OwnClass, Site, not_teacher
from nolipan.web.invitations import invitation_to
from nolipan.web.password import check_may_open_classes, may_open_classes
from nolipan.web.rendering import go_to, page, status_of

router = APIRouter()

_Text = Annotated[str, Form()]


@router.get("/teach")
async def classes(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    own = await site.classes.taught_by(None if visitor.owner else visitor.id)
    if not (own or may_open_classes(request)):
        return go_to("/teach/password")
    lessons = {school_class.id: await site.classes.lessons(school_class.id) for school_class in own}
    return page(
        request, "teach/classes.html", classes=own, lessons=lessons, may_open=may_open_classes(request)
    )


@router.post("/teach")
async def start_without_list(
    request: Request, site: CurrentSite, visitor: CurrentVisitor, title: _Text = ""
) -> Response:
    check_may_open_classes(request)
    return await start_lesson(site, visitor, await _new_class(site, visitor, checked_name(title), ()))


@router.get("/teach/key/{key}")
async def use_private_link(site: CurrentSite, visitor: CurrentVisitor, key: str) -> Response:
    class_id = await site.classes.admit(key, visitor.id)
    if class_id is None:
        raise not_teacher()
    latest = (await site.classes.lessons(class_id))[-1:]
    return go_to(
        f"/lesson/{latest[0].id}/console" if latest and not latest[0].ended else f"/class/{class_id}"
    )


@router.get("/teach/list")
async def new_list(request: Request) -> Response:
    return _list_page(request, [], "", "") if may_open_classes(request) else go_to("/teach/password")


@router.get("/class/{class_id}/list")
async def edit_list(request: Request, site: CurrentSite, school_class: OwnClass) -> Response:
    pupils: Sequence[Entry] = school_class.pupils
    lessons = await site.classes.lessons(school_class.id)
    if lessons and not pupils:
        joined = (await site.lessons.read(lessons[-1].id)).register.joined
        pupils = [Entry(number, name) for number, name in enumerate(sorted(p.name for p in joined), 1)]
    return _list_page(request, lessons, school_class.title, write_roster(pupils) if pupils else "")


@router.post("/teach/list")
@router.post("/class/{class_id}/list")
async def read_list(
    request: Request,
    site: CurrentSite,
    visitor: CurrentVisitor,
    file: UploadFile | None = None,
    title: _Text = "",
    text: _Text = "",
    previewed: _Text = "",
) -> Response:
    """Shows how the list reads. It is kept only when sent again just as it was shown."""
    class_id = request.path_params.get("class_id")
    if not class_id:
        check_may_open_classes(request)
    existing = await site.own_class(visitor, class_id) if class_id else None
    lessons = await site.classes.lessons(existing.id) if existing else []
    try:
        checked_title = checked_name(title)
        pupils = tuple(
            await asyncio.to_thread(read_roster, await file.read() if file and file.filename else text)
        )
    except NolipanError as error:
        return _list_page(request, lessons, title, text, error=error)
    if previewed.splitlines() != write_roster(pupils).splitlines():
        return _list_page(request, lessons, title, write_roster(pupils), pupils)
    if existing:
        await site.classes.update(replace(existing, title=checked_title, pupils=pupils))
    return go_to(f"/class/{(existing or await _new_class(site, visitor, checked_title, pupils)).id}")


@router.get("/class/{class_id}")
async def class_page(request: Request, site: CurrentSite, school_class: OwnClass) -> Response:
    return page(
        request,
        "teach/class.html",
        school_class=school_class,
        lessons=await site.classes.lessons(school_class.id),
        private_link=invitation_to(request, f"/teach/key/{school_class.key}").link,
    )


@router.post("/class/{class_id}/lessons")
async def start_lesson(site: CurrentSite, visitor: CurrentVisitor, school_class: OwnClass) -> Response:
    return go_to(f"/lesson/{await open_lesson(site.lessons, visitor, school_class)}/console")


@router.post("/class/{class_id}/delete")
async def delete(site: CurrentSite, school_class: OwnClass) -> Response:
    for lesson_id in await site.classes.delete(school_class.id):
        await site.lessons.forget(lesson_id)
    return go_to("/teach")


async def _new_class(site: Site, teacher: Visitor, title: str, pupils: tuple[Entry, ...]) -> SchoolClass:
    school_class = SchoolClass(secrets.token_hex(10), secrets.token_urlsafe(16), title, pupils, time.time())
    await site.classes.add(school_class, teacher.id)
    return school_class


def _list_page(
    request: Request,
    lessons: Sequence[LessonLine],
    title: str,
    text: str,
    pupils: Sequence[Entry] = (),
    error: NolipanError | None = None,
) -> Response:
    return page(
        request,
        "teach/list.html",
        status_of(error) if error else 200,
        lessons=lessons,
        title=title,
        text=text,
        pupils=pupils,
        problem=error and error.reason,
        max_pupils=MAX_PUPILS,
    )
