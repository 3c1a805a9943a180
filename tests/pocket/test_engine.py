"""The engine as WebAssembly, in a real Pyodide, against the native one."""

import random
import shutil

import pytest

from nolipan.learning import engine_jobs
from nolipan.tusks import Board, Position, Record, puzzles
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.engine.webassembly import MAX_TABLE_MEGABYTES
from scripts.pack.pocket.engine import build_engine
from tests.pocket import engine_calls
from tests.pocket.under_node import pyodide_with_engine
from tests.support.needs import missing


def custom(name, scoring, herd):
    """All 64 points, with neutrals, an empty point and cuts."""
    rows = "\n".join(" ".join("YBNBY.BY"[(3 * row + at) % 8] for at in range(8)) for row in range(8))
    return Board.parse(
        f'format = 1\nname = "{name}"\ngrid = "square"\nscoring = "{scoring}"\nherd = {herd}\n'
        f'start = """\n{rows}\n"""\ncuts = ["a1-a2", "h7-h8"]'
    )


STARTS = {
    **{name: Position.start(name) for name in BUILT_IN},
    "shuffled": Position.start(seed=7),
    "custom-herds": Position.start(custom("herds", "most-herds", 3)),
    "custom-tallest": Position.start(custom("tallest", "tallest-stack", 4)),
}


def random_game(start, seed=0):
    source, position, moves = random.Random(seed), start, []
    while position.turn:
        moves.append(source.choice(position.legal_moves()))
        position = position.play(moves[-1])
    return Record(start, tuple(moves))


@pytest.fixture(scope="module")
def pyodide():
    if not (shutil.which("node") and shutil.which("wasm-ld")):
        missing("The WebAssembly engine needs Node and wasm-ld (lld).")
    with pyodide_with_engine() as call:
        yield call


@pytest.mark.parametrize("start", STARTS)
def test_levels_1_to_7_choose_the_native_moves(pyodide, start):
    positions = list(random_game(STARTS[start]).positions())[:-1]
    assert pyodide(engine_calls.moves_of_levels, positions) == engine_calls.moves_of_levels(positions)


@pytest.mark.parametrize("start", STARTS)
def test_searches_give_the_native_scores_after_the_same_nodes(pyodide, start):
    positions = list(random_game(STARTS[start], 1).positions())[:-1:2]
    assert pyodide(engine_calls.searches, positions) == engine_calls.searches(positions)


def test_the_learners_jobs_give_the_native_answers(pyodide):
    puzzle = puzzles.numbered(1)
    position, need = puzzle.position, puzzle.value
    wrong = next(move for move in position.legal_moves() if move != puzzle.move)
    for job in [
        (engine_jobs.analysis, position),
        (engine_jobs.review, random_game(STARTS["calf"])),
        (engine_jobs.hint, position),
        (engine_jobs.puzzle_hint, position, need),
        (engine_jobs.puzzle_answer, position, puzzle.move, need),
        (engine_jobs.puzzle_answer, position, wrong, need),
    ]:
        assert pyodide(engine_calls.job, *job) == engine_calls.job(*job)
    assert not {"numpy", "numba", "concurrent.futures.thread"} & pyodide(engine_calls.loaded_modules)


def test_a_search_stopped_before_it_begins_still_gives_a_move(pyodide):
    start = STARTS["shuffled"]  # which no proof answers
    assert pyodide(engine_calls.move_when_cancelled, start) in start.legal_moves()


def test_a_search_stops_at_its_deadline(pyodide):
    assert pyodide(engine_calls.stopped_proof, 0.2, 10**9) is not None


@pytest.mark.parametrize("seconds", [0, 0.01, 0.2])
def test_the_top_level_moves_however_little_time_it_has(pyodide, seconds):
    start = STARTS["shuffled"]  # which no proof answers
    assert pyodide(engine_calls.top_level_move, start, seconds) in start.legal_moves()


def test_the_watch_is_checked_every_ten_thousand_nodes(pyodide):
    assert 40_000 <= pyodide(engine_calls.stopped_proof, 600, 5) < 40_100


def test_each_search_reuses_the_memory_of_the_last(pyodide):
    first = pyodide(engine_calls.heap_after_play, 1, 0.05)
    assert pyodide(engine_calls.heap_after_play, 8, 0.05) < first + MAX_TABLE_MEGABYTES


@pytest.mark.usefixtures("pyodide")
def test_a_second_build_compiles_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("scripts.pack.pocket.engine._compile", lambda _: pytest.fail("It compiled again."))
    build_engine(tmp_path)
    assert (tmp_path / "code.bin").exists()


def test_the_build_names_a_missing_linker(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"wasm-ld.*lld"):
        build_engine(tmp_path)
