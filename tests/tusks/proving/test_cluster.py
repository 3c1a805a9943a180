"""Proving over a real Dask scheduler and its worker processes."""

import json
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from nolipan.tusks import Position
from nolipan.tusks.proving.prover import Budget, Prover, cluster
from tests.support.refusals import refused
from tests.support.server import NOLIPAN, PATIENCE, eventually
from tests.support.terminal import nolipan
from tests.tusks.proving.test_verifier import verify

START = Position.start("calf")
FIRST_FORMAT = Path(__file__).with_name("format-1.proof.checkpoint")


@pytest.fixture(scope="module")
def client():
    with cluster(None, workers=2) as running:
        yield running


def test_a_proof_survives_a_worker_that_is_killed_during_a_task(client, tmp_path):
    process_ids, killed = client.run(os.getpid), []

    def kill_one(_standing):
        busy = [worker for worker, tasks in client.processing().items() if tasks]
        if busy and not killed:
            os.kill(process_ids[busy[0]], signal.SIGKILL)
            killed.append(busy[0])

    proof = Prover(START, tmp_path / "work").prove(client, Budget(5000, 1, 1), kill_one)
    assert killed[0] not in client.nthreads()
    assert proof.winner == "yellow"
    assert verify(proof)


def test_the_command_goes_on_after_a_stop_and_its_proof_verifies(client, tmp_path):
    output, checkpoint = tmp_path / "calf.proof", tmp_path / "calf.proof.checkpoint"
    command = ["tusks", "prove", "calf", "--scheduler", client.scheduler.address, "--output", str(output)]
    command += ["--memory", "1"]
    with subprocess.Popen([*NOLIPAN, *command, "--nodes", "1"], stderr=subprocess.PIPE) as first:
        eventually(lambda: checkpoint.exists() and checkpoint.read_text().count("\n") > 5)
        first.terminate()
        assert checkpoint.name.encode() in first.communicate(timeout=PATIENCE)[1]
    assert (first.returncode, output.exists()) == (130, False)
    before = checkpoint.read_text()

    assert "Yellow wins with" in nolipan(*command)
    assert checkpoint.read_text().startswith(before)
    rows = map(json.loads, checkpoint.read_text().splitlines()[1:])
    tasks = [(position, need) for position, need, *_, nodes in rows if nodes]
    assert len(set(tasks)) == len(tasks)
    assert "The proof holds." in nolipan("tusks", "verify", output, "--memory", 1)


def test_an_error_in_a_worker_is_named(client, tmp_path):
    with refused("worker-failed") as raised:
        Prover(START, tmp_path / "work").prove(client, Budget(1, 1, threads=0), lambda _: None)
    assert "ValueError" in str(raised.value)


def test_a_checkpoint_of_the_first_format_opens_but_only_for_its_own_position(tmp_path):
    checkpoint = Path(shutil.copy(FIRST_FORMAT, tmp_path))
    assert Prover(START, checkpoint).tasks == 11
    with refused("other-checkpoint"):
        Prover(Position.start("meadow"), checkpoint)
    checkpoint.write_text("my notes")
    with refused("bad-checkpoint"):
        Prover(START, checkpoint)
    assert checkpoint.read_text() == "my notes"


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr("nolipan.tusks.proving.prover._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with refused("no-scheduler"), cluster(f"tcp://127.0.0.1:{deaf.getsockname()[1]}", 1):
            pass
