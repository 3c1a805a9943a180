"""Makes a proof: it hands the tree's untried positions to a Dask cluster, and notes each finding."""

# Dask has no type annotations on most of its calls.
# mypy: allow-untyped-calls

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import dask
from distributed import Client, Future, KilledWorker, LocalCluster, wait
from distributed.client import ClosedClientError

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import excerpt, phrase
from nolipan.tusks.board_file import board_to_data
from nolipan.tusks.errors import GameOverError
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position
from nolipan.tusks.proving.finding import Finding
from nolipan.tusks.proving.journal import Journal
from nolipan.tusks.proving.proof import Proof
from nolipan.tusks.proving.tree import Node, Tree, defences, untried

_REPORT_SECONDS = 1
_CONNECT_SECONDS = 10
# A run in the background may be starved of the processor, or its computer may sleep.
_PATIENT = {"distributed.scheduler.worker-ttl": None, "distributed.comm.timeouts.connect": "1h"}


@dataclass(frozen=True)
class Budget:
    """What each task may use: `nodes` before its position is split, and a table of `memory` megabytes."""

    nodes: int
    memory: float
    threads: int


@dataclass(frozen=True)
class Standing:
    """How far a proof has come, over all its sittings."""

    tasks: int
    nodes: int
    workers: int
    move: Move | None  # the first move that is being proved
    branches: list[tuple[int, int]]  # down the line being worked on: the defences settled, and their number


class Prover:
    """The proof of one position, which goes on from whatever its checkpoint holds."""

    def __init__(self, start: Position, checkpoint: Path) -> None:
        """Raises `NolipanError` if the game is over, or if the checkpoint is not this position's."""
        if start.turn is None:
            raise GameOverError.new()
        self.tasks = self.nodes = 0
        self._tree = Tree(start)
        self._journal = Journal(checkpoint, [str(start), board_to_data(start.board)], Finding)
        for finding in self._journal.read():
            self._take_in(finding)

    def prove(self, client: Client, budget: Budget, report: Callable[[Standing], None]) -> Proof:
        """Keep the cluster's workers busy until the result is proved. Dask reruns a lost worker's tasks."""
        running: dict[Node, Future[list[Finding]]] = {}
        while root := self._tree.root():
            workers = sum(client.nthreads().values())
            # The tasks are handed out one by one, because each finding may change which are needed.
            node = next((node for node in untried(root) if node not in running), None)
            if node and (finding := self._tree.transposition(node)):
                self._note(finding)
            elif node and len(running) < max(1, workers):
                running[node] = client.submit(_attempt, node.position, node.need, budget, pure=False)
            else:
                report(self._standing(root, workers))
                with suppress(TimeoutError):
                    wait(list(running.values()), _REPORT_SECONDS, "FIRST_COMPLETED")
                for done in [node for node, future in running.items() if future.done()]:
                    for finding in _findings_of(running.pop(done)):
                        self._note(finding)
        return self._tree.proof()

    def _note(self, finding: Finding) -> None:
        if self._take_in(finding) or finding.nodes:
            self._journal.add(finding)

    def _take_in(self, finding: Finding) -> bool:
        self.tasks, self.nodes = self.tasks + bool(finding.nodes), self.nodes + finding.nodes
        return self._tree.add(finding)

    def _standing(self, root: Node, workers: int) -> Standing:
        node, branches, first = root, [], root.favourite()
        while node.children:
            if not (favourite := node.favourite()):
                branches.append((len(node.children) - len(node.open_children()), len(node.children)))
            node = favourite or defences(node)[0]
        return Standing(self.tasks, self.nodes, workers, root.children[first] if first else None, branches)


def _findings_of(task: "Future[list[Finding]]") -> list[Finding]:
    if task.status == "error" and not isinstance(error := task.exception(), NolipanError):
        if isinstance(error, KilledWorker):
            reason = phrase("The workers keep dying. They may need a smaller --memory. The work is saved.")
        else:
            reason = phrase("A worker failed: {error}", error=repr(error))
        raise NolipanError("worker-failed", reason)
    return task.result()


def _attempt(position: Position, need: int, budget: Budget) -> list[Finding]:
    from nolipan.tusks.proving.attempt import attempt  # only the workers compile the engine

    return attempt(position, need, budget.nodes, budget.memory, budget.threads)


def _close(local: LocalCluster) -> None:
    with suppress(TimeoutError):  # a starved worker has been killed, but is slow to go
        local.close()


@contextmanager
def cluster(scheduler: str | None, workers: int) -> Iterator[Client]:
    """Connect to the Dask scheduler at an address, or else start a cluster of `workers` on this computer.

    Raises `NolipanError` if the scheduler cannot be reached or is lost.
    """
    with ExitStack() as stack:
        if scheduler is None:
            stack.enter_context(dask.config.set(_PATIENT))
            local = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                memory_limit=0,  # a worker's memory is its table, which Dask could only kill it for
                host="127.0.0.1",
                dashboard_address=None,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                silence_logs=logging.CRITICAL,
            )
            stack.callback(_close, local)
            client = stack.enter_context(Client(local))
        else:
            try:
                client = stack.enter_context(Client(scheduler, timeout=_CONNECT_SECONDS))
            except (OSError, ValueError) as error:
                reason = phrase("No Dask scheduler answers at “{address}”.", address=excerpt(scheduler, 80))
                raise NolipanError("no-scheduler", reason) from error
        try:
            yield client
        except (OSError, CancelledError, ClosedClientError) as error:
            raise NolipanError(
                "no-scheduler", phrase("The scheduler was lost. The work is saved.")
            ) from error
