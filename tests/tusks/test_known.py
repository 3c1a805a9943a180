"""The shipped proofs answer for just the positions that they hold, and rightly."""

import gzip
import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from nolipan import tusks
from nolipan.tusks import Board, Move, Position
from nolipan.tusks import known as shipped
from nolipan.tusks.board_file import board_to_data
from nolipan.tusks.known import Known, defences, known, proof_file, proved_boards
from nolipan.tusks.proving.proof import FORMAT, Proof, short_text
from nolipan.tusks.symmetry import identity, seen_through, symmetries
from tests.support.terminal import nolipan
from tests.tusks.reference import random_game, value_after

CALF = Position.start("calf")


@pytest.fixture
def ship(tmp_path, monkeypatch):
    """Put one proof in the place of those that are shipped."""
    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    shipped._strategies.cache_clear()
    yield lambda proof: (tmp_path / f"{proof.start.board.name}.proof").write_bytes(bytes(proof))
    shipped._strategies.cache_clear()


def test_the_files_fit_their_room():
    assert CALF.board in proved_boards()
    assert sum(len(proof_file(board)) for board in proved_boards()) <= 2_000_000


@pytest.mark.parametrize("board", proved_boards(), ids=lambda board: board.name)
def test_a_shipped_proof_is_of_its_boards_start_and_answers_any_defence(board):
    data, start, source = (
        json.loads(gzip.decompress(proof_file(board))),
        Position.start(board),
        random.Random(1),
    )
    assert (data["nolipan-proof"], data["board"], data["start"]) == (FORMAT, board_to_data(board), str(start))
    for _ in range(20):
        position = start
        while (found := known(position)).proven:
            assert found.worst == (0 if not data["winner"] else 1 if position.turn == data["winner"] else -1)
            position = position.play(found.move or source.choice(position.legal_moves()))
        assert position.stack_count <= start.stack_count - 2


def test_just_what_the_proof_holds_is_known_from_every_side():
    proof = Proof.parse(proof_file(CALF.board))
    listed = [Position.parse(f"calf {text}") for text in proof.strategies["yellow"]]
    moves = [(one, entry) for one in listed if isinstance(entry := proof.entry("yellow", one), Move)]
    held = [*listed, *(one.play(move) for one, move in moves)]
    for position in filter(lambda one: one.turn, held):
        value = tusks.solve(position, afresh=True).value
        for turned in (seen_through(position, symmetry) for symmetry in symmetries(CALF.board)):
            worst, best, move = known(turned)
            assert worst == best == value
            assert bool(move) == isinstance(proof.entry("yellow", turned), Move)
            assert not move or known(after := turned.play(move)).proven or not after.turn
    keys = set(map(identity, held))
    near = [one.play(move) for one in held[::7] for move in one.legal_moves()]
    swapped = [replace(one, turn="blue" if one.turn == "yellow" else "yellow") for one in held if one.turn]
    for position in [*near, *swapped, *(one for seed in range(20) for one in random_game("calf", seed))]:
        if position.turn and position.legal_moves():
            assert (known(position) != Known()) == (identity(position) in keys)


def test_the_main_line_follows_the_largest_part_of_the_proof():
    fork = CALF.play(known(CALF).move)

    def size(position):
        answered = position.play(move) if (move := known(position).move) else position
        return 1 + sum(size(answered.play(defence)) for defence in defences(answered))

    sizes = [size(fork.play(defence)) for defence in defences(fork)]
    assert (len(sizes), sizes[0]) == (len(fork.legal_moves()), max(sizes))
    assert defences(CALF) == []


def test_a_board_that_only_shares_the_name_is_not_known():
    board = Board.parse(str(CALF.board).replace("herd = 4", "herd = 3"))
    assert (board.name, known(Position.start(board))) == ("calf", Known())


def test_a_draw_is_known_from_both_strategies(ship):
    start = Position.parse("calf YB/.../..../.../YB y")
    move = start.legal_moves()[0]
    assert value_after(start, move) == 0
    ship(Proof(start, None, {"yellow": {short_text(start): str(move)}, "blue": {short_text(start): "leaf"}}))
    assert (known(start), known(start.play(move))) == (Known(0, 0, move), Known(-1, 0))


def test_a_board_without_a_file_is_not_known(ship):
    assert (proved_boards(), known(CALF)) == ([], Known())


def test_solving_answers_without_the_engine():
    script = (
        "import sys; sys.modules.update(numpy=None, numba=None, pydantic=None)\n"
        "from nolipan import tusks; start = tusks.Position.start('calf'); won = tusks.solve(start)\n"
        "print(won.value, won.move, tusks.solve(start.play(won.move)).value)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.split() == ["1", str(known(CALF).move), "-1"]


def test_a_board_is_verified_by_its_name():
    assert "The proof holds." in nolipan("tusks", "verify", "calf", "--memory", 1)
    assert "no proof for the board great-herd" in nolipan("tusks", "verify", "great-herd", status=2)
