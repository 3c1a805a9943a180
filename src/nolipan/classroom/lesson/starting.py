"""Starts an activity: from the teacher's choices to a stored plan, and from that plan to the activity."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Annotated, Literal

from pydantic import Field, GetPydanticSchema

from nolipan.classroom.activities import ACTIVITIES
from nolipan.classroom.lesson import actions, events
from nolipan.classroom.lesson.activity import Activity
from nolipan.classroom.lesson.register import Register
from nolipan.runtime.referee import Chance

_BY_START = {activity.start_type: activity for activity in ACTIVITIES}
_BY_PLAN = {activity.plan_type: activity for activity in ACTIVITIES}
_ANY_PLAN = Annotated[reduce(or_, _BY_PLAN), Field(discriminator="way")]  # type: ignore[valid-type]


@dataclass(frozen=True)
class ActivityBegan(events.ActivityEvent):
    """An activity began. `plan` is of the `plan_type` of one of the activities."""

    plan: Annotated[object, GetPydanticSchema(lambda _, handler: handler.generate_schema(_ANY_PLAN))]
    kind: Literal["activity-began"] = "activity-began"


def start(action: actions.Start, register: Register, chance: Chance) -> list[events.Event]:
    plan, opening = _BY_START[type(action)].start(action, register, chance)
    return [ActivityBegan(plan), *opening]


def activity_for(plan: object, register: Register, chance: Chance) -> Activity:
    return _BY_PLAN[type(plan)](plan, register, chance)
