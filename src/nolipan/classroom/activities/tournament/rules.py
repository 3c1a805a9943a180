"""The rules of a tournament: its rounds, its games and their points."""

from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from nolipan.classroom.activities.multi_table import (
    AtTable,
    MultiTableActivity,
    as_player,
    at_table,
    check_enough_pupils,
    seat_for,
)
from nolipan.classroom.activities.tournament import events
from nolipan.classroom.activities.tournament.actions import StartTournament
from nolipan.classroom.activities.tournament.swiss import COMPUTER, History, pair
from nolipan.classroom.lesson.actions import ActivityCommand, RoundCommand
from nolipan.classroom.lesson.activity import Standing, not_now, ranked
from nolipan.classroom.lesson.events import Departure, Event
from nolipan.classroom.lesson.register import Pupil, Register
from nolipan.classroom.lesson.work import WorkKey
from nolipan.games import events as game
from nolipan.games.seats import Seat
from nolipan.games.tusks.question import Question
from nolipan.games.tusks.room import TusksRoom, setup_for
from nolipan.i18n.phrases import Phrase
from nolipan.runtime.presence import Presence
from nolipan.runtime.referee import Chance, TimedEvents
from nolipan.tusks import Position
from nolipan.tusks.pieces import PLAYERS, Move

EXTENSION_SECONDS = 60


def went_unplayed(room: TusksRoom) -> bool:
    """Whether the teacher stopped a game that no pupil had moved in, or that one side never sat down to."""
    if room.outcome is None:
        return False
    empty = {colour for colour, seat in zip(PLAYERS, room.seats, strict=True) if seat.vacant}
    return room.went_unplayed or bool(empty and empty - {position.turn for position in room.positions[:-1]})


def has_result(room: TusksRoom) -> bool:
    return room.finished and not went_unplayed(room)


class TournamentRules(MultiTableActivity[TusksRoom]):
    """The state and the rules of a tournament. Work is keyed by the game and the seat."""

    plan: events.TournamentPlan

    def __init__(self, plan: events.TournamentPlan, register: Register, chance: Chance) -> None:
        super().__init__(plan, register, chance)
        self.rounds: list[dict[int, TusksRoom]] = []

    @classmethod
    def start(cls, action: StartTournament, register: Register, chance: Chance) -> tuple[object, list[Event]]:
        check_enough_pupils(register)
        setup = setup_for(Position.start(action.chosen_board))
        setup = replace(setup, seconds=60 * action.minutes or None, casual=False)
        plan = events.TournamentPlan(setup, action.rounds, action.level)
        return plan, cls(plan, register, chance).pairing()

    @property
    def finished(self) -> bool:
        return self.ended or (self.is_in_last_round and not self.is_ticking)

    @property
    def is_in_last_round(self) -> bool:
        return len(self.rounds) >= self.plan.rounds

    @property
    def round_number(self) -> int:
        return len(self.rounds)

    def pairing(self) -> list[Event]:
        """Pair the pupils who have joined, and return the events that begin the next round."""
        histories = self.histories()
        present = {pupil.id: histories[pupil.id] for pupil in self.register.joined}
        happened: list[Event] = [events.TablesCleared()]
        source = self.chance.source(f"round {len(self.rounds)}")
        for table, players in enumerate(pair(present, source, self.plan.rounds - len(self.rounds))):
            happened += self._seating(table, self.plan.setup, map(self._seat, players))
        return happened

    def command(self, action: ActivityCommand) -> Sequence[Event]:
        match action:
            case RoundCommand(type="next") if (
                not self.is_ticking and not self.finished and self.register.joined
            ):
                return self.pairing()
            case RoundCommand(type="skip") if self.is_ticking:
                return self.closing()
            case RoundCommand(type="extend") if self.is_ticking and self.plan.setup.seconds:
                return [AtTable(table, game.TimeAdded(EXTENSION_SECONDS)) for table in self._in_play()]
        raise not_now()

    def closing(self) -> Sequence[Event]:
        """Score the games that are still in play as they stand."""
        return [
            event
            for table, room in self._in_play().items()
            for event in at_table(table, [game.Scored(room.board.variant.score(room.position.stacks))])
        ]

    def apply(self, event: Event, now: float) -> None:
        if isinstance(event, events.TablesCleared):
            self.tables = {}
            self.rounds.append(self.tables)
        super().apply(event, now)

    def next_step(self, presence: Presence) -> TimedEvents[Event] | None:
        """Offers a seat that was given up before its first move to a pupil who has no game."""
        for table, room in self._in_play().items():
            for index, seat in enumerate(room.seats):
                if seat.vacant and not self.work[int(room.id), index].played and (late := self.latecomers()):
                    return TimedEvents(0, at_table(table, [game.SeatChanged(index, seat_for(late[0]))]))
        return super().next_step(presence)

    def owner(self, room: TusksRoom, seat: int) -> int | None:
        """Return the pupil for whom this side of a game counts, if it counts for anyone."""
        work = self.work.get((int(room.id), seat))
        return None if work is None else work.owner

    def player_name(self, room: TusksRoom, seat: int) -> str | Phrase:
        """Name who played this side of a game, after the teacher's corrections."""
        return self.as_corrected(room).name(seat)

    def as_corrected(self, room: TusksRoom) -> TusksRoom:
        """Returns a copy of a game under the names of those who really played it, for its record."""
        named = copy(room)
        named.seats = [
            seat if (player := self._player(room, index)) is None else self._seat(player)
            for index, seat in enumerate(room.seats)
        ]
        return named

    def histories(self) -> defaultdict[int, History]:
        histories: defaultdict[int, History] = defaultdict(History)
        for room in filter(has_result, self.games):
            for seat, colour in enumerate(PLAYERS):
                player = COMPUTER if room.seats[seat].level else self.owner(room, seat)
                if player is None:
                    continue
                histories[player].points += room.points(colour)
                histories[player].colours.append(1 if colour == "yellow" else -1)
                if (opponent := self._player(room, 1 - seat)) is not None and opponent != player:
                    histories[player].opponents.append(opponent)
        return histories

    def standings(self) -> list[Standing]:
        """Rank the pupils. Equal points are told apart by the points of the opponents met."""
        histories, pupils = self.histories(), self.ranked_pupils()
        met = {p.id: sum(histories[other].points for other in histories[p.id].opponents) for p in pupils}
        return ranked((p.id, p.label, (histories[p.id].points, met[p.id])) for p in pupils)

    def question(self) -> Question | None:
        return next(filter(None, (room.question() for room in self.tables.values())), None)

    def answer(self, move: Move) -> Sequence[Event]:
        table = next(table for table, room in self.tables.items() if room.question())
        return at_table(table, self.tables[table].answer(move))

    def _player(self, room: TusksRoom, seat: int) -> int | None:
        return COMPUTER if room.seats[seat].level else self.work[int(room.id), seat].pupil

    def _in_play(self) -> dict[int, TusksRoom]:
        return {table: room for table, room in self.tables.items() if not room.finished}

    def _seat(self, player: int) -> Seat:
        return Seat(level=self.plan.level) if player == COMPUTER else seat_for(self.register.pupils[player])

    def _stand_up(self, pupil: Pupil, why: Departure) -> None:
        # A game that has begun still needs both its players' names, and a removed pupil may come back to it.
        table = self.table_of(pupil)
        room = None if table is None else self.tables[table]
        began = room and any(self.work[int(room.id), seat].played for seat in room.seats_of(as_player(pupil)))
        if why != "removed" or not began:
            super()._stand_up(pupil, why)

    def _key_in_play(self, room: TusksRoom, seat: int) -> WorkKey | None:
        return None if room.finished else (int(room.id), seat)

    def _apply_at(self, room: TusksRoom, event: game.Event, now: float) -> None:
        mover = room.position.turn
        room.apply(event, now)
        has_ended = has_result(room)
        for seat, colour in enumerate(PLAYERS):
            moved = isinstance(event, game.Moved) and colour == mover
            if (moved or has_ended) and room.seats[seat].visitor:
                self.work[int(room.id), seat].played = True

    def _open(self, room_id: str, opened: game.Opened, now: float) -> TusksRoom:
        assert isinstance(opened.setup, game.TusksSetup)
        return TusksRoom(room_id, opened, opened.setup, now)
