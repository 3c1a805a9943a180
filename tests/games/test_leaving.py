"""Leaving a game, removing it from a list, answering a rematch, and what the ending says."""

import pytest

from nolipan.games.events import PharaohSetup
from nolipan.games.seats import Seat
from nolipan.games.tusks.room import ending_events
from nolipan.pharaoh import tiles
from nolipan.pharaoh.game import Rules
from tests.classroom.bench import Classroom
from tests.games.table import ANN, BO, CY, STRANGER, Table
from tests.games.test_pharaoh import PEOPLE, PharaohTable
from tests.games.test_tusks import FINISHED, table_for
from tests.support.refusals import refused


def ending(table, visitor):
    view = table.view(visitor)
    return str(view["headline"]), str(view["whyItEnded"])


def take_until_the_end(table, *slots):
    """Ann takes these tiles in every round of an expert game and gives them up. The others pass."""
    while not table.room.finished:
        if not table.room.game.running:
            table.play(ANN, "roll")
        for slot in slots:
            table.play(ANN, "take", slot=slot)
            table.play(ANN, "give-up", slot=slot)
        for visitor in (ANN, BO, CY):
            if visitor.id in table.room.players and table.room.game.running:
                table.play(visitor, "pass")


@pytest.mark.parametrize(
    ("slots", "piles"),
    [
        ([0], "black pile"),
        ([1, 2], "red pile"),  # one red tile is left for two gaps
        ([0, 1, 2], "black and red piles"),
        ([0, 1, 2, 3, 4, 5], "black, red and blue piles"),
    ],
)
def test_the_ending_names_the_piles_that_ran_out(slots, piles):
    table = PharaohTable(expert=True)
    take_until_the_end(table, *slots)
    assert ending(table, STRANGER)[1] == f"The {piles} ran out, so the pyramid cannot be refilled."


def test_the_others_play_on_without_whoever_left():
    table = PharaohTable(expert=True)
    table.play(CY, "take", slot=0)
    table.act(CY, "leave-game")
    assert table.room.listing().people == table.room.players == {ANN.id, BO.id}
    for kind in "pause", "pass":
        with refused("has-left"):
            table.play(CY, kind)
    table.play(ANN, "pass")
    table.play(BO, "pass")
    assert table.round.gains == (0, 0, -7), "nobody waits for Cy, and leaving does not undo a taking"
    take_until_the_end(table, 0)
    assert table.room.game.totals() == [-21, 0, -7]
    assert table.view()["places"] == [2, 1, 3]
    assert CY.id in table.room.listing().people


def test_a_leaver_who_watches_does_not_keep_the_clock_running():
    table = PharaohTable()
    table.act(CY, "leave-game")
    table.play(ANN, "pass")
    table.leave(ANN)
    table.leave(BO)
    assert table.view(CY)["paused"]


def test_when_one_of_two_leaves_the_other_wins_and_keeps_what_was_proved():
    table = PharaohTable(PEOPLE[:2], expert=True)
    (slot, proof), (unproved, _) = table.right(), table.wrong()
    table.claim(BO, slot, proof)
    table.play(ANN, "take", slot=unproved)
    table.play(BO, "pause")
    table.act(BO, "leave-game")
    assert table.room.game.totals() == [0, table.round.deal.tiles[slot].scarabs]
    assert ending(table, ANN) == ("You win!", "Bo left the game.")
    assert ending(table, BO) == ("Ann wins!", "You left the game.")
    assert not table.view()["paused"]
    with refused("game-over"):
        table.act(ANN, "leave-game")


def test_computers_do_not_play_on_by_themselves():
    table = Table(PharaohSetup(Rules(tiles.standard())), [PEOPLE[0], Seat(level=1), Seat(level=2)])
    table.act(ANN, "leave-game")
    assert table.room.listing().finished
    assert ending(table, ANN)[1] == "You left the game."


def test_a_solo_game_that_was_left_has_no_score():
    table = PharaohTable(PEOPLE[:1])
    table.claim(ANN, *table.right())
    table.act(ANN, "leave-game")
    assert ending(table, ANN) == ("Game stopped", "You left the game.")
    assert table.room.listing().score is None


def test_on_one_screen_a_single_player_can_leave():
    table = PharaohTable([Seat(name, ANN.id) for name in "ABC"], shared_screen=True)
    table.act(ANN, "leave-game", seats=[1, 1])
    assert table.room.game.left == [1]
    with refused("has-left"):
        table.play(ANN, "take", seat=1, slot=0)
    table.play(ANN, "take", seat=2, slot=0)
    table.act(ANN, "leave-game")
    assert ending(table, ANN) == ("Game stopped", "Everyone left the game.")


@pytest.mark.parametrize("seat", [1, -1, 9])
def test_nobody_leaves_for_another(seat):
    with refused("not-your-seat"):
        PharaohTable().act(ANN, "leave-game", seats=[0, seat])


def test_before_the_start_a_seat_is_freed_and_the_last_to_leave_calls_the_game_off():
    table = Table(PharaohSetup(Rules(tiles.standard())), [*PEOPLE[:2], Seat(), Seat()], code="AAAAAA")
    table.act(ANN, "leave-game")
    table.act(CY, "sit")
    assert [table.view(who)["canBegin"] for who in (ANN, BO, CY)] == [False, False, True]
    table.act(CY, "remove-game")
    table.act(BO, "leave-game")
    assert table.view(STRANGER)["calledOff"]
    assert (table.room.listing().people, table.room.listing().finished) == (set(), True)
    with refused("no-seat"):
        table.act(STRANGER, "sit")


def test_removing_a_game_against_a_person_gives_it_up_and_leaves_their_copy():
    table = table_for()
    table.act(BO, "remove-game")
    assert (table.room.resigned, table.room.listing().people) == ("blue", {ANN.id})


def test_removing_a_finished_game_does_not_move_it_up_the_others_list():
    table = table_for()
    table.act(BO, "resign", seat=1)
    ended = table.now
    table.wait(500)
    table.act(BO, "remove-game")
    assert table.room.listing().updated == ended
    assert not table.view()["rematchPossible"]
    assert table.view()["rematchNews"] is None, "nothing was offered, so nothing was refused"


def test_a_game_that_was_over_before_anyone_joined_can_be_removed():
    table = table_for([PEOPLE[0], Seat()], FINISHED)
    table.record(ending_events(table.room.position))
    table.act(ANN, "remove-game")
    assert table.room.listing().people == set()


def test_a_game_without_other_people_is_only_hidden_and_comes_back_when_played():
    table = table_for([PEOPLE[0], Seat(level=1)])
    table.act(ANN, "remove-game")
    assert (table.room.finished, table.room.listing().people) == (False, set())
    table.act(ANN, "move", ply=0, move="d3-d4")
    assert table.room.listing().people == {ANN.id}


@pytest.mark.parametrize("start", ["start-tables", "start-tournament"])
@pytest.mark.parametrize("kind", ["leave-game", "remove-game", "decline-rematch"])
def test_none_of_this_at_a_lessons_tables(start, kind):
    lesson = Classroom(2)
    lesson.teach(start)
    assert not lesson.view(lesson.pupils[0])["canLeave"]
    with refused("in-lesson"):
        lesson.act(lesson.pupils[0], kind)


def test_a_seat_that_a_pupil_gave_up_takes_no_place():
    lesson = Classroom(3)
    lesson.teach("start-tables", tables=[[0, 1, 2]])
    loser, passer, gone = lesson.pupils
    lesson.act(gone, "leave")
    lesson.act(loser, "roll", round=0)
    lesson.act(loser, "take", round=1, seat=0, slot=0)
    lesson.act(passer, "pass", round=1, seat=1)
    lesson.wait(60)
    assert lesson.view(loser)["places"][:2] == [2, 1]


@pytest.mark.parametrize("answer", ["decline-rematch", "remove-game"])
def test_whoever_offers_a_rematch_is_told_how_it_stands(answer):
    table = table_for()
    table.act(BO, "resign", seat=1)

    def news():
        return [str(table.view(who)["rematchNews"] or "") for who in (ANN, BO, STRANGER)]

    table.act(ANN, "rematch")
    assert news() == ["Waiting for Bo to accept the rematch.", "Ann offers a rematch.", ""]
    table.act(ANN, "decline-rematch")
    assert news() == ["", "", ""]
    table.leave(BO)
    table.act(ANN, "rematch")
    assert news()[0] == "Bo is away, and will find your offer on the home page."
    table.act(BO, answer)
    assert news() == ["Bo does not want a rematch.", "", ""]
    with refused("no-rematch"):
        table.act(ANN, "rematch")
    table.act(BO, "rematch")
    assert news()[0] == "Bo offers a rematch.", "the old offer no longer binds Ann"
    table.act(ANN, "rematch")
    assert table.view()["rematch"]


@pytest.mark.parametrize("how", ["leaves", "declines"])
def test_a_rematch_does_not_seat_whoever_left_or_declined(how):
    table = PharaohTable(expert=True)
    if how == "leaves":
        table.act(CY, "leave-game")
        table.leave(CY)
    take_until_the_end(table, 0)
    table.act(ANN, "rematch")
    table.act(BO, "rematch")
    if how == "declines":
        table.act(CY, "decline-rematch")
    table.wait(10)
    assert table.view()["rematch"]
    assert table.room.rematch_opening().seats == PEOPLE[:2]
