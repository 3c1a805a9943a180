"""Busy rooms of every kind, on servers that share one database and can be killed under them."""

import threading
import time
from collections import defaultdict
from contextlib import contextmanager

from tests.faults import players
from tests.faults.client import Client
from tests.faults.log import read_log, times_taken
from tests.support.server import Visitor

# The computer's first move may have to wait for the engine to compile.
_PATIENCE = 180
WITH_CLOCKS = ("alone", "pharaoh", "bots", "race", "teams", "tables", "tournament")


class School:
    """`database` is a URL for SQLAlchemy. A client whose server dies goes on to the next of `servers`."""

    def __init__(self, servers, database, seed):
        self.servers, self.database, self.seed = servers, database, seed
        self.down = set()
        self.dawdling = False  # then whoever sees a clock running lets it run
        self.closing = threading.Event()
        self.rooms = defaultdict(list)  # the clients of each
        self._visitors = []

    @property
    def clients(self):
        return [client for clients in self.rooms.values() for client in clients]

    def __enter__(self):
        try:
            self._open_rooms()
        finally:
            for visitor in self._visitors:
                visitor.close()
        for client in self.clients:
            client.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        for client in self.clients:
            client.join(_PATIENCE)

    def kill(self, server):
        """Clients stay away from it until `admit`, so that a test can see what the crash left."""
        self.down.add(server)
        server.kill()

    def admit(self, server):
        self.down.remove(server)

    def play_on(self, actions=2):
        """Waits until every client has a view and each room has confirmed so many new actions."""
        before = {client: len(client.sent) for client in self.clients}

        def plays(clients):
            new = sum(key in client.confirmed for client in clients for key in client.sent[before[client] :])
            return new >= actions and all(client.first_view for client in clients)

        self._wait_for(plays, self.rooms)

    @contextmanager
    def clocks_running(self):
        """In every room that has any. Play is so quick that a random moment seldom finds them all."""
        self.dawdling = True
        self._wait_for(lambda clients: any(client.dawdles for client in clients), WITH_CLOCKS)
        yield
        self.dawdling = False

    def check_log(self):
        """Each confirmed action is there, no refused one, none twice, and no gap. Returns the log."""
        self._raise_failures()
        # Before the log is read, since play goes on.
        confirmed = set().union(*(client.confirmed for client in self.clients))
        refused = set().union(*(client.refused for client in self.clients))
        log = read_log(self.database)
        taken = times_taken(log)
        assert not (lost := confirmed - taken.keys()), f"Confirmed and lost: {lost}"
        assert not (kept := refused & taken.keys()), f"Refused and counted: {kept}"
        assert not (twice := [key for key, times in taken.items() if times > 1]), f"Counted twice: {twice}"
        for room, entries in log.items():
            assert [entry.number for entry in entries] == list(range(len(entries))), f"A gap in {room}"
        return log

    def tally(self):
        confirmed = sum(len(client.confirmed) for client in self.clients)
        return f"{confirmed} actions confirmed, {sum(client.resent for client in self.clients)} resent"

    def _wait_for(self, holds, rooms):
        deadline = time.monotonic() + _PATIENCE
        while stuck := [name for name in rooms if not holds(self.rooms[name])]:
            self._raise_failures()
            assert time.monotonic() < deadline, f"Stuck: {[self.rooms[name][0].view for name in stuck]}"
            time.sleep(0.02)

    def _raise_failures(self):
        for client in self.clients:
            if client.failure:
                raise AssertionError(f"{client.name} failed") from client.failure

    def _open_rooms(self):
        self._game("friends", players.tusks_player, 1, "/tusks/new", opponent="friend", board="calf")
        self._game("computer", players.tusks_player, 0, "/tusks/new", opponent="computer", level=1)
        self._game("alone", players.pharaoh_player, 0, "/pharaoh/new", table="alone")
        self._game("pharaoh", players.pharaoh_player, 2, "/pharaoh/new", seat=["person", "person"])
        self._game("bots", players.pharaoh_player, 1, "/pharaoh/new", seat=["person", "3"])
        self._lesson("race", players.race_teacher, [players.racing_pupil] * 5, "start-race")
        self._lesson("teams", players.teams_teacher, [], "start-race", teams=["Red", "Green", "Blue"])
        self._lesson("tables", None, [players.pharaoh_player] * 4, "start-tables", size=2)
        # The odd pupil meets the computer.
        three = [players.tusks_player] * 3
        self._lesson("tournament", players.tournament_teacher, three, "start-tournament", minutes=5)

    def _game(self, room, policy, friends, form, **choices):
        host = self._visitor()
        path = host.open(form, **choices)
        self._add(room, host, path, policy)
        for _ in range(friends):
            friend = self._visitor()
            friend.enter(path).do("sit")
            self._add(room, friend, path, policy)

    def _lesson(self, room, teaching, pupils, start, **plan):
        teacher = self._visitor()
        console = teacher.open("/teach", title=room)
        path = console.removesuffix("/console")
        for number, policy in enumerate(pupils):
            pupil = self._visitor()
            pupil.enter(path).do("join", name=f"Pupil {number}")
            self._add(room, pupil, path, policy, number)
        teacher.enter(console).do(start, **plan)
        if teaching:
            self._add(room, teacher, console, teaching)

    def _visitor(self):
        self._visitors.append(Visitor(self.servers[len(self._visitors) % len(self.servers)]))
        return self._visitors[-1]

    def _add(self, room, visitor, path, policy, pupil=None):
        name = f"{room}{len(self.rooms[room])}"
        self.rooms[room].append(Client(self, name, visitor, path, policy, pupil))
