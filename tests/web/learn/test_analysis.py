"""Analysis, hints and puzzles over real sockets: who may have them, and that games come first."""

import json
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from nolipan.tusks import Position, puzzles
from nolipan.workers.engine import DEFAULT_WORKERS
from tests.learning.test_profiles import SAVED, upload
from tests.support.server import PATIENCE
from tests.tusks.reference import value_after
from tests.web.teach.test_classes import open_lesson

GUARDED = ["/tusks/analysis", "/tusks/review", "/pharaoh/explorer"]
GUARDED += ["/tusks/solved", "/tusks/solved/line", "/tusks/solved/proof"]


def study(visitor, position="savanna"):
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
    address = (
        f"ws://127.0.0.1:{visitor.server.port}/tusks/analysis/socket?{urlencode({'position': position})}"
    )
    return connect(address, additional_headers={"cookie": cookies}, proxy=None, max_queue=None)


def until(socket, **wanted):
    while not wanted.items() <= (message := json.loads(socket.recv(PATIENCE))).items():
        assert message["type"] != "closed", message
    return message


def statuses(visitor):
    return {visitor.http.get(path).status_code for path in GUARDED}


def game_between(host, guest, agrees=False, **form):
    path = host.open("/tusks/new", opponent="friend", **form)
    guest.enter(path).do("sit", hints=agrees)
    host.enter(path).until(lambda view: view["begun"])
    return path


def test_a_live_game_against_a_person_closes_analysis_until_it_ends(visit):
    host, guest = visit(), visit()
    host.open("/tusks/new", opponent="computer")
    host.open("/tusks/new", opponent="friend")
    assert statuses(host) == {200}
    game_between(host, guest)
    assert (statuses(host), statuses(guest), statuses(visit())) == ({403}, {403}, {200})
    assert host.http.post("/tusks/new", data={"position": str(Position.start())}).status_code == 403
    with study(guest) as socket:
        assert until(socket, type="closed")["code"] == "in-live-game"
    guest.sockets[0].do("resign", seat=1)
    assert statuses(host) == statuses(guest) == {200}


def lesson_of_two(visit):
    teacher, pupils = visit(), [visit(), visit()]
    lesson, *_ = open_lesson(teacher)
    for name, pupil in zip(["Ann", "Bo"], pupils, strict=True):
        pupil.http.get(lesson)
        pupil.enter(lesson).do("join", name=name)
    return teacher, teacher.enter(f"{lesson}/console"), pupils


@pytest.mark.parametrize("activity", ["start-race", "start-tables"])
def test_analysis_is_closed_to_pupils_while_their_class_plays(visit, activity):
    teacher, console, (pupil, _) = lesson_of_two(visit)
    assert statuses(pupil) == {200}
    console.do(activity)
    assert (statuses(pupil), statuses(teacher)) == ({403}, {200})
    with study(pupil) as socket:
        assert "your class" in until(socket, type="closed")["message"]
    console.do("end-activity")
    assert statuses(pupil) == {200}


def test_a_pupil_may_review_between_the_rounds_of_a_tournament(visit):
    _, console, (pupil, other) = lesson_of_two(visit)
    console.do("start-tournament", board="calf", rounds=2)
    seats = pupil.sockets[0].until(lambda view: "seats" in view)["seats"]
    assert statuses(pupil) == statuses(other) == {403}
    pupil.sockets[0].do("resign", seat=[seat["mine"] for seat in seats].index(True))
    assert statuses(pupil) == statuses(other) == {200}
    console.do("next", round="1.1")
    assert statuses(pupil) == {403}


def test_only_the_owner_closes_analysis_which_stops_and_stays_closed_after_a_restart(own_server, visit):
    owner, pupil = visit(own_server), visit(own_server)
    assert pupil.http.post("/owner/analysis", data={"closed": True}).status_code == 403
    owner.http.get(own_server.owner_path)
    with study(pupil) as running:
        until(running, type="found")
        owner.open("/owner/analysis", closed=True)
        assert "owner has closed" in until(running, type="closed")["message"]
    own_server.kill()
    own_server.start()
    assert statuses(pupil) == {403}
    owner.http.get(own_server.owner_path)
    owner.open("/owner/analysis", closed=False)
    assert statuses(pupil) == {200}


@pytest.mark.parametrize(("offers", "agrees"), [(True, True), (True, False), (False, True)])
def test_hints_between_people_take_both_of_them(visit, offers, agrees):
    host, guest = visit(), visit()
    path = game_between(host, guest, agrees, hints=offers, board="calf")
    answer = host.http.post(f"{path}/hint", json={"ply": 0})
    assert answer.status_code == (200 if offers and agrees else 403)
    assert host.sockets[0].view["offersHints"] == (offers and agrees)
    assert visit().http.post(f"{path}/hint", json={"ply": 0}).status_code == 403
    assert guest.http.post(f"{path}/hint", json={"ply": 0}).status_code != 200


def test_a_puzzle_takes_any_move_that_keeps_the_result_and_no_other(visit):
    visitor, puzzle = visit(), next(one for one in puzzles.shipped() if one.text.startswith("savanna"))
    position, moves = puzzle.position, []
    while position.turn:
        for move in position.legal_moves():
            answer = visitor.http.post(
                f"/tusks/puzzles/{puzzle.number}/move", json={"moves": [*moves, str(move)]}
            )
            assert answer.json()["kept"] == (value_after(position, move) >= puzzle.value)
            if answer.json()["kept"]:
                line = answer.json()["line"]
        position, moves = (
            Position.parse(line["positions"][-1]),
            [frame["move"] for frame in line["frames"][1:]],
        )
    assert "1 of 760 solved" in visitor.http.get("/learn").text


def test_a_grade_mixes_in_the_later_puzzles_and_goes_on_from_the_last_solved(visit):
    def after(number):
        link = f"/tusks/puzzles/next?grade=1&after={number}"
        return int(visitor.http.get(link, follow_redirects=False).headers["location"].rpartition("/")[2])

    visitor, met = visit(), [0]
    for _ in range(8):
        met.append(after(met[-1]))
    assert [number > 600 for number in met[1:]] == [False, False, True, False, False, False, False, True]
    assert ["Goal: a draw" in visitor.http.get(f"/tusks/puzzles/{one}").text for one in met[2:4]] == [
        False,
        True,
    ]
    assert after(puzzles.of_grade(1)[-1].number) == met[1]

    notes = [["puzzle", str(met[place]), "end", "solved", 1790000000 + place, ""] for place in (1, 2, 4, 6)]
    upload(visitor, json.dumps({**json.loads(SAVED.read_bytes()), "notes": notes}).encode())
    assert (after(0), after(met[3])) == (met[7], met[5])


def test_a_long_move_is_refused_by_its_length(visit):
    puzzle = next(iter(puzzles.shipped()))
    moves = [str(puzzle.position.legal_moves()[0]) + " " * 100_000]
    answer = visit().http.post(f"/tusks/puzzles/{puzzle.number}/move", json={"moves": moves})
    assert (answer.status_code, "moves" in answer.text) == (400, True)


def test_a_busy_server_says_so_and_still_finishes_a_study_while_others_run(visit):
    with ExitStack() as stack:
        for _ in range(DEFAULT_WORKERS):
            until(stack.enter_context(study(visit())), type="found")
        with study(visit(), "calf YB/BYB/YB2.Y2/Y.Y/YB y") as later:
            until(later, type="waiting", why="busy")
            until(later, type="done")
