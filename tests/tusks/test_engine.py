import subprocess
import sys
import threading

import pytest

from nolipan import NolipanError, tusks
from nolipan.tusks import Position
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.engine.searcher import Searcher
from nolipan.tusks.engine.solving import Solver
from tests.support.cases import cases
from tests.tusks.reference import ODD_BOARDS, plain_value, random_game, small, value_after


def plain_perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(plain_perft(position.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize("case", cases("tusks-perft"))
def test_perft(case):
    position = Position.parse(case["position"])
    assert [tusks.perft(position, depth + 1) for depth in range(len(case["counts"]))] == case["counts"]


@pytest.mark.parametrize("case", [case for case in cases("tusks-solved") if case["stacks"] <= 22])
def test_solved_positions(case):
    position = Position.parse(case["position"])
    solution = tusks.solve(position)
    assert solution.value == case["value"]
    assert value_after(position, solution.move) == case["value"]


@pytest.mark.parametrize("board", [*BUILT_IN, *ODD_BOARDS], ids=str)
@pytest.mark.parametrize("seed", range(6))
def test_the_engine_and_the_rules_agree_under_random_play(board, seed):
    game = list(random_game(board, seed))
    for position in game:
        assert tusks.perft(position, 1) == plain_perft(position, 1)
        assert tusks.perft(position, 2) == plain_perft(position, 2)
    for position in small(game):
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


@pytest.mark.parametrize(
    "settings", [{"threads": 0}, {"threads": 10_000}, {"memory": 0}, {"memory": float("nan")}]
)
@pytest.mark.parametrize("call", [tusks.solve, tusks.best_move, tusks.analyse])
def test_resources_that_make_no_sense_are_refused(call, settings):
    with pytest.raises(NolipanError, match=next(iter(settings))):
        call(Position.start(), **settings)


@pytest.mark.parametrize("settings", [{"threads": 3}, {"memory": 1}, {"threads": 2, "memory": 1}])
def test_threads_and_a_crowded_table_change_no_value(settings):
    for case in [case for case in cases("tusks-solved") if case["stacks"] == 22][:4]:
        position = Position.parse(case["position"])
        solution = tusks.solve(position, **settings)
        assert solution.value == case["value"] == value_after(position, solution.move)


def test_a_table_of_one_bucket_changes_no_value():
    for case in [case for case in cases("tusks-solved") if case["stacks"] == 20]:
        position = Position.parse(case["position"])
        assert Solver(Searcher(position.board, 0), position).solve().value == case["value"]


def test_a_solve_reports_progress_until_it_is_cancelled():
    cancel, reports = threading.Event(), []

    def note(progress):
        reports.append(progress)
        if len(reports) == 2:
            cancel.set()

    with pytest.raises(tusks.StoppedError):
        tusks.solve(Position.start(), threads=2, progress=note, cancel=cancel, afresh=True)
    assert 0 < reports[0].nodes < reports[1].nodes
    assert (reports[1].worst, reports[1].best, reports[1].moves) == (
        -1,
        1,
        len(Position.start().legal_moves()),
    )


def test_a_cancelled_search_still_moves():
    cancel = threading.Event()
    cancel.set()
    start = Position.start("great-herd")
    assert tusks.best_move(start, 3600, cancel=cancel) in start.legal_moves()


def test_a_server_starts_without_the_heavy_libraries():
    code = "import sys, nolipan.cli, nolipan.web.server.run, nolipan.pharaoh; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numba", "numpy", "alembic", "openpyxl", "xlsxwriter", "zxingcpp"} & set(loaded.split())
