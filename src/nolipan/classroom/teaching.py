"""What a teacher does to a class that involves its lessons too."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from nolipan.classroom.classes import Classes, LessonLine, SchoolClass
from nolipan.classroom.lesson.actions import LessonCommand
from nolipan.classroom.lesson.lesson import Lesson
from nolipan.classroom.roster import Entry
from nolipan.runtime.hub import Hub
from nolipan.runtime.visitor import Visitor


async def end_lesson(hub: Hub[Lesson], teacher: Visitor, lesson_id: str) -> None:
    """End a lesson as if from its console, unless it has ended already."""
    console = replace(teacher, desk="console")
    async with hub.connect(lesson_id, console, asyncio.Event()) as live:
        if not (await live.read()).ended:
            await live.act(console, LessonCommand(id="ended-for-a-new-lesson", type="end-lesson"))


async def delete_class(classes: Classes, hub: Hub[Lesson], class_id: str) -> None:
    """Erase a class and its lessons, and close those that are open."""
    for lesson_id in await classes.delete(class_id):
        await hub.forget(lesson_id)


async def pupils_to_edit(
    hub: Hub[Lesson], school_class: SchoolClass, lessons: Sequence[LessonLine]
) -> Sequence[Entry]:
    """Return the class's list. For a class without one, return those who joined its latest lesson."""
    if school_class.pupils or not lessons:
        return school_class.pupils
    joined = (await hub.read(lessons[-1].id)).register.joined
    return [Entry(number, name) for number, name in enumerate(sorted(pupil.name for pupil in joined), 1)]
