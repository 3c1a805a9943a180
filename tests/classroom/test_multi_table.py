import pytest

from tests.classroom.bench import CONSOLE, PROJECTOR, Classroom
from tests.support.refusals import refused


def sizes(lesson):
    return [len(table["seats"]) for table in lesson.view(CONSOLE)["activity"]["tables"]]


@pytest.mark.parametrize(
    ("pupils", "size", "expected"), [(2, 5, [2]), (7, 2, [3, 2, 2]), (11, 5, [4, 4, 3]), (60, 5, [5] * 12)]
)
def test_a_random_split_is_even(pupils, size, expected):
    lesson = Classroom(pupils)
    lesson.teach("start-tables", size=size)
    assert sizes(lesson) == expected


def test_tables_by_hand_and_latecomers():
    lesson = Classroom(5)
    with refused("table-size"):
        lesson.teach("start-tables", tables=[[0, 1, 2, 3], [4]])
    with refused("no-such-pupil"):
        lesson.teach("start-tables", tables=[[0, 1], [1, 2]])
    lesson.teach("start-tables", tables=[[0, 1, 2, 3]])
    assert sizes(lesson) == [5]
    alone = lesson.join("Late")
    lesson.act(alone, "roll", round=0)
    later = lesson.join("Later")
    assert sizes(lesson) == [5, 3]
    lesson.act(later, "take", round=1, seat=2, slot=0)
    with refused("not-your-seat"):
        lesson.act(later, "take", round=1, seat=0, slot=1)


def test_a_table_plays_the_printed_rules_and_then_again():
    lesson = Classroom(2)
    lesson.teach("start-tables", tables=[[0, 1]])
    taker, passer = lesson.pupils
    for number in range(1, 5):
        lesson.act(taker, "roll", round=number - 1)
        lesson.act(taker, "take", round=number, seat=0, slot=0)
        lesson.teach("hold")
        lesson.wait(100)
        lesson.teach("release")
        assert lesson.view(passer)["rounds"][0]["hourglass"]["left"] == 30
        lesson.wait(50)
    assert lesson.scores() == {"Pupil 0": -28, "Pupil 1": 0}
    assert lesson.view(PROJECTOR)["activity"]["tables"][0]["seats"][0]["score"] is None
    screen = lesson.view(taker)["screen"]
    for pupil in lesson.pupils:
        lesson.act(pupil, "rematch")
    lesson.teach("rename", pupil=0, name="Ann")
    assert lesson.view(taker)["screen"] != screen
    assert lesson.view(passer)["seats"][0]["name"] == "Ann"
    lesson.teach("end-activity")
    assert lesson.view(taker)["me"]["score"] == -28


def test_a_table_keeps_its_hourglass_for_whoever_saw_the_roll():
    lesson = Classroom(2)
    lesson.teach("start-tables", tables=[[0, 1]])
    passer, dropped = lesson.pupils
    lesson.act(passer, "roll", round=0)
    lesson.leave(dropped)
    lesson.act(passer, "pass", round=1, seat=0)
    lesson.wait(29)
    assert lesson.view(passer)["rounds"][0]["phase"] == "taking"
    lesson.wait(1)
    lesson.act(passer, "roll", round=1)
    lesson.act(passer, "pass", round=2, seat=0)
    assert lesson.view(passer)["rounds"][0]["phase"] == "over"


def test_the_teacher_extends_and_closes_the_round_at_every_table():
    lesson = Classroom(4)
    lesson.teach("start-tables", tables=[[0, 1], [2, 3]])
    taker, _, idler, _ = lesson.pupils
    for command in "extend", "skip":
        with refused("not-now"):
            lesson.teach(command)
    for pupil in taker, idler:
        lesson.act(pupil, "roll", round=0)
    lesson.act(taker, "take", round=1, seat=0, slot=0)
    lesson.teach("extend")
    lesson.wait(40)
    assert lesson.view(taker)["rounds"][0]["hourglass"]["left"] == 5
    lesson.act(idler, "pause", round=1)
    lesson.teach("skip")
    assert lesson.view(idler)["rounds"][0]["phase"] == "over"
    lesson.teach("extend")
    assert lesson.view(taker)["rounds"][0]["seats"][0]["proofClock"]["left"] == 35


def test_a_tournament_with_an_odd_pupil_and_clocks():
    lesson = Classroom(3)
    lesson.teach("start-tournament", rounds=3, minutes=1)
    met_computer = []
    for number in range(3):
        boards = lesson.room.activity.tables.values()
        (odd,) = (room for room in boards if any(seat.level for seat in room.seats))
        met_computer += odd.people
        if question := lesson.room.question():
            lesson.record(lesson.room.answer(question.position.legal_moves()[0]))
        with refused("not-now"):
            lesson.teach("next")
        lesson.teach("extend")
        lesson.wait(119)
        assert not any(room.finished for room in boards)
        lesson.wait(11)
        assert [bool(room.out_of_time) for room in boards] == [True, True]
        if number < 2:
            lesson.teach("next")
    assert sorted(met_computer) == ["0", "1", "2"]
    assert lesson.view(CONSOLE)["finished"]
    assert sum(lesson.scores().values()) == 3


def test_the_teacher_can_count_the_boards_as_they_stand():
    lesson = Classroom(2)
    lesson.teach("start-tournament")
    yellow = next(pupil for pupil in lesson.pupils if lesson.seat_of(pupil) == 0)
    lesson.act(yellow, "move", ply=0, move="d3-d4")
    with refused("tournament"):
        lesson.act(yellow, "undo", ply=1)
    lesson.teach("skip")
    assert str(lesson.view(yellow)["ending"]["why"]) == "Counted as it stood. Nobody has a herd."
    assert set(lesson.scores().values()) == {0.5}
