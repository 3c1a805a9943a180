"""Reads lessons, one at a time, into one record for each pupil or team."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from nolipan.classroom.lesson.race import Race
from nolipan.classroom.lesson.register import Pupil, Register
from nolipan.classroom.lesson.rules import LessonRules
from nolipan.classroom.lesson.tables import Tables
from nolipan.classroom.lesson.tournament import Tournament, has_result
from nolipan.classroom.report.identity import identities
from nolipan.classroom.report.records import (
    Attempt,
    Game,
    Learner,
    Obstacle,
    Placing,
    Turn,
    Way,
    pupils_and_teams,
)
from nolipan.classroom.report.turns import PackedTurns, Turns
from nolipan.classroom.roster import Entry
from nolipan.games.pharaoh.room import PharaohRoom
from nolipan.pharaoh.chances import makeable
from nolipan.pharaoh.deal import Deal, Ruling
from nolipan.pharaoh.mistakes import diagnose
from nolipan.pharaoh.round import Round
from nolipan.pharaoh.shapes import operations_in, tidy
from nolipan.tusks.pieces import PLAYERS

__all__ = ["Attempt", "Game", "Gathering", "Learner", "Turn", "Way", "gather", "pupils_and_teams"]

_PROOFS_REMEMBERED = 8192  # a class writes the same few sums again and again


@dataclass(slots=True)
class _Work:
    """What one pupil or team does in the lesson that is being read."""

    turns: list[Turn] = field(default_factory=list)
    games: list[Game] = field(default_factory=list)
    placings: list[Placing] = field(default_factory=list)


class _Kept(NamedTuple):
    """A pupil's work as it is kept until all lessons are read, when it is known who the pupil is."""

    lesson: int
    turns: Collection[Turn]
    games: tuple[Game, ...]
    placings: tuple[Placing, ...]


@dataclass
class _Attendance:
    """What is kept of a lesson: its register, and by pupil id the work of those who were there."""

    id: str
    register: Register
    work: dict[int, _Kept] = field(default_factory=dict)


class Gathering:
    """Takes a class's lessons, the oldest first, and keeps only what the report needs of each.

    If it is `packed`, it needs much less memory and somewhat more time.
    """

    def __init__(self, *, packed: bool = False) -> None:
        self._packed = packed
        self._attendances: list[_Attendance] = []
        self._teams: list[Learner] = []
        self._names: dict[tuple[object, ...], Pupil] = {}
        self._added = 0

    def add(self, lesson: LessonRules) -> None:
        """Gather a lesson's results. Lessons are numbered from 0 in the order in which they are added."""
        index, pupils = self._added, [_Work() for _ in lesson.register.pupils]
        for place, activity in enumerate(lesson.activities):
            if isinstance(activity, Race):
                teams = [_Work() for _ in activity.plan.teams]
                _add_race(activity, teams or pupils, index, place)
                for number, team in enumerate(teams):
                    key, name = _key(f"{lesson.id} {place} {number}"), activity.name(number)
                    self._teams.append(Learner(key, None, name, True, team.turns, lessons={index}))
            elif isinstance(activity, Tables):
                _add_tables(activity, pupils, index, place)
            elif isinstance(activity, Tournament):
                _add_tournament(activity, pupils, index, place)
        self.add_names(lesson)
        for pupil, work in zip(lesson.register.pupils, pupils, strict=True):
            # A name that was removed before it had played leaves no trace.
            if (work.turns or work.games) and (pupil.device or lesson.has_played(pupil)):
                turns = PackedTurns(work.turns) if self._packed else work.turns
                self._attendances[-1].work[pupil.id] = _Kept(
                    index, turns, tuple(work.games), tuple(work.placings)
                )
        self._added += 1

    def add_names(self, lesson: LessonRules) -> None:
        """Take only a lesson's register, which helps to tell who is who in the other lessons."""
        names = Register(())
        for pupil in lesson.register.pupils:
            # Without its device, a pupil is the same in most lessons, and one copy serves them all.
            named = replace(pupil, device=None, last_device=None, arrival=0)
            names.pupils.append(self._names.setdefault(tuple(vars(named).values()), named))
        self._attendances.append(_Attendance(lesson.id, names))

    def learners(self, listed: Sequence[Entry]) -> list[Learner]:
        """Every pupil and team, with or without results. `listed` is the class's list as it is today."""
        pupils: dict[str, Learner] = {}
        turns: dict[str, list[Collection[Turn]]] = {}
        for attendance, known in zip(self._attendances, identities(self._attendances, listed), strict=True):
            for pupil, identity in enumerate(known):
                if identity.key not in pupils:
                    own = Turns(turns.setdefault(identity.key, []))
                    pupils[identity.key] = Learner(
                        _key(identity.key), identity.number, identity.name, turns=own
                    )
                if work := attendance.work.get(pupil):
                    learner = pupils[identity.key]
                    learner.name = identity.name
                    learner.lessons.add(work.lesson)
                    turns[identity.key].append(work.turns)
                    learner.games += work.games
                    learner.placings += work.placings
        return [*sorted(pupils.values(), key=lambda one: (one.number is None, one.number or 0)), *self._teams]


def gather(lessons: Iterable[LessonRules], listed: Sequence[Entry]) -> list[Learner]:
    """Return the pupils and teams with results in these lessons. `listed` is the class's list today."""
    gathering = Gathering()
    for lesson in lessons:
        gathering.add(lesson)
    return [replace(one, turns=list(one.turns)) for one in gathering.learners(listed) if one.has_results]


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
    tile, mistake = deal.tiles[slot], None
    if ruling != "correct":
        mistake = diagnose(proof, ruling, deal.dice, tile.number, [other.number for other in deal.tiles])
    written, operations = _read(proof)
    return Attempt(tile.number, tile.scarabs, written, operations, mistake, late, scarabs, seconds)


@lru_cache(maxsize=_PROOFS_REMEMBERED)
def _read(proof: str) -> tuple[str, str]:
    return (tidy(proof), operations_in(proof)) if proof else ("", "")


def _on_offer(deal: Deal) -> dict[int, int]:
    """The scarabs of each slot whose tile the roll can make."""
    numbers = makeable(deal.dice, deal.tile_set.operations)
    return {slot: tile.scarabs for slot, tile in enumerate(deal.tiles) if tile.number in numbers}


def _add_race(race: Race, entrants: Sequence[_Work], lesson: int, place: int) -> None:
    way: Way = "teams" if race.plan.teams else "class"
    for number, round_ in enumerate((round_ for round_ in race.counted if round_.closed), 1):
        deal, offered = round_.deal, _on_offer(round_.deal)
        best = max(offered.values(), default=0)
        obstacle = _obstacle(offered, race.gone(round_))
        attempts: dict[int, list[Attempt]] = {entrant: [] for entrant in round_.present}
        for answer, seconds in round_.answers:
            time = None if way == "teams" else seconds
            attempts[answer.entrant].append(
                _attempt(
                    deal, answer.slot, answer.proof, answer.verdict, answer.scarabs, time, late=answer.late
                )
            )
        for entrant, own in attempts.items():
            turn = Turn(lesson, place, way, number, deal.dice, best, tuple(own), None if own else obstacle)
            entrants[entrant].turns.append(turn)


def _obstacle(offered: dict[int, int], taken: Iterable[int]) -> Obstacle | None:
    if not offered:
        return "no-tile"
    return None if offered.keys() - taken else "all-taken"


def _add_tables(tables: Tables, pupils: Sequence[_Work], lesson: int, place: int) -> None:
    for room, round_, number in _rounds_at(tables):
        deal, over, offered = round_.deal, round_.phase == "over", _on_offer(round_.deal)
        best = max(offered.values(), default=0) if over else 0
        obstacle = _obstacle(offered, round_.claims)
        # After a correction, one pupil may have the work of two seats.
        attempts: dict[int, list[Attempt]] = {}
        for seat in range(len(room.seats)):
            owner = tables.owner(room, round_.number, seat)
            own = [
                _attempt(
                    deal, claim.slot, claim.proof, claim.verdict, claim.scarabs if over else 0, claim.seconds
                )
                for claim in round_.claims_of(seat)
                if claim.verdict
            ]
            # A round that the teacher cut short paid nothing, but what was written in it is kept.
            if owner is not None and (seat < len(round_.gains) or (own and tables.ended)):
                attempts.setdefault(owner, []).extend(own)
        for owner, own in attempts.items():
            turn = Turn(
                lesson, place, "tables", number, deal.dice, best, tuple(own), None if own else obstacle
            )
            pupils[owner].turns.append(turn)


def _rounds_at(tables: Tables) -> Iterator[tuple[PharaohRoom, Round, int]]:
    """Every round with its number in the report, where a rematch counts on from the game before it."""
    played: dict[frozenset[str], int] = {}  # by who sat at the table when its last game ended
    for room in tables.games:
        before = played.pop(frozenset(seat.visitor for seat in room.opened.seats if seat.visitor), 0)
        yield from ((room, round_, before + round_.number) for round_ in room.game.rounds)
        played[frozenset(room.people)] = before + len(room.game.rounds)


def _add_tournament(tournament: Tournament, pupils: Sequence[_Work], lesson: int, place: int) -> None:
    players = set()
    for number, boards in enumerate(tournament.rounds, 1):
        for room in filter(has_result, boards.values()):
            for seat, colour in enumerate(PLAYERS):
                if (owner := tournament.owner(room, seat)) is not None:
                    opponent, address = tournament.player_name(room, 1 - seat), f"games/{place}/{room.id}"
                    game = Game(lesson, number, colour, opponent, room.points(colour), address, place)
                    pupils[owner].games.append(game)
                    players.add(owner)
    for line in tournament.standings():
        if line.entrant in players:
            placing = Placing(lesson, place, line.place, line.score, line.tie_break, tournament.finished)
            pupils[line.entrant].placings.append(placing)
