"""The plan and the events of a race, as they are stored. An entrant is a pupil or a team."""

from dataclasses import dataclass
from typing import Literal

from nolipan.classroom.lesson.events import ActivityEvent
from nolipan.pharaoh.dice import Dice
from nolipan.pharaoh.pyramid import Pyramid
from nolipan.pharaoh.tiles import TileSet
from nolipan.pharaoh.verdict import Code


@dataclass(frozen=True)
class RacePlan:
    """The settings of a race. `winners` is how many can win a tile; 0 is everyone."""

    tile_set: TileSet
    rounds: int
    seconds: int
    winners: int
    penalty: bool
    teams: tuple[str, ...] = ()
    way: Literal["race"] = "race"


@dataclass(frozen=True)
class Dealt(ActivityEvent):
    dice: Dice
    pyramid: Pyramid
    practice: bool
    kind: Literal["dealt"] = "dealt"


@dataclass(frozen=True)
class ClockSet(ActivityEvent):
    """The round's clock has this long from now."""

    seconds: float
    kind: Literal["clock-set"] = "clock-set"


@dataclass(frozen=True)
class ClockExtended(ActivityEvent):
    seconds: float
    kind: Literal["clock-extended"] = "clock-extended"


@dataclass(frozen=True)
class Answered(ActivityEvent):
    """An entrant answered. A `late` proof was right, but its tile was gone, so they may answer again."""

    entrant: int
    slot: int
    proof: str
    verdict: Code
    scarabs: int
    late: bool = False
    kind: Literal["answered"] = "answered"
    changes_standings = False  # it counts when the round closes


@dataclass(frozen=True)
class SatOut(ActivityEvent):
    entrant: int
    kind: Literal["sat-out"] = "sat-out"
    changes_standings = False  # it counts when the round closes


@dataclass(frozen=True)
class RoundClosed(ActivityEvent):
    kind: Literal["round-closed"] = "round-closed"


@dataclass(frozen=True)
class Struck(ActivityEvent):
    """The teacher took back an entrant's latest claim in the open round."""

    entrant: int
    kind: Literal["struck"] = "struck"


@dataclass(frozen=True)
class SteppedBack(ActivityEvent):
    """The teacher took back the closing of a round, or the deal of one with no claims."""

    kind: Literal["stepped-back"] = "stepped-back"


RaceEvent = Dealt | ClockSet | ClockExtended | Answered | SatOut | RoundClosed | Struck | SteppedBack
