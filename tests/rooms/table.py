"""A room with a clock that the test turns by hand."""

from nolipan.rooms import events
from nolipan.rooms.actions import read_action
from nolipan.rooms.log import advance, founding, rebuild
from nolipan.rooms.seats import Presence, Visitor

ANN, BO, CY, STRANGER = (Visitor(name) for name in ("ann-id", "bo-id", "cy-id", "stranger-id"))


class Table:
    def __init__(self, setup, seats, seed="secret-seed", code=None):
        self.now = 1000.0
        opened = events.Opened(setup, tuple(seats), ANN.id, seed, code)
        self.entries = list(founding("room", opened, self.now).entries)
        self.room = rebuild("room", self.entries)
        self.presence = Presence()
        for visitor in self.room.people:
            self.presence.arrive(visitor, self.now)

    def act(self, visitor, kind, **fields):
        self.record(self.room.decide(visitor, read_action({"id": "1", "type": kind, **fields})))

    def record(self, happened):
        self.entries += advance(self.room, happened, self.now)
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        while (step := self.room.next_step(self.presence)) and step.at <= self.now:
            self.entries += advance(self.room, step.events, step.at)

    def leave(self, visitor):
        self.presence.leave(visitor.id, self.now)
        self.wait(0)

    def arrive(self, visitor):
        self.presence.arrive(visitor.id, self.now)
        self.wait(0)

    def restart(self):
        self.room, self.presence = rebuild("room", self.entries), Presence()
        self.wait(0)

    def view(self, visitor=ANN):
        """Also checks that the log alone gives the same view."""
        view = self.room.view(visitor, self.presence, self.now)
        assert rebuild("room", self.entries).view(visitor, self.presence, self.now) == view
        return view
