import random
import subprocess
import sys
from functools import cache

import pytest

from nolipan import NolipanError, tusks
from nolipan.tusks import Position
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.engine.levels import LEVELS, choose_move
from tests.support.cases import cases


def stacks(position):
    return sum(stack is not None for stack in position.stacks)


def random_game(board, seed):
    source = random.Random(seed)
    position = Position.start(board, seed=seed if seed % 2 else None)
    while position.turn:
        yield position
        position = position.play(source.choice(position.legal_moves()))


def plain_perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(plain_perft(position.play(move), depth - 1) for move in moves)


@cache
def plain_value(position, player):
    """Minimax on the readable rules."""
    if outcome := position.outcome():
        return 0 if outcome.winner is None else 1 if outcome.winner == player else -1
    values = [plain_value(position.play(move), player) for move in position.legal_moves()]
    return max(values) if position.turn == player else min(values)


def value_after(position, move):
    after = position.play(move)
    value = tusks.solve(after).value
    return value if (after.turn or "yellow") == position.turn else -value


@pytest.mark.parametrize("case", cases("tusks-perft"))
def test_perft(case):
    position = Position.parse(case["position"])
    assert [tusks.perft(position, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]


@pytest.mark.parametrize("case", [case for case in cases("tusks-solved") if case["stacks"] <= 20])
def test_solved_positions(case):
    position = Position.parse(case["position"])
    solution = tusks.solve(position)
    assert solution.value == case["value"]
    assert value_after(position, solution.move) == case["value"]


@pytest.mark.parametrize("board", BUILT_IN)
@pytest.mark.parametrize("seed", range(6))
def test_the_engine_and_the_rules_agree_under_random_play(board, seed):
    game = list(random_game(board, seed))
    for position in game:
        assert tusks.perft(position, 1) == plain_perft(position, 1)
        assert tusks.perft(position, 2) == plain_perft(position, 2)
    for position in game[-5:]:
        value = plain_value(position, position.turn)
        assert tusks.solve(position).value == value
        assert plain_value(position.play(tusks.best_move(position, 10)), position.turn) == value


@pytest.mark.parametrize("case", [case for case in cases("tusks-solved") if case["stacks"] <= 14])
def test_the_search_is_exact_once_it_sees_the_end(case):
    position = Position.parse(case["position"])
    assert value_after(position, tusks.best_move(position, seconds=30)) == case["value"]


def test_a_search_with_no_time_still_moves():
    start = Position.start("great-herd")
    assert tusks.best_move(start, seconds=1e-6) in start.legal_moves()


@pytest.mark.parametrize("seconds", [0, -1, float("nan"), float("inf")])
def test_a_time_that_makes_no_sense_is_refused(seconds):
    with pytest.raises(NolipanError, match="time"):
        tusks.best_move(Position.start(), seconds)


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_level_repeats_under_a_seed(level):
    start = Position.start()
    moves = [choose_move(start, level, seed) for seed in range(5)]
    assert moves == [choose_move(start, level, seed) for seed in range(5)]
    assert len(set(moves)) > 1


def test_only_the_engine_loads_numba():
    code = "import sys, nolipan.cli, nolipan.web.server, nolipan.pharaoh; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
