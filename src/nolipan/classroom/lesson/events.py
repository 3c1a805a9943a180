"""Everything that can happen in a lesson, as it is stored. A released field keeps its meaning.

A pupil is an index into the lesson's register. A device is a visitor's id.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from nolipan.classroom.classes import ListedPupil
from nolipan.classroom.roster import Entry
from nolipan.games import events as game
from nolipan.pharaoh.dice import Dice
from nolipan.pharaoh.game import Rules
from nolipan.pharaoh.pyramid import Pyramid
from nolipan.pharaoh.tiles import TileSet
from nolipan.pharaoh.verdict import Code

Ranking = Literal["everyone", "top-five", "nobody"]
Departure = Literal["left", "removed", "merged"]


@dataclass(frozen=True)
class RacePlan:
    """With `teams`, the teacher enters their claims. `winners` is how many can win a tile; 0 is everyone."""

    tile_set: TileSet
    rounds: int
    seconds: int
    winners: int
    penalty: bool
    teams: tuple[str, ...] = ()
    way: Literal["race"] = "race"


@dataclass(frozen=True)
class TablesPlan:
    rules: Rules
    size: int
    way: Literal["tables"] = "tables"


@dataclass(frozen=True)
class TournamentPlan:
    setup: game.TusksSetup
    rounds: int
    level: int
    way: Literal["tournament"] = "tournament"


Plan = RacePlan | TablesPlan | TournamentPlan


@dataclass(frozen=True)
class LessonOpened:
    school_class: str
    title: str
    listed: tuple[ListedPupil | Entry, ...]  # lessons from before pupils had ids hold plain entries
    seed: str
    code: str
    kind: Literal["lesson-opened"] = "lesson-opened"


@dataclass(frozen=True)
class LessonEnded:
    kind: Literal["lesson-ended"] = "lesson-ended"


@dataclass(frozen=True)
class Held:
    """Every clock stopped: for the teacher, or because nobody was connected."""

    by_teacher: bool
    kind: Literal["held"] = "held"


@dataclass(frozen=True)
class Released:
    kind: Literal["released"] = "released"


@dataclass(frozen=True)
class RankingChosen:
    ranking: Ranking
    kind: Literal["ranking-chosen"] = "ranking-chosen"


@dataclass(frozen=True)
class AddressChosen:
    address: str
    kind: Literal["address-chosen"] = "address-chosen"


@dataclass(frozen=True)
class ActivityBegan:
    plan: Annotated[Plan, Field(discriminator="way")]
    kind: Literal["activity-began"] = "activity-began"


@dataclass(frozen=True)
class ActivityEnded:
    kind: Literal["activity-ended"] = "activity-ended"


# The register


@dataclass(frozen=True)
class PupilAdded:
    name: str
    kind: Literal["pupil-added"] = "pupil-added"


@dataclass(frozen=True)
class Seated:
    """Puts a pupil on a device. With no device the seat is given up, and `why` says how, if it is known."""

    pupil: int
    device: str | None
    why: Departure | None = None
    kind: Literal["seated"] = "seated"


@dataclass(frozen=True)
class Renamed:
    pupil: int
    name: str
    kind: Literal["renamed"] = "renamed"


@dataclass(frozen=True)
class MoveAsked:
    """A device asked for a seat that another holds, or for a free one in a locked class.

    With no pupil, the request is dropped: by its sender, or `declined` by the teacher.
    """

    device: str
    pupil: int | None
    declined: bool = False
    kind: Literal["move-asked"] = "move-asked"


@dataclass(frozen=True)
class Locked:
    locked: bool
    kind: Literal["locked"] = "locked"


RegisterEvent = PupilAdded | Seated | Renamed | MoveAsked | Locked

# The teacher's corrections. A piece of work is named by `corrections.work_id`.


@dataclass(frozen=True)
class WorkMoved:
    work: tuple[str, ...]
    to: int
    kind: Literal["work-moved"] = "work-moved"


@dataclass(frozen=True)
class WorkStruck:
    work: tuple[str, ...]
    kind: Literal["work-struck"] = "work-struck"


@dataclass(frozen=True)
class PupilsMerged:
    """All the work of `pupil` went to `into`. The devices are those that the two had before."""

    pupil: int
    into: int
    device: str | None
    into_device: str | None
    kind: Literal["pupils-merged"] = "pupils-merged"


@dataclass(frozen=True)
class CorrectionUndone:
    """The teacher took back the latest correction that was still in force."""

    kind: Literal["correction-undone"] = "correction-undone"


CorrectionEvent = WorkMoved | WorkStruck | PupilsMerged | CorrectionUndone

# A race. An entrant is a pupil or a team.


@dataclass(frozen=True)
class Dealt:
    dice: Dice
    pyramid: Pyramid
    practice: bool
    kind: Literal["dealt"] = "dealt"


@dataclass(frozen=True)
class ClockSet:
    """The round's clock has this long from now."""

    seconds: float
    kind: Literal["clock-set"] = "clock-set"


@dataclass(frozen=True)
class ClockExtended:
    seconds: float
    kind: Literal["clock-extended"] = "clock-extended"


@dataclass(frozen=True)
class Answered:
    """A `late` proof was right, but its tile had all its winners; the entrant may answer again."""

    entrant: int
    slot: int
    proof: str
    verdict: Code
    scarabs: int
    late: bool = False
    kind: Literal["answered"] = "answered"


@dataclass(frozen=True)
class SatOut:
    entrant: int
    kind: Literal["sat-out"] = "sat-out"


@dataclass(frozen=True)
class RoundClosed:
    kind: Literal["round-closed"] = "round-closed"


@dataclass(frozen=True)
class Struck:
    """The teacher took back an entrant's latest claim in the open round."""

    entrant: int
    kind: Literal["struck"] = "struck"


@dataclass(frozen=True)
class SteppedBack:
    """The teacher took back the closing of a round, or the deal of one with no claims."""

    kind: Literal["stepped-back"] = "stepped-back"


RaceEvent = Dealt | ClockSet | ClockExtended | Answered | SatOut | RoundClosed | Struck | SteppedBack

# Games at tables, which the games' own rooms referee


@dataclass(frozen=True)
class TablesCleared:
    """A tournament's next round began."""

    kind: Literal["tables-cleared"] = "tables-cleared"


@dataclass(frozen=True)
class AtTable:
    """A table's first event, and the first after each rematch, is `Opened`."""

    table: int
    event: Annotated[game.Event, Field(discriminator="kind")]
    kind: Literal["at-table"] = "at-table"


Event = (
    LessonOpened
    | LessonEnded
    | Held
    | Released
    | RankingChosen
    | AddressChosen
    | ActivityBegan
    | ActivityEnded
    | RegisterEvent
    | CorrectionEvent
    | RaceEvent
    | TablesCleared
    | AtTable
)
