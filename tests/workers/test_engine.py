"""The computer moves while its engine compiles, and an engine that cannot start says why."""

import asyncio
import json
import sys
from contextlib import closing
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from nolipan import NolipanError
from nolipan.games.tusks.question import Question
from nolipan.learning import engine_jobs
from nolipan.tusks import Position
from nolipan.tusks.engine.levels import LEVELS, stand_in_move
from nolipan.workers.engine import EngineWorkers
from nolipan.workers.jobs import JobRunner
from tests.support.server import PATIENCE, Server

START = Position.start("calf")
ENDLESS = "import time; time.sleep(3600)"
NO_DLL = "raise ImportError('DLL load failed while importing _typeconv')"


@pytest.fixture
def numba_that(tmp_path, monkeypatch):
    """Puts other code in Numba's place, for the worker processes that start from now on."""

    def replace(code):
        (tmp_path / "numba.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)

    return replace


def run(scenario):
    with closing(EngineWorkers(1)) as engine:
        asyncio.run(asyncio.wait_for(scenario(engine), PATIENCE))


def test_every_level_moves_while_the_engine_compiles(numba_that):
    numba_that(ENDLESS)

    async def scenario(engine):
        moves = await asyncio.gather(*(engine.answer(Question(START, level, 5), "ann") for level in LEVELS))
        assert moves[:5] == [stand_in_move(START, level, 5) for level in LEVELS[:5]]
        assert set(moves) <= set(START.legal_moves())
        assert (engine.warm, engine.failure) == (False, None)

    run(scenario)


def check_gives_up(cause, deaths=0):
    async def scenario(engine):
        for _ in range(2):
            with pytest.raises(NolipanError, match=f"The engine cannot start. .*{cause}"):
                await JobRunner(engine).answer(engine_jobs.hint, START, visitor="ann")
            assert await engine.answer(Question(START, 3, 0), "ann") == stand_in_move(START, 3, 0)
        assert engine.deaths == deaths

    run(scenario)


@pytest.mark.parametrize(
    ("code", "cause", "deaths"),
    [
        ("import ctypes; ctypes.CDLL('./lost.so')", "missing or blocked", 0),
        ("1 / 0", "ZeroDivisionError", 0),
        ("import os; os._exit(1)", "keeps crashing", 3),
    ],
)
def test_an_engine_that_cannot_start_says_why_once_and_is_left_alone(numba_that, caplog, code, cause, deaths):
    numba_that(code)
    check_gives_up(cause, deaths)
    assert caplog.text.count("The engine cannot start") == 1


def test_an_unwritable_cache_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setenv("NUMBA_CACHE_LOCATOR_CLASSES", "UserProvidedCacheLocator")
    check_gives_up("cache folder")


def test_an_engine_that_hangs_is_given_up(numba_that, monkeypatch):
    numba_that(ENDLESS)
    monkeypatch.setattr("nolipan.workers.engine._LOADING_SECONDS", 0.1)

    async def scenario(engine):
        with pytest.raises(NolipanError, match="took too long"):
            await engine.warm_up()

    run(scenario)


def server_whose_numba_is(code, folder):
    (folder / "numba.py").write_text(code)
    program = f"import sys; sys.path.insert(0, {str(folder)!r}); from nolipan.cli import main; main()"
    return Server(folder / "data", program=(sys.executable, "-c", program))


def first_of_analysis(server, position):
    address = f"ws://127.0.0.1:{server.port}/tusks/analysis/socket?{urlencode({'position': position})}"
    with connect(address, proxy=None) as analysis:
        return json.loads(analysis.recv(PATIENCE))


def test_the_proofs_answer_hints_and_analysis_while_the_engine_compiles(tmp_path, visit):
    def proved(position):
        moves = first_of_analysis(server, position)["found"]["moves"]
        return {one["move"]: (one["worst"], one["best"]) for one in moves}

    with server_whose_numba_is(ENDLESS, tmp_path) as server:
        ann, lost = visit(server), START.play("c3-c2")
        game = ann.open("/tusks/new", level=1, colour="yellow")
        assert ann.http.post(f"{game}/hint", json={"ply": 0}).json() == {"move": "c2-c3"}
        assert proved(START) == {"c3-c2": (1, 1)}
        assert proved(lost) == {str(move): (-1, -1) for move in lost.legal_moves()}
        assert first_of_analysis(server, Position.start("great-herd")) == {
            "type": "waiting",
            "why": "warming",
        }


def test_the_game_the_hint_the_analysis_and_the_log_all_give_the_cause(tmp_path, visit):
    with server_whose_numba_is(NO_DLL, tmp_path) as server:
        ann = visit(server)
        game = ann.open("/tusks/new", level=8, colour="blue")
        player = ann.enter(game)
        player.until(lambda view: view["legalMoves"])
        hint = ann.http.post(f"{game}/hint", json={"ply": 1})
        said = ann.enter(game).until()["engineFailure"]
        assert "MSVCP140.dll" in said
        assert (hint.status_code, said in hint.text) == (503, True)
        assert first_of_analysis(server, START)["message"] == said
        assert "DLL load failed" in server.errors()
