"""A proof is accepted as it was made, and rejected after any harm."""

import gzip
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from nolipan.tusks import Move, Position
from nolipan.tusks.proving.proof import Proof, short_text
from nolipan.tusks.proving.verifier import LeafCheck, WrongProofError, engine_solver, program_solver, walk
from tests.support.refusals import refused
from tests.support.terminal import nolipan
from tests.tusks.reference import value_after

FILE = Path(__file__).with_name("format-1.proof")
PROOF = Proof.parse(FILE.read_bytes())
STRATEGY = PROOF.strategies["yellow"]
MOVES = {text: Move.parse(entry) for text, entry in STRATEGY.items() if "-" in entry}


def verify(proof, **options):
    check = LeafCheck(proof, walk(proof).leaves, **{"solver_name": "test"} | options)
    return list(check.run(engine_solver(proof.start.board, 1, 1)))


def changed(entries):
    return replace(PROOF, strategies={"yellow": {at: one for at, one in (STRATEGY | entries).items() if one}})


def test_a_long_walk_reports_its_progress(monkeypatch):
    monkeypatch.setattr("nolipan.tusks.proving.verifier._POSITIONS_A_REPORT", 5)
    counts = []
    walked = walk(PROOF, lambda so_far: counts.append(so_far.defences))
    assert counts == sorted(counts)
    assert 0 < counts[0] < walked.defences / 2 < counts[-1] <= walked.defences


def test_the_first_format_verifies():
    assert (PROOF.start, PROOF.winner) == (Position.start("calf"), "yellow")
    assert verify(PROOF)[-1] == 156


def test_the_second_format_holds_the_same_proof_in_less_room():
    second = FILE.with_name("format-2.proof").read_bytes()
    assert Proof.parse(second) == Proof.parse(bytes(PROOF)) == PROOF
    assert len(second) < len(FILE.read_bytes())


@pytest.mark.parametrize("more", ["a1-e2:leaf", "a1", "{first}", "{defence}:leaf"])
def test_a_defence_that_is_illegal_or_listed_twice_is_refused(more):
    data = json.loads(gzip.decompress(bytes(PROOF)))
    text, entry = next(item for item in data["strategies"]["yellow"].items() if ":" in item[1])
    first = entry.split()[1]
    data["strategies"]["yellow"][text] += " " + more.format(first=first, defence=first.partition(":")[0])
    with refused("bad-proof"):
        Proof.parse(json.dumps(data).encode())


def test_a_move_changed_to_one_that_does_not_win_is_rejected():
    causes = set()
    for text in list(MOVES)[::5]:
        position = Position.parse(f"calf {text}")
        if bad := next((move for move in position.legal_moves() if value_after(position, move) < 1), None):
            with pytest.raises(WrongProofError) as raised:
                verify(changed({text: str(bad)}))
            causes.add(raised.value.reason.values["cause"].text)
    assert {
        "It lists positions that its moves never reach.",
        "The solver finds another result in {position}.",
    } <= causes


def test_a_removed_defence_is_rejected_without_solving():
    for text in [text for text in MOVES if text != short_text(PROOF.start)][::5]:
        with pytest.raises(WrongProofError, match="no answer to"):
            walk(changed({text: None}))


@pytest.mark.parametrize(
    ("entry", "cause"),
    [(None, "start is not listed"), ("a1-e2", "no legal move"), ("branch", "no legal move")],
)
def test_the_start_needs_a_legal_move(entry, cause):
    with pytest.raises(WrongProofError, match=cause):
        walk(changed({short_text(PROOF.start): entry}))


def test_a_strategy_cannot_choose_for_the_opponent_or_end_in_a_loss():
    branch = next(text for text, entry in STRATEGY.items() if entry == "branch")
    with pytest.raises(WrongProofError, match="no legal move"):
        walk(changed({branch: str(Position.parse(f"calf {branch}").legal_moves()[0])}))
    start = Position.parse("calf YB/.../..../.../B4. y")
    with pytest.raises(WrongProofError, match="ends otherwise"):
        walk(Proof(start, "yellow", {"yellow": {short_text(start): "a1-a2"}}))


def test_a_file_that_is_no_proof_is_refused():
    data = json.loads(gzip.decompress(FILE.read_bytes()))
    assert Proof.parse(json.dumps(data).encode()) == PROOF
    harmed = [data | change for change in ({"winner": None}, {"winner": "blue"}, {"strategies": []})]
    for content in b"", b"[" * 10**5, FILE.read_bytes()[:-9], *(json.dumps(one).encode() for one in harmed):
        with refused("bad-proof"):
            Proof.parse(content)
    with refused("newer-format"):
        Proof.parse(b'{"nolipan-proof": 3}')


def test_a_checkpoint_spares_the_leaves_that_the_same_solver_has_confirmed(tmp_path):
    checkpoint = tmp_path / "leaves"
    assert verify(PROOF, sample=10, checkpoint=checkpoint) == list(range(1, 11))
    checkpoint.write_bytes(checkpoint.read_bytes()[:-3])
    assert verify(PROOF, checkpoint=checkpoint) == list(range(10, 157))
    assert verify(PROOF, checkpoint=checkpoint) == []
    with refused("other-checkpoint"):
        verify(PROOF, checkpoint=checkpoint, solver_name="another")


def program(path, answer):
    path.write_text(f'#!/bin/sh\nread request position\n[ "$request" = solve ] && echo "{answer}"\n')
    path.chmod(0o755)
    return str(path)


def test_another_program_can_confirm_or_deny_the_leaves(tmp_path):
    # Yellow wins every leaf, and is the mover in a few.
    agrees = program(tmp_path / "agrees", '$([ "${position##* }" = y ] && echo 1 || echo -1) 0.1')
    assert "The proof holds" in nolipan("tusks", "verify", FILE, "--against", agrees)
    said = nolipan("tusks", "verify", FILE, "--sample", 3, "--against", agrees)
    assert "confirmed by agrees: 3 of 156" in said
    assert "The proof claims: Yellow wins" in said
    assert "not checked" in said
    denial = nolipan("tusks", "verify", FILE, "--against", program(tmp_path / "denies", "0 0.1"), status=1)
    assert "another result" in denial
    for broken in program(tmp_path / "babbles", "what?"), str(tmp_path / "absent"):
        with refused("bad-program"):
            program_solver(broken)(PROOF.start, 1)


def test_a_proof_is_looked_up_without_numpy_or_dask():
    script = (
        "import sys; sys.modules.update(numpy=None, numba=None, dask=None, distributed=None)\n"
        "from nolipan.tusks.proving.proof import Proof\n"
        "proof = Proof.parse(sys.stdin.buffer.read()); print(proof.entry('yellow', proof.start))"
    )
    said = subprocess.check_output([sys.executable, "-c", script], input=FILE.read_bytes())
    assert said.split() == [b"c3-c2"]
