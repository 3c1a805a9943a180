"""What the report keeps of a lesson. A year has many thousands of these, so they are small tuples."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from nolipan.i18n.phrases import Phrase
from nolipan.pharaoh.mistakes import Mistake
from nolipan.tusks.pieces import Player

Obstacle = Literal["no-tile", "all-taken"]


class Attempt(NamedTuple):
    """One answer. `seconds` run from the roll to the answer, or at a table to the taking; not for teams."""

    tile: int
    worth: int
    proof: str
    operations: str
    mistake: Mistake | None
    late: bool
    scarabs: int
    seconds: float | None


class Turn(NamedTuple):
    """One round that counted, for one of those who were there.

    `best` is the most that a tile offered. `obstacle` says why there was no tile to answer for, if so.
    """

    lesson: int
    activity: int
    way: str  # a key of the activity's `ways`
    round: int
    dice: tuple[int, ...]
    best: int
    attempts: tuple[Attempt, ...]
    obstacle: Obstacle | None = None

    @property
    def won(self) -> int:
        won = 0
        for attempt in self.attempts:
            won = max(won, attempt.scarabs)
        return won


class Game(NamedTuple):
    """One pupil's side of a tournament game. `address` is that of its record, under the lesson's."""

    lesson: int
    round: int
    colour: Player
    opponent: str | Phrase
    points: float
    address: str
    activity: int
    way: str


class Placing(NamedTuple):
    """One pupil's line in a tournament's standings. It is not `final` while the tournament goes on."""

    lesson: int
    activity: int
    place: int
    points: float
    tie_break: float | None
    final: bool
    way: str


@dataclass(slots=True)
class Rows:
    """The results of one pupil or team in one lesson."""

    turns: list[Turn] = field(default_factory=list)
    games: list[Game] = field(default_factory=list)
    placings: list[Placing] = field(default_factory=list)


@dataclass(frozen=True)
class ReportRows:
    """Where an activity adds its results. `lesson` and `activity` are the numbers that each row carries."""

    lesson: int
    activity: int
    pupils: Sequence[Rows]  # by pupil id
    teams: list[tuple[str | Phrase, Rows]] = field(default_factory=list)  # each with its name


@dataclass
class Learner:
    """A pupil or a team, with all that they did."""

    key: str
    number: int | None
    name: str | Phrase
    is_team: bool = False
    turns: Collection[Turn] = field(default_factory=list)
    games: list[Game] = field(default_factory=list)
    placings: list[Placing] = field(default_factory=list)
    lessons: set[int] = field(default_factory=set)  # those in which they have results

    @property
    def has_results(self) -> bool:
        return bool(self.turns or self.games)


def pupils_and_teams(learners: Sequence[Learner]) -> tuple[list[Learner], list[Learner]]:
    """Split the pupils from the teams. A team's answer is no one pupil's, so the two are never added up."""
    return [one for one in learners if not one.is_team], [one for one in learners if one.is_team]


def standings_of(learners: Sequence[Learner]) -> list[list[tuple[Learner, Placing]]]:
    """The standings of each tournament, the oldest tournament first and each from its first place down."""
    tournaments: dict[tuple[int, int], list[tuple[Learner, Placing]]] = {}
    for learner in learners:
        for placing in learner.placings:
            tournaments.setdefault((placing.lesson, placing.activity), []).append((learner, placing))
    return [sorted(tournaments[key], key=lambda line: line[1].place) for key in sorted(tournaments)]
