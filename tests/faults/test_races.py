"""Actions that race a deadline, or each other."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from nolipan import pharaoh
from tests.classroom.bench import Classroom
from tests.faults.log import action_id, read_log, sqlite_of
from tests.games.table import ANN, BO, CY
from tests.games.test_pharaoh import PharaohTable
from tests.support.refusals import refused

INSTANT = 2**-20  # sums with it are exact


def proof_clock():
    table = PharaohTable()
    slot, text = table.right()
    table.play(ANN, "take", slot=slot)
    for visitor in BO, CY:
        table.play(visitor, "pass")
    return table, 20, lambda: table.play(ANN, "prove", slot=slot, text=text)


def race_clock_after_a_pause():
    lesson = Classroom()
    lesson.teach("start-race", seconds=30)
    lesson.teach("next")
    lesson.wait(10)
    lesson.teach("hold")
    lesson.wait(100)
    lesson.teach("release")
    return lesson, 20, lambda: lesson.answer(lesson.pupils[0], *lesson.right())


def tournament_clock():
    lesson = Classroom(2)
    lesson.teach("start-tournament", minutes=1)
    lesson.wait(10)  # to find the board
    mover = next(pupil for pupil in lesson.pupils if lesson.view(pupil)["legalMoves"])
    return lesson, 60, lambda: lesson.act(mover, "move", ply=0, move="d3-d4")


def kinds(entries):
    return {entry.data.get("event", entry.data)["kind"] for entry in entries}


@pytest.mark.parametrize(
    ("scene", "in_time", "too_late", "code", "ends_for_others"),
    [
        (proof_clock, "proved", "forfeited", "round-over", False),
        (race_clock_after_a_pause, "answered", "round-closed", "round-over", True),
        (tournament_clock, "moved", "out-of-time", "game-over", False),
    ],
)
def test_an_action_counts_until_the_deadline_and_not_at_it(scene, in_time, too_late, code, ends_for_others):
    bench, seconds, act = scene()
    bench.wait(seconds - INSTANT)
    assert too_late not in kinds(bench.entries)
    act()
    bench.wait(INSTANT)
    assert in_time in kinds(bench.entries)
    assert (too_late in kinds(bench.entries)) == ends_for_others

    bench, seconds, act = scene()
    bench.wait(seconds)
    with refused(code):
        act()
    assert kinds(bench.entries) & {in_time, too_late} == {too_late}


def test_each_answer_that_races_the_deadline_is_confirmed_and_counted_or_refused_and_absent(visit, server):
    teacher = visit()
    path = teacher.open("/teach", title="5-2")
    console = teacher.enter(path)
    *racers, straggler = pupils = [visit().enter(path.removesuffix("/console")) for _ in range(25)]
    for number, pupil in enumerate(pupils):
        pupil.do("join", name=f"P{number}")
    console.do("start-race", rounds=1, seconds=5)
    console.do("next", round="1.0")
    race = console.until(lambda view: view["activity"] and view["activity"].get("dice"))["activity"]
    found = pharaoh.solutions(race["dice"])
    slot = next(slot for slot, number in enumerate(race["tiles"]) if number in found)
    answer = {"round": "1.1", "slot": slot, "text": found[race["tiles"][slot]][0]}

    def entries(kind):
        lesson = path.split("/")[2]
        return [one for one in read_log(sqlite_of(server), lesson)[lesson] if one.data["kind"] == kind]

    deadline = entries("clock-set")[0].at + 5

    def race_it(number):
        # Thickest at the deadline, and out to a second either side.
        time.sleep(max(0, deadline + (number / 12 - 1) ** 5 - time.time()))
        return racers[number].ask("answer", id=f"P{number}", **answer).get("code")

    with ThreadPoolExecutor(len(racers)) as pool:
        codes = list(pool.map(race_it, range(len(racers))))
    standings = console.until(lambda view: view["finished"])["standings"]
    assert straggler.ask("answer", **answer)["code"] == "round-over"
    assert set(codes) <= {None, "round-over"}
    confirmed = sorted(f"P{number}" for number, code in enumerate(codes) if code is None)
    assert sorted(map(action_id, entries("answered"))) == confirmed
    assert sorted(line["name"] for line in standings if line["score"]) == confirmed
    (closed,) = entries("round-closed")
    assert closed.at == pytest.approx(deadline, abs=1e-4)
    assert all(one.at < closed.at and one.number < closed.number for one in entries("answered"))


def test_of_five_who_grab_each_tile_at_once_one_gets_it_and_the_rest_try_the_next(visit):
    host = visit()
    game = host.open("/pharaoh/new", seat=["person"] * 4)
    waiting = dict(enumerate([host.enter(game), *(visit().enter(game) for _ in range(4))]))
    for seat in range(1, 5):
        waiting[seat].do("sit")
    watcher = visit().enter(game)
    waiting[0].do("roll", round=0)
    winners = []
    for slot in range(5):
        for seat, socket in waiting.items():
            socket.send("take", round=1, seat=seat, slot=slot)
        codes = {seat: socket.answer().get("code") for seat, socket in waiting.items()}
        (winner,) = (seat for seat, code in codes.items() if code != "tile-taken")
        assert codes[winner] is None
        winners.append((winner, slot))
        del waiting[winner]
    view = watcher.until(lambda view: view["rounds"] and view["rounds"][0]["phase"] != "taking")
    assert [(claim["seat"], claim["slot"]) for claim in view["rounds"][0]["claims"]] == winners
