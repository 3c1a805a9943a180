import asyncio

import pytest

from nolipan.games.opening import GAMES, open_game
from nolipan.games.seats import Seat
from nolipan.games.tusks.room import setup_for
from nolipan.runtime import limits, live
from nolipan.runtime.hub import Hub
from nolipan.runtime.visitor import Visitor
from nolipan.store.opening import opened
from nolipan.tusks import Position
from nolipan.workers.engine import EngineWorkers
from tests.support.refusals import refused
from tests.support.server import Server, eventually

ANN = Visitor("ann")


def test_an_allowance_is_earned_back_up_to_its_burst():
    now = 0
    allowance = limits.Allowance(3, 0.5, lambda: now)
    assert [allowance.spend("ann") for _ in range(4)] == [True, True, True, False]
    assert allowance.spend("bo")
    now = 2
    assert [allowance.spend("ann") for _ in range(2)] == [True, False]
    now = 1000
    assert allowance.left("ann") == 3


def test_a_flood_from_one_seat_is_refused_and_the_other_seat_plays(visit):
    ann, bo = visit(), visit()
    game = ann.open("/tusks/new", opponent="friend")
    yellow, blue = ann.enter(game), bo.enter(game)
    blue.do("sit")
    floods = [bo.enter(game) for _ in range(10)]
    for socket in floods * 150:
        socket.send("move", ply=0, move="d3-d4")
    codes = [socket.answer()["code"] for socket in floods * 150]
    assert 0 < codes.count("too-fast") <= 1001
    yellow.do("move", ply=0, move="d3-d4")
    eventually(lambda: blue.ask("move", ply=1, move="c3-c2")["type"] == "done")


def test_one_visitor_has_only_so_many_pages_in_a_room(visit):
    ann = visit()
    game = ann.open("/tusks/new", opponent="screen")
    assert all(ann.enter(game).until() for _ in range(limits.MAX_PAGES_OF_A_VISITOR))
    assert ann.enter(game).receive()["code"] == "too-many-pages"
    assert visit().enter(game).until()


def test_a_crowd_of_watchers_cannot_keep_a_player_out():
    crowd = [Visitor(str(number)) for number in range(limits.MAX_PAGES)]
    limits.check_pages(ANN, crowd, stranger=False)
    with refused("room-full"):
        limits.check_pages(ANN, crowd, stranger=True)


def test_only_wrong_codes_count_and_the_guesser_runs_out_first(visit):
    guesser, pupil = visit(), visit()
    code = pupil.enter(pupil.open("/tusks/new", opponent="friend")).until()["code"]
    assert {pupil.http.get(f"/join/{code}").status_code for _ in range(80)} == {303}
    statuses = [guesser.http.get("/join/000000").status_code for _ in range(80)]
    assert statuses[:60] == [404] * 60
    assert 429 in statuses
    assert pupil.http.get(f"/join/{code}").status_code == 303


def test_guessing_codes_without_a_cookie_shuts_out_only_that_address(visit):
    http = visit().http

    def guess(address):
        http.cookies.clear()
        return http.get("/join/000000", headers={"x-forwarded-for": address}).status_code

    assert next(tries for tries in range(2000) if guess("203.0.113.7") == 429) >= 1000
    assert guess("203.0.113.8") == 404


def test_a_full_server_says_so_until_a_room_is_left(tmp_path, visit):
    with Server(tmp_path, "--max-rooms", "1") as server:
        ann = visit(server)
        first, second = (ann.open("/tusks/new", opponent="screen") for _ in range(2))
        playing = ann.enter(first)
        playing.until()
        assert ann.enter(second).receive()["code"] == "server-full"
        assert ann.http.post("/tusks/new").status_code == 503
        playing.close()
        eventually(lambda: server.metric('nolipan_rooms{kind="game"}') == 0)
        ann.enter(second).do("move", ply=0, move="d3-d4")


def test_an_idle_room_leaves_memory_under_an_open_page_and_comes_back(tmp_path, monkeypatch):
    monkeypatch.setattr(live, "IDLE_SECONDS", 0.01)

    async def use(hub):
        game = await open_game(hub, ANN, setup_for(Position.start("savanna")), [Seat("", ANN.id)] * 2)
        async with hub.connect(game, ANN, asyncio.Event()) as room, asyncio.timeout(60):
            for _ in range(2):
                await room.act(ANN, GAMES.read_action({"id": "a", "type": "move", "ply": 0, "move": "d3-d4"}))
                while hub.rooms_in_memory:
                    await asyncio.sleep(0.01)
            assert len((await room.view(ANN))["frames"]) == 2

    with opened(tmp_path) as (_, log):
        asyncio.run(use(Hub(GAMES, log, EngineWorkers(), asyncio.to_thread)))


@pytest.mark.parametrize("path", ["/play/%00", "/join?code=%00", "/teach/key/a%00"])
def test_an_address_that_no_database_could_look_for_is_not_found(visit, path):
    assert visit().http.get(path).status_code == 404
