from dataclasses import replace

import pytest

from nolipan.games import events
from nolipan.games.seats import Seat
from nolipan.games.tusks.room import move_events, record_events, setup_for
from nolipan.runtime.visitor import Visitor
from nolipan.tusks import Position, Record
from tests.games.table import ANN, BO, CY, STRANGER, Table
from tests.support.refusals import refused

PEOPLE = (Seat("Ann", ANN.id), Seat("Bo", BO.id))
FINISHED = "calf Y4./.../B6.../.../.Y4 -"


def table_for(seats=PEOPLE, start=None, **options):
    return Table(setup_for(Position.parse(start) if start else Position.start()), seats, **options)


def test_only_the_mover_is_told_the_moves_and_may_make_one():
    table = table_for()
    assert [len(table.view(who)["legalMoves"]) for who in (ANN, BO, STRANGER)] == [71, 0, 0]
    with refused("not-your-turn"):
        table.act(BO, "move", ply=0, move="d3-d4")
    with refused("not-seated"):
        table.act(STRANGER, "move", ply=0, move="d3-d4")
    with refused("stale"):
        table.act(ANN, "move", ply=1, move="d3-d4")
    with refused("not-your-seat"):
        table.act(ANN, "resign", seat=1)
    with refused("wrong-game"):
        table.act(ANN, "roll", round=0)
    assert table.room.moves == []


def test_a_stuck_player_is_announced():
    table = table_for(start="calf YY/.../YY../.../.B5 y")
    table.act(ANN, "move", ply=0, move="a2-a1")
    assert str(table.view()["frames"][-1]["stuck"]) == "Blue cannot move, so Yellow goes again."


@pytest.mark.parametrize(("agree", "moves_left"), [(True, 0), (False, 2)])
def test_an_undo_against_a_person_takes_consent(agree, moves_left):
    table = table_for()
    table.act(ANN, "move", ply=0, move="d3-d4")
    table.act(BO, "move", ply=1, move="c3-c2")
    table.act(ANN, "undo", ply=2)
    with refused("no-undo-asked"):
        table.act(ANN, "answer-undo", ply=2, agree=True)
    table.act(BO, "answer-undo", ply=2, agree=agree)
    assert len(table.room.moves) == moves_left
    assert not table.view()["canUndo"]


def test_an_undo_against_the_computer_also_takes_back_its_answer():
    table = table_for([PEOPLE[0], Seat(level=1)])
    table.act(ANN, "move", ply=0, move="d3-d4")
    table.record(move_events(table.room.question().position, "c3-c2"))
    table.act(ANN, "undo", ply=2)
    assert table.room.moves == []
    assert table.room.question() is None


def test_a_rematch_takes_both_and_swaps_colours():
    table = table_for()
    with refused("not-finished"):
        table.act(ANN, "rematch")
    table.act(BO, "resign", seat=1)
    assert table.view(STRANGER)["ending"]["winner"] == "yellow"
    table.act(ANN, "rematch")
    assert table.view()["rematch"] is None
    table.act(BO, "rematch")
    assert table.view()["rematch"]
    assert table.room.rematch_opening().seats == PEOPLE[::-1]


def test_a_game_on_a_finished_position_ends_and_its_rematch_is_from_the_start():
    table = table_for([PEOPLE[0], Seat()], start=FINISHED, code="AAAAAA")
    table.act(BO, "sit")
    assert table.view()["ending"]["winner"] == "yellow"
    assert table.room.rematch_opening().setup.start == str(Position.start("calf"))


def tournament_table(start):
    return Table(replace(setup_for(Position.parse(start)), seconds=60, casual=False), PEOPLE)


def count(table):
    table.record([events.Scored(table.room.board.variant.score(table.room.position.stacks))])


@pytest.mark.parametrize(
    ("stop", "cause"), [(lambda table: table.wait(61), "out-of-time"), (count, "counted")]
)
def test_a_tournament_games_ending_is_saved_and_opened_again(stop, cause):
    table = tournament_table("calf B./.Y./Y2.B2Y/B../.B y")
    table.act(ANN, "move", ply=0, move="c1-c3")
    stop(table)
    text = str(table.room.record())
    assert '[Result "1-0"]' in text
    record = Record.parse(text)
    opened = Table(setup_for(record.start), PEOPLE)
    opened.record(record_events(record))
    assert opened.view()["ending"] == table.view()["ending"]
    assert opened.view()["ending"]["cause"] == cause
    assert str(opened.room.record()) == text


def test_a_tournament_game_that_nobody_played_is_saved_without_a_result():
    table = tournament_table(str(Position.start("calf")))
    count(table)
    assert '[Result "*"]' in str(table.room.record())


def test_the_first_friend_sits_and_the_next_watches():
    table = table_for([PEOPLE[0], Seat()], code="AAAAAA")
    with refused("not-begun"):
        table.act(ANN, "move", ply=0, move="d3-d4")
    with refused("name-too-long"):
        table.act(BO, "sit", name="가" * 41)
    table.act(BO, "sit", name=" <b>Bo</b> ")
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ann", "<b>Bo</b>"]
    with refused("no-seat"):
        table.act(CY, "sit")


def test_the_owner_can_hand_a_seat_to_a_new_device():
    table = table_for()
    with refused("cannot-free"):
        table.act(ANN, "free-seat", seat=1)
    table.act(Visitor("owner", owner=True), "free-seat", seat=1)
    table.act(CY, "sit")
    assert table.room.seats[1] == Seat("Bo", CY.id)
