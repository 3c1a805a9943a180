"""A room with a clock that the test turns by hand."""

from nolipan.games import events
from nolipan.games.opening import GAMES
from nolipan.games.room import first_events
from nolipan.runtime.visitor import Visitor
from tests.support.bench import Bench

ANN, BO, CY, STRANGER = (Visitor(name) for name in ("ann-id", "bo-id", "cy-id", "stranger-id"))


class Table(Bench):
    def __init__(self, setup, seats, seed="secret-seed", code=None):
        super().__init__(GAMES, first_events(events.Opened(setup, tuple(seats), ANN.id, seed, code)))
        for visitor in self.room.people:
            self.mark_present(visitor)

    def view(self, visitor=ANN):
        return super().view(visitor)
