"""Two servers on one PostgreSQL database."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from nolipan import pharaoh
from tests.faults.clocks import room_of
from tests.faults.log import read_log, times_taken
from tests.support.server import Server

SECONDS = 7


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def servers(database, tmp_path):
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        # At once, as a district's would after a power cut, so both find the database empty.
        starting = [pool.submit(Server, tmp_path / name, "--database", database) for name in "ab"]
        started = [stack.enter_context(one.result()) for one in starting if not one.exception()]
        assert len(started) == 2, [one.exception() for one in starting]
        yield started


def entries(database, path, kind):
    return [entry for entry in read_log(database)[room_of(path)] if entry.data["kind"] == kind]


def right_answer(socket, number):
    view = socket.until(lambda view: view["round"] == f"1.{number}")
    found = pharaoh.solutions(view["race"]["dice"])
    slot, tile = next(pair for pair in enumerate(view["race"]["tiles"]) if pair[1] in found)
    return {"round": view["round"], "slot": slot, "text": found[tile][0]}


def move_over(visitor, server, path):
    visitor.server = server
    return visitor.enter(path)


def test_a_lesson_on_two_servers_outlives_one_of_them(servers, database, visit):
    doomed, survivor = servers
    teacher, loner = visit(doomed), visit(doomed)
    desk = teacher.open("/teach", title="5-2")
    lesson, console = desk.removesuffix("/console"), teacher.enter(desk)
    # Di never answers, so each round ends by its deadline.
    pupils = {"Ann": visit(doomed), "Bo": visit(doomed), "Cy": visit(survivor), "Di": visit(survivor)}
    sockets = {name: pupil.enter(lesson) for name, pupil in pupils.items()}
    for name, socket in sockets.items():
        socket.do("join", name=name)
    console.do("start-race", rounds=2, seconds=SECONDS)

    def answer(name, number):
        sockets[name].do("answer", id=f"{name}{number}", **right_answer(sockets[name], number))

    console.do("next", round="1.0")
    answer("Ann", 1)
    answer("Cy", 1)
    # Meanwhile, a game that the survivor has never seen.
    alone = loner.open("/pharaoh/new", table="alone")
    game = loner.enter(alone)
    console.until(lambda view: view["round"] == "1.1" and view["activity"]["phase"] == "closed")

    game.do("roll", round=0)
    rolled = time.monotonic()
    console.do("next", round="1.1")
    answer("Ann", 2)
    # Nobody knows whether this one gets in.
    sockets["Bo"].send("answer", id="Bo2", **right_answer(sockets["Bo"], 2))
    doomed.kill()
    for name in "Ann", "Bo":
        sockets[name] = move_over(pupils[name], survivor, lesson)
    for name in "Ann", "Bo", "Cy":
        answer(name, 2)
    moved = time.monotonic()
    hourglass = move_over(loner, survivor, alone).until()["rounds"][0]["hourglass"]
    assert hourglass["left"] <= hourglass["seconds"] - (moved - rolled) + 0.01

    standings = move_over(teacher, survivor, desk).until(lambda view: view["finished"])["standings"]
    assert {line["name"] for line in standings if line["score"] > 0} == {"Ann", "Bo", "Cy"}
    taken = times_taken(read_log(database))
    assert [taken[key] for key in ("Ann1", "Cy1", "Ann2", "Bo2", "Cy2")] == [1] * 5
    assert len(entries(database, lesson, "answered")) == 5
    deadlines = [entry.at + SECONDS for entry in entries(database, lesson, "clock-set")]
    closed = [entry.at for entry in entries(database, lesson, "round-closed")]
    assert closed == pytest.approx(deadlines, abs=1e-3, rel=0)
    assert entries(database, lesson, "held") == entries(database, alone, "paused") == []
