"""Shares a worker process's cores and memory fairly between visitors.

Each job runs on a thread of its own, but only a few run at a time. The others are paused where they last
checked their `Watch`. A job that has had its time slice makes way for the next, which is chosen like this:

- The kinds of job take turns, so that no kind starves another, however many there are of it.
- Within a kind, visitors take turns, however many jobs each has, and so do the jobs of one visitor.
"""

import math
import threading
import time
from collections import Counter, deque
from collections.abc import Callable
from itertools import cycle
from typing import Literal

from nolipan.tusks.engine.limits import Pausable

SLICE_SECONDS = 0.05
LEAST_MEGABYTES = 2

# A move or a brief job keeps its deadline, and thinks less when it has to share. A long job gets back the
# time of its pauses. Its first result sends it to the background, since its page then has something to show.
JobKind = Literal["move", "brief", "long", "background"]
_ORDER_OF_TURNS: tuple[JobKind, ...] = ("brief", "long", "move", "long", "background", "long", "move", "long")


class Ticket(Pausable):
    """A job's place with the scheduler. It is also the signal by which the job is paused and cancelled."""

    def __init__(self, scheduler: "Scheduler", visitor: str, kind: JobKind) -> None:
        self.visitor = visitor
        self.kind = kind
        self.megabytes = 0.0
        self.may_run = threading.Event()
        self._scheduler = scheduler
        self._cancelled = False

    def note_result(self) -> None:
        if self.kind == "long":
            self.kind = "background"

    def cancel(self) -> None:
        self._cancelled = True
        self.may_run.set()  # so that it wakes up to stop

    def is_set(self) -> bool:
        return self._cancelled

    def must_pause(self) -> bool:
        return not self._cancelled and not self._scheduler.keeps_running(self)

    def pause(self, deadline: float) -> float:
        began, keeps_deadline = time.monotonic(), self.kind in ("move", "brief")
        if not self._cancelled:
            self.may_run.wait(deadline - began if keeps_deadline and deadline < math.inf else None)
        return deadline if keeps_deadline else deadline + time.monotonic() - began

    def allowed_memory(self, wanted: float) -> float:
        return self._scheduler.grant_memory(self, wanted)


class Scheduler:
    """Decides which jobs run. Any thread may call it."""

    def __init__(self, cores: int, memory: float, clock: Callable[[], float] = time.monotonic) -> None:
        """`memory` is the most that one job's table may take, in megabytes."""
        self._cores, self._memory, self._clock = cores, memory, clock
        self._lock = threading.Lock()
        self._tickets: set[Ticket] = set()
        self._running: dict[Ticket, float] = {}  # with the time at which each one's slice began
        # The waiting jobs by kind and visitor, with the visitor who has waited longest first.
        self._waiting: dict[JobKind, dict[str, deque[Ticket]]] = {kind: {} for kind in _ORDER_OF_TURNS}
        self._turns = cycle(_ORDER_OF_TURNS)

    def add(self, visitor: str, kind: JobKind) -> Ticket:
        """Queue a new job, which may run at once if a core is free."""
        ticket = Ticket(self, visitor, kind)
        with self._lock:
            self._tickets.add(ticket)
            self._queue(ticket)
        return ticket

    def remove(self, ticket: Ticket) -> None:
        """Take back the core and the memory of a job that has ended."""
        with self._lock:
            self._tickets.remove(ticket)
            self._running.pop(ticket, None)
            for waiting in self._waiting.values():
                if ticket in waiting.get(ticket.visitor, ()):
                    waiting[ticket.visitor].remove(ticket)
                    if not waiting[ticket.visitor]:
                        del waiting[ticket.visitor]
            self._fill_cores()

    def keeps_running(self, ticket: Ticket) -> bool:
        """Return whether the job may go on. One whose slice is over is first put back in the queue."""
        with self._lock:
            if self._clock() - self._running.get(ticket, math.inf) >= SLICE_SECONDS:
                del self._running[ticket]
                ticket.may_run.clear()
                self._queue(ticket)
            return ticket in self._running

    def grant_memory(self, ticket: Ticket, wanted: float) -> float:
        """Return the megabytes that a job's table may take, and count them as taken until the job ends.

        Paused jobs keep their tables. So a job that gets a part of a core gets that part of its wish, and
        never more than half of what is left.
        """
        with self._lock:
            wanted = min(wanted, self._memory)
            left = (self._cores + 1) * self._memory - sum(other.megabytes for other in self._tickets)
            fair = wanted * self._cores / len(self._tickets)
            granted = min(wanted, max(LEAST_MEGABYTES, min(fair, left / 2)))
            ticket.megabytes += granted
            return granted

    def _queue(self, ticket: Ticket) -> None:
        waiting = self._waiting[ticket.kind]
        waiting[ticket.visitor] = waiting.pop(ticket.visitor, deque())  # its visitor goes to the back
        waiting[ticket.visitor].append(ticket)
        self._fill_cores()

    def _fill_cores(self) -> None:
        while len(self._running) < self._cores and any(self._waiting.values()):
            if waiting := self._waiting[next(self._turns)]:
                ticket = self._take_next(waiting)
                self._running[ticket] = self._clock()
                ticket.may_run.set()

    def _take_next(self, waiting: dict[str, deque[Ticket]]) -> Ticket:
        """Nobody gets a second core while another visitor in the same queue has none."""
        cores_held = Counter(ticket.visitor for ticket in self._running)
        visitor = min(waiting, key=cores_held.__getitem__)
        tickets = waiting.pop(visitor)
        ticket = tickets.popleft()
        if tickets:
            waiting[visitor] = tickets
        return ticket
