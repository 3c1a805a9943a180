"""What a teacher or a pupil can ask of a race."""

from typing import Literal

from pydantic import Field

from nolipan.classroom.activities.pharaoh import StartPharaoh
from nolipan.classroom.lesson.actions import MAX_PUPILS, ActivityCommand, InRound

MAX_TEAMS = 10


class StartRace(StartPharaoh):
    type: Literal["start-race"] = "start-race"
    rounds: int = Field(10, ge=1, le=50)
    seconds: int = Field(60, ge=5, le=600)
    winners: int = Field(0, ge=0, le=MAX_PUPILS)
    penalty: bool = True
    teams: list[str] | None = None


class Answer(InRound):
    type: Literal["answer"] = "answer"
    slot: int
    text: str


class SitOut(InRound):
    type: Literal["sit-out"] = "sit-out"


class Claim(ActivityCommand):
    """The teacher enters a team's answer."""

    type: Literal["claim"] = "claim"
    team: int
    slot: int
    text: str


class Strike(ActivityCommand):
    """The teacher takes back a team's answer."""

    type: Literal["strike"] = "strike"
    team: int
