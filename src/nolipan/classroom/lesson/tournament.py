"""A Swiss tournament of Tusk Tactics. A win is a point and a draw half."""

from collections import defaultdict
from collections.abc import Sequence

from nolipan.classroom.lesson import actions, events
from nolipan.classroom.lesson.activity import Standing, not_now, ranked
from nolipan.classroom.lesson.hall import Hall, at_table, seat_for
from nolipan.classroom.lesson.register import Register
from nolipan.classroom.lesson.swiss import COMPUTER, History, pair
from nolipan.rooms import events as game
from nolipan.rooms.referee import Chance
from nolipan.rooms.seats import Seat
from nolipan.rooms.tusks import TusksRoom
from nolipan.tusks.pieces import PLAYERS
from nolipan.tusks.scoring import score

EXTENSION_SECONDS = 60


def went_unplayed(room: TusksRoom) -> bool:
    """The teacher stopped it before any pupil had moved, so there is nothing to count."""
    movers = {position.turn for position in room.positions[:-1]}
    pupils = {colour for colour, seat in zip(PLAYERS, room.seats, strict=True) if seat.visitor}
    return room.outcome is not None and not movers & pupils


def has_result(room: TusksRoom) -> bool:
    return room.finished and not went_unplayed(room)


class Tournament(Hall[TusksRoom]):
    def __init__(self, plan: events.TournamentPlan, register: Register, chance: Chance) -> None:
        super().__init__(register, chance)
        self.plan = plan
        self.rounds: list[dict[int, TusksRoom]] = []

    @property
    def finished(self) -> bool:
        return self.ended or (len(self.rounds) >= self.plan.rounds and not self.is_ticking)

    @property
    def round_number(self) -> int:
        return len(self.rounds)

    def pairing(self) -> list[events.Event]:
        histories = self.histories()
        present = {pupil.id: histories[pupil.id] for pupil in self.register.joined}
        happened: list[events.Event] = [events.TablesCleared()]
        for table, players in enumerate(pair(present, self.chance.source(f"round {len(self.rounds)}"))):
            happened += self._seating(table, self.plan.setup, map(self._seat, players))
        return happened

    def command(self, action: actions.Steer | actions.Claim | actions.Strike) -> Sequence[events.Event]:
        match action:
            case actions.Steer(type="next") if (
                not self.is_ticking and not self.finished and self.register.joined
            ):
                return self.pairing()
            case actions.Steer(type="skip") if self.is_ticking:
                return self.closing()
            case actions.Steer(type="extend") if self.is_ticking and self.plan.setup.seconds:
                return [events.AtTable(table, game.TimeAdded(EXTENSION_SECONDS)) for table in self._in_play()]
        raise not_now()

    def closing(self) -> Sequence[events.Event]:
        """Games still in play are counted as they stand."""
        return [
            event
            for table, room in self._in_play().items()
            for event in at_table(table, [game.Scored(score(room.board, room.position.stacks))])
        ]

    def apply(self, event: events.Event, now: float) -> None:
        if isinstance(event, events.TablesCleared):
            self.tables = {}
            self.rounds.append(self.tables)
        super().apply(event, now)

    def histories(self) -> defaultdict[int, History]:
        histories: defaultdict[int, History] = defaultdict(History)
        for room in filter(has_result, self.games):
            players = [int(seat.visitor) if seat.visitor else COMPUTER for seat in room.seats]
            for colour, player, opponent in zip(PLAYERS, players, reversed(players), strict=True):
                histories[player].points += room.points(colour)
                histories[player].opponents.append(opponent)
                histories[player].colours.append(1 if colour == "yellow" else -1)
        return histories

    def standings(self) -> list[Standing]:
        """Equal points are told apart by the points of the opponents met."""
        histories = self.histories()
        met = {
            pupil.id: sum(histories[opponent].points for opponent in histories[pupil.id].opponents)
            for pupil in self.register.joined
        }
        return ranked((p.id, p.label, (histories[p.id].points, met[p.id])) for p in self.register.joined)

    def _in_play(self) -> dict[int, TusksRoom]:
        return {table: room for table, room in self.tables.items() if not room.finished}

    def _seat(self, player: int) -> Seat:
        return Seat(level=self.plan.level) if player == COMPUTER else seat_for(self.register.pupils[player])

    def _actor(self, room: TusksRoom, event: game.Event) -> int | None:
        if isinstance(event, game.Resigned):
            return PLAYERS.index(event.player)
        mover = room.position.turn
        return PLAYERS.index(mover) if mover and isinstance(event, game.Moved) else None

    def _open(self, room_id: str, opened: game.Opened, now: float) -> TusksRoom:
        assert isinstance(opened.setup, game.TusksSetup)
        return TusksRoom(room_id, opened, opened.setup, now)
