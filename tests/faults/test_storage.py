"""While storage fails, actions are refused plainly. Afterwards the same sockets go on."""

import sys
from contextlib import contextmanager

import pytest

from nolipan.store.database import FILE_NAME
from tests.support.needs import missing
from tests.support.server import Server, eventually


@contextmanager
def full_disk(server, _):
    if sys.platform != "linux":
        missing("Only Linux can limit the files of a running process")
    import resource

    size = (server.data / f"{FILE_NAME}-wal").stat().st_size
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def moved_folder(server, _):
    elsewhere = server.data.rename(server.data.with_name("elsewhere"))
    yield
    elsewhere.rename(server.data)


@contextmanager
def lost_postgresql(_, postgres):
    postgres.crash()
    try:
        yield
    finally:
        postgres.start()


@pytest.mark.parametrize("fault", [full_disk, moved_folder, lost_postgresql])
def test_actions_are_refused_and_then_taken_again(fault, request, tmp_path, visit):
    postgres = request.getfixturevalue("postgres") if fault is lost_postgresql else None
    with Server(tmp_path / "data", *(["--database", postgres.new_database()] if postgres else [])) as server:
        ann, bo = visit(server), visit(server)
        game = ann.open("/tusks/new", opponent="screen")
        player, watcher = ann.enter(game), bo.enter(game)
        watcher.until()
        player.do("move", ply=0, move="d3-d4")
        with fault(server, postgres):
            refusal = player.ask("move", id="second", ply=1, move="c3-c2")
            assert refusal["code"] == "storage-failed"
            page = ann.http.post("/tusks/new")
            assert page.status_code == 503
            assert "The server" in page.text
            assert "The server" in refusal["message"]
            assert server.metric("nolipan_database_failures_total") >= 2
            assert ann.http.get("/healthz").status_code == 503
        eventually(lambda: ann.http.get("/healthz").status_code == 200)
        eventually(lambda: player.ask("move", id="second", ply=1, move="c3-c2")["type"] == "done")
        watcher.until(lambda view: len(view["frames"]) == 3)
        server.kill()
        server.start()
        assert [frame["move"] for frame in ann.enter(game).until()["frames"]] == [None, "d3-d4", "c3-c2"]
        assert "The database" in server.errors()
