"""Reads lessons into one record for each pupil or team."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from nolipan.classroom.lesson.race import Race
from nolipan.classroom.lesson.rules import LessonRules
from nolipan.classroom.lesson.tables import Tables
from nolipan.classroom.lesson.tournament import Tournament, has_result
from nolipan.classroom.report.identity import identities
from nolipan.classroom.roster import Entry
from nolipan.pharaoh.deal import Deal, Ruling
from nolipan.pharaoh.mistakes import Mistake, diagnose
from nolipan.pharaoh.shapes import operations_in, tidy
from nolipan.phrases import Phrase
from nolipan.rooms.tusks import TusksRoom
from nolipan.tusks.pieces import PLAYERS, Player

Way = Literal["class", "teams", "tables"]


@dataclass(frozen=True)
class Attempt:
    """`seconds` run from the roll: to the answer, or at a table to the taking. Teams have none."""

    tile: int
    worth: int
    proof: str
    operations: str
    mistake: Mistake | None
    late: bool
    scarabs: int
    seconds: float | None


@dataclass(frozen=True)
class Turn:
    """One round that counted, for one of those who were there. `best` is the most that a tile offered."""

    lesson: int
    activity: int
    way: Way
    round: int
    dice: tuple[int, ...]
    best: int
    attempts: tuple[Attempt, ...]

    @property
    def won(self) -> int:
        return max((attempt.scarabs for attempt in self.attempts if not attempt.mistake), default=0)


@dataclass(frozen=True)
class Game:
    lesson: int
    round: int
    colour: Player
    opponent: str | Phrase
    points: float
    address: str  # of its record, under the lesson's


@dataclass
class Learner:
    key: str
    number: int | None
    name: str | Phrase
    is_team: bool = False
    turns: list[Turn] = field(default_factory=list)
    games: list[Game] = field(default_factory=list)


def gather(lessons: Sequence[LessonRules], listed: Sequence[Entry]) -> list[Learner]:
    """`listed` is the class's list as it is today. Lessons are numbered from 0 in the order given."""
    learners: dict[str, Learner] = {}
    for index, (lesson, known) in enumerate(zip(lessons, identities(lessons, listed), strict=True)):
        pupils = []
        for pupil, identity in zip(lesson.register.pupils, known, strict=True):
            learner = Learner(_key(identity.key), identity.number, identity.name)
            # A name that was removed before it had played leaves no trace.
            if pupil.device or lesson.has_played(pupil):
                learner = learners.setdefault(identity.key, learner)
                learner.name = identity.name
            pupils.append(learner)
        for place, activity in enumerate(lesson.activities):
            if isinstance(activity, Race):
                names = map(activity.name, range(len(activity.plan.teams)))
                teams = [
                    Learner(_key(f"{lesson.id} {place} {n}"), None, name, True)
                    for n, name in enumerate(names)
                ]
                learners |= {team.key: team for team in teams}
                _add_race(activity, teams or pupils, index, place)
            elif isinstance(activity, Tables):
                _add_tables(activity, pupils, index, place)
            elif isinstance(activity, Tournament):
                _add_tournament(activity, pupils, index, place)
    shown = (learner for learner in learners.values() if learner.turns or learner.games)
    return sorted(shown, key=lambda one: (one.is_team, one.number is None, one.number or 0))


def pupils_and_teams(learners: Sequence[Learner]) -> tuple[list[Learner], list[Learner]]:
    """A team's answer is no one pupil's, so the two are never added up together."""
    return [one for one in learners if not one.is_team], [one for one in learners if one.is_team]


def _key(identity: str) -> str:
    return hashlib.sha256(identity.encode()).hexdigest()[:10]


def _attempt(
    deal: Deal,
    slot: int,
    proof: str,
    ruling: Ruling,
    scarabs: int,
    seconds: float | None,
    *,
    late: bool = False,
) -> Attempt:
    tile, numbers = deal.tiles[slot], [tile.number for tile in deal.tiles]
    mistake = None if ruling == "correct" else diagnose(proof, ruling, deal.dice, tile.number, numbers)
    written, operations = (tidy(proof), operations_in(proof)) if proof else ("", "")
    return Attempt(tile.number, tile.scarabs, written, operations, mistake, late, scarabs, seconds)


def _best(deal: Deal) -> int:
    return max((deal.tiles[slot].scarabs for slot in deal.ways), default=0)


def _add_race(race: Race, entrants: Sequence[Learner], lesson: int, place: int) -> None:
    way: Way = "teams" if race.plan.teams else "class"
    for number, round_ in enumerate((round_ for round_ in race.counted if round_.closed), 1):
        deal = round_.deal
        for entrant in round_.present:
            attempts = tuple(
                _attempt(
                    deal, a.slot, a.proof, a.verdict, a.scarabs, None if way == "teams" else at, late=a.late
                )
                for a, at in round_.answers
                if a.entrant == entrant
            )
            entrants[entrant].turns.append(Turn(lesson, place, way, number, deal.dice, _best(deal), attempts))


def _add_tables(tables: Tables, pupils: Sequence[Learner], lesson: int, place: int) -> None:
    for room, round_ in ((table, one) for table in tables.games for one in table.game.rounds):
        deal, over = round_.deal, round_.phase == "over"
        for index, seat in enumerate(room.seats):
            attempts = tuple(
                _attempt(
                    deal, claim.slot, claim.proof, claim.verdict, claim.scarabs if over else 0, claim.seconds
                )
                for claim in round_.claims_of(index)
                if claim.verdict
            )
            # A round that the teacher cut short paid nothing, but what was written in it is kept.
            if seat.visitor and (index < len(round_.gains) or (attempts and tables.ended)):
                turn = Turn(
                    lesson, place, "tables", round_.number, deal.dice, _best(deal) if over else 0, attempts
                )
                pupils[int(seat.visitor)].turns.append(turn)


def _add_tournament(tournament: Tournament, pupils: Sequence[Learner], lesson: int, place: int) -> None:
    for number, boards in enumerate(tournament.rounds, 1):
        for room in filter(has_result, boards.values()):
            for index, seat in enumerate(room.seats):
                if seat.visitor:
                    pupils[int(seat.visitor)].games.append(_game(room, index, lesson, number, place))


def _game(room: TusksRoom, seat: int, lesson: int, number: int, place: int) -> Game:
    colour = PLAYERS[seat]
    return Game(lesson, number, colour, room.name(1 - seat), room.points(colour), f"games/{place}/{room.id}")
