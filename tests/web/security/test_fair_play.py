"""What gives answers is closed by the seat that a visitor holds, and the refusal leads to that seat."""

import pytest

from tests.web.learn.test_analysis import game_between, lesson_of_two, statuses, study, until
from tests.web.teach.test_classes import open_lesson


def hint_in(visitor, game):
    return visitor.http.post(f"{game}/hint", json={"ply": 0})


def way_out(visitor):
    """The address of the main button on the page that refuses a review."""
    page = visitor.http.get("/tusks/review").text
    return page.partition('class="button primary" href="')[2].partition('"')[0]


@pytest.mark.parametrize("trick", ["drop the cookie", "look into another lesson"])
def test_a_pupil_in_a_race_is_known_by_the_seat(visit, trick):
    _, console, (pupil, _) = lesson_of_two(visit)
    lesson = f"/lesson/{pupil.http.cookies['nolipan-lesson']}"
    console.do("start-race")
    if trick == "drop the cookie":
        del pupil.http.cookies["nolipan-lesson"]
    else:
        pupil.http.get(open_lesson(visit())[0])
    assert (statuses(pupil), way_out(pupil)) == ({403}, lesson)
    with study(pupil) as socket:
        assert until(socket, type="closed")["code"] == "in-live-game"
    console.do("remove", pupil=pupil_number(console, "Ann"))
    assert statuses(pupil) == {200}


def pupil_number(console, name):
    view = console.until(lambda view: any(pupil["name"] == name for pupil in view["pupils"]))
    return next(pupil["id"] for pupil in view["pupils"] if pupil["name"] == name)


def test_a_pupil_at_a_tournament_board_gets_no_move_from_the_engine(visit):
    _, console, (pupil, _) = lesson_of_two(visit)
    del pupil.http.cookies["nolipan-lesson"]
    shared = pupil.open("/tusks/new", opponent="screen", hints="true", board="calf")
    against_computer = pupil.open("/tusks/new", opponent="computer", board="calf")
    socket = pupil.enter(against_computer)
    move = socket.until()["legalMoves"][0]
    assert hint_in(pupil, shared).status_code == 200

    console.do("start-tournament", board="calf")
    assert hint_in(pupil, shared).status_code == hint_in(pupil, against_computer).status_code == 403
    assert socket.ask("move", move=move, ply=0)["code"] == "in-live-game"
    assert pupil.http.get(against_computer).status_code == 403
    assert pupil.http.post("/tusks/new", data={"opponent": "computer"}).status_code == 403

    console.do("end-activity")
    assert hint_in(pupil, shared).status_code == 200
    socket.do("move", move=move, ply=0)


@pytest.mark.parametrize("agreed", [True, False])
def test_hints_cannot_be_carried_into_a_game_without_them(visit, agreed):
    host, guest = visit(), visit()
    game = game_between(host, guest, agreed, hints=agreed, board="calf")
    shared = host.open("/tusks/new", opponent="screen", hints="true", board="calf")
    assert hint_in(host, shared).status_code == (200 if agreed else 403)
    assert way_out(host) == way_out(guest) == game


def test_a_pharaoh_game_that_closes_review_is_named_and_linked(visit):
    host, guest = visit(), visit()
    game = host.open("/pharaoh/new", seat="person")
    guest.enter(game).do("sit")
    host.enter(game).until(lambda view: view["begun"])
    assert way_out(host) == game
    assert "playing Pharaoh Code" in host.http.get("/tusks/review").text


def test_worksheets_have_no_answer_keys_for_a_pupil_in_a_lesson(visit):
    def has_keys(visitor):
        return "a4 key" in visitor.http.get("/worksheets?seed=1").text

    teacher, console, (pupil, _) = lesson_of_two(visit)
    teacher.enter(f"/lesson/{pupil.http.cookies['nolipan-lesson']}").do("join", name="Trying it out")
    assert (has_keys(pupil), has_keys(teacher), has_keys(visit())) == (False, True, True)
    console.do("end-lesson")
    assert has_keys(pupil)
