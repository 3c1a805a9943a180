import os
import signal
from pathlib import Path

from tests.support.needs import missing
from tests.support.server import Server, eventually


def workers_of(server):
    tasks = Path(f"/proc/{server.process.pid}/task")
    if not tasks.exists():
        missing("Only Linux lists a process's children")
    children = [child for task in tasks.glob("*/children") for child in task.read_text().split()]
    return [int(child) for child in children if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes()]


def test_a_worker_that_dies_while_thinking_is_replaced_and_its_move_is_played(tmp_path, visit):
    with Server(tmp_path, "--engine-workers", "1", "--engine-memory", "8") as server:
        ann = visit(server)
        # No proof covers this board, so the engine has to think.
        warming = ann.open("/tusks/new", level=1, colour="yellow", board="great-herd")
        ann.http.post(f"{warming}/hint", json={"ply": 0}).raise_for_status()
        player = ann.enter(ann.open("/tusks/new", level=8, colour="blue", board="great-herd"))
        eventually(lambda: server.metric("nolipan_engine_moves_due"))
        (first,) = workers_of(server)
        os.kill(first, signal.SIGKILL)
        assert len(player.until(lambda view: view["legalMoves"])["frames"]) == 2
        (second,) = workers_of(server)
        assert second != first
        assert server.metric("nolipan_engine_deaths_total") == 1
