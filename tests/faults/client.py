"""A page without a browser: it plays, reconnects, and resends under the same id what was not answered."""

import json
import random
import threading
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.faults.clocks import clocks_in
from tests.support.server import PATIENCE

_THINKING_SECONDS = (0.02, 0.25)
_RETRY_SECONDS = 0.02


class Client(threading.Thread):
    """`policy` is one of `players`. `pupil` is the place in a lesson's register, if it has one."""

    def __init__(self, school, name, visitor, path, policy, pupil=None):
        super().__init__(name=name, daemon=True)
        self.path, self.pupil = path, pupil
        self.sent, self.confirmed, self.refused = [], set(), set()
        self.resent = 0
        self.first_view = None  # since a test last cleared it: when it came, its path, and itself
        self.view = None
        self.dawdles = False
        self.failure = None
        self._school = school
        self._cookie = "; ".join(f"{key}={value}" for key, value in visitor.http.cookies.items())
        self._policy = policy
        self._chance = random.Random(f"{school.seed} {name}")
        self._server = len(school.clients)  # so that each room is spread over the servers
        self._unanswered = {}
        self._latest = {}
        self._meant = {}

    def run(self):
        try:
            while not self._school.closing.wait(_RETRY_SECONDS):
                server = self._school.servers[self._server % len(self._school.servers)]
                with suppress(OSError, WebSocketException):
                    if server not in self._school.down:
                        self._visit(server)
                        continue
                self._server += 1
        except Exception as error:
            self.failure = error

    def _visit(self, server):
        """Returns to go to another room, or to stop."""
        with connect(
            f"ws://127.0.0.1:{server.port}{self.path}/socket",
            additional_headers={"cookie": self._cookie},
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE,
        ) as socket:
            # A kill seldom falls between a commit and its answer, so act as if the last answer was lost too.
            self._unanswered = self._latest | self._unanswered
            for text in self._unanswered.values():
                socket.send(text)
                self.resent += 1
            view = None
            while not self._school.closing.is_set():
                view = self._listen(socket, view)
                if view is None or self._unanswered:
                    continue
                if view.get("rematch"):
                    self.path, self._latest = f"/play/{view['rematch']}", {}
                    return
                self.dawdles = self._school.dawdling and bool(clocks_in(view))
                if not self.dawdles:
                    self._act(socket, view)

    def _listen(self, socket, view):
        until = time.monotonic() + self._chance.uniform(*_THINKING_SECONDS)
        with suppress(TimeoutError):
            while True:
                message = json.loads(socket.recv(max(0, until - time.monotonic())))
                if message["type"] != "view":
                    self._note(message)
                    continue
                if self.first_view is None:
                    self.first_view = time.monotonic(), self.path, message["view"]
                view = self.view = message["view"]
        return view

    def _note(self, answer):
        assert answer["type"] != "closed", answer
        assert answer.get("code") != "bad-message", answer
        action = answer["id"]
        text = self._unanswered.pop(action)
        if answer["type"] == "done":
            self.confirmed.add(action)
            self._latest = {action: text}
        else:
            assert action not in self.confirmed, f"{text} was confirmed, and then refused: {answer}"
            self.refused.add(action)

    def _act(self, socket, view):
        action = self._policy(view, self._chance)
        # An answer comes before its view. A repeat, such as a second pass, could be confirmed with no event.
        meaning = repr((self.path, view.get("screen"), view.get("round"), action))
        if action is None or (meaning in self._meant and self._meant[meaning] not in self.refused):
            return
        self._meant[meaning] = key = f"{self.name}-{len(self.sent)}"
        self.sent.append(key)
        self._unanswered[key] = json.dumps({"id": key, **action})
        socket.send(self._unanswered[key])
