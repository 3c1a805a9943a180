"""The stored plan and events of a tournament. Each game's own events are inside an `AtTable`."""

from dataclasses import dataclass
from typing import Literal

from nolipan.classroom.lesson.events import ActivityEvent
from nolipan.games import events as game


@dataclass(frozen=True)
class TournamentPlan:
    setup: game.TusksSetup
    rounds: int
    level: int
    way: Literal["tournament"] = "tournament"


@dataclass(frozen=True)
class TablesCleared(ActivityEvent):
    """A tournament's next round began."""

    kind: Literal["tables-cleared"] = "tables-cleared"
