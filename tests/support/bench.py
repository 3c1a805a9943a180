"""A referee and its log, with a clock that the test turns by hand."""

from nolipan.rooms.seats import Presence


class Bench:
    def __init__(self, kind, first_events):
        self.kind = kind
        self.now = 1000.0
        self.entries = list(kind.founding("room", first_events, self.now).entries)
        self.room = kind.rebuild("room", self.entries)
        self.presence = Presence()

    def act(self, visitor, kind, /, **fields):
        self.record(self.room.decide(visitor, self.kind.read_action({"id": "1", "type": kind, **fields})))

    def record(self, happened):
        self.entries += self.kind.advance(self.room, happened, self.now)
        self.wait(0)

    def wait(self, seconds):
        self.now += seconds
        while (step := self.room.next_step(self.presence)) and step.at <= self.now:
            self.entries += self.kind.advance(self.room, step.events, step.at)

    def leave(self, visitor):
        self.presence.leave(visitor.id, self.now)
        self.wait(0)

    def arrive(self, visitor):
        self.presence.arrive(visitor.id, self.now)
        self.wait(0)

    def restart(self):
        self.room, self.presence = self.kind.rebuild("room", self.entries), Presence()
        self.wait(0)

    def view(self, visitor):
        """Also checks that the log alone gives the same view."""
        view = self.room.view(visitor, self.presence, self.now)
        assert self.kind.rebuild("room", self.entries).view(visitor, self.presence, self.now) == view
        return view
