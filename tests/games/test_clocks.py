"""The clocks of a Tusks game between friends. A lesson's are tested with its tournament."""

from dataclasses import replace

from nolipan.games.seats import Seat
from nolipan.games.tusks.room import setup_for
from nolipan.runtime.visitor import Visitor
from nolipan.tusks import Position
from tests.games.table import ANN, BO, CY, STRANGER, Table
from tests.games.test_tusks import PEOPLE
from tests.support.refusals import refused

TIMED = replace(setup_for(Position.start()), seconds=60)
HOUR = 3600


def running(seats=PEOPLE, blue=BO):
    """A game in which each has moved, and Yellow has then thought for 10 seconds."""
    table = Table(TIMED, seats)
    table.wait(5)
    table.act(ANN, "move", ply=0, move="d3-d4")
    table.act(blue, "move", ply=1, move="c3-c2")
    table.wait(10)
    return table


def left(table):
    return [clock["left"] for clock in table.view()["clocks"].values()]


def test_the_clocks_wait_for_a_move_each_and_for_both_players():
    table = Table(TIMED, [PEOPLE[0], Seat()], code="AAAAAA")
    table.wait(HOUR)
    table.arrive(BO)
    table.act(BO, "sit")
    table.wait(HOUR)
    table.act(ANN, "move", ply=0, move="d3-d4")
    table.leave(ANN)
    table.wait(HOUR)
    assert str(table.view()["clockNews"]) == "The clocks start once you have each made a move."
    table.act(BO, "move", ply=1, move="c3-c2")
    table.wait(HOUR)
    assert str(table.view()["clockNews"]) == "The clocks are stopped until both players are here."
    assert table.view()["clocks"]["yellow"] == {"left": 60, "startsIn": None}
    table.arrive(ANN)
    table.wait(7)
    assert (left(table), table.view()["clockNews"]) == ([53, 60], None)


def test_leaving_does_not_save_a_player_from_losing_on_time():
    table = running()
    table.leave(ANN)
    table.wait(50)
    assert [str(table.view(who)["ending"]["why"]) for who in (ANN, BO)] == [
        "You ran out of time.",
        "Yellow ran out of time.",
    ]
    assert table.room.record().out_of_time == "yellow"
    with refused("game-over"):
        table.act(ANN, "move", ply=2, move="a1-a2")


def test_nobody_loses_time_while_both_are_away_or_to_whoever_comes_back_first():
    table = running()
    table.arrive(STRANGER)
    table.leave(ANN)
    table.leave(BO)
    table.wait(HOUR)
    table.arrive(BO)
    table.wait(HOUR)
    table.arrive(ANN)
    table.wait(1)
    assert left(table) == [49, 60]


def test_after_a_crash_the_clocks_stand_as_at_the_last_move():
    table = running()
    table.act(ANN, "move", ply=2, move="a1-a2")
    table.now += HOUR
    table.restart()
    table.arrive(ANN)
    table.arrive(BO)
    table.wait(2)
    assert left(table) == [50, 58]


def test_on_one_screen_the_clocks_run_while_its_page_is_open():
    table = running([PEOPLE[0], Seat("Bo", ANN.id)], blue=ANN)
    table.leave(ANN)
    table.wait(HOUR)
    table.arrive(ANN)
    table.wait(1)
    assert left(table) == [49, 60]


def test_an_undo_gives_no_time_back_and_its_request_outlasts_a_stop():
    table = running()
    table.act(BO, "undo", ply=2)
    for step in table.leave, table.arrive:
        step(ANN)
        step(BO)
    table.act(ANN, "answer-undo", ply=2, agree=True)
    table.wait(3)
    assert left(table) == [50, 57]


def test_the_clocks_stop_while_a_seat_is_handed_to_another_device():
    table = running()
    table.act(Visitor("owner", owner=True), "free-seat", seat=0)
    table.wait(HOUR)
    table.arrive(CY)
    table.act(CY, "sit")
    table.wait(1)
    assert left(table) == [49, 60]


def test_a_rematch_has_the_whole_time_again():
    table = Table(replace(TIMED, seconds_left={"yellow": 5, "blue": 9}), PEOPLE)
    assert left(table) == [5, 9]
    table.act(ANN, "resign", seat=0)
    again = table.room.rematch_opening()
    assert left(Table(again.setup, again.seats)) == [60, 60]
