"""Moving, striking and merging pupils' work, and undoing that."""

import random

import pytest

from nolipan.classroom.lesson.work_view import work_view
from nolipan.classroom.roster import Entry
from nolipan.errors import NolipanError
from tests.classroom.bench import CONSOLE, PROJECTOR, Classroom
from tests.support.refusals import refused

AVA, TOM, MINA, TYPED = range(4)


def listed_class():
    return Classroom(0, [Entry(1, "Ava Kim"), Entry(2, "Tom Park"), Entry(3, "Mina Lee")])


def pick(lesson, pupil):
    lesson.act(device := lesson.device(), "pick", pupil=pupil)
    return device


def lines_of(lesson, pupil):
    activities = work_view(lesson.room, lesson.room.register.pupils[pupil])["activities"]
    return [line for activity in activities for line in activity["work"]]


def work_of(lesson, pupil):
    return [line["id"] for line in lines_of(lesson, pupil)]


def win_a_round(lesson, device):
    """Returns the scarabs won."""
    lesson.teach("next")
    slot, proof = lesson.right()
    lesson.answer(device, slot, proof)
    if lesson.room.activity.open_round:
        lesson.teach("skip")
    return lesson.deal.tiles[slot].scarabs


def undo(lesson):
    lesson.teach("undo-correction", correction=lesson.view(CONSOLE)["correction"]["number"])


def test_after_the_lesson_answers_are_moved_struck_and_counted_again():
    lesson = listed_class()
    device = pick(lesson, MINA)
    lesson.teach("start-race")
    first, second = win_a_round(lesson, device), win_a_round(lesson, device)
    lesson.teach("end-lesson")
    one, two = work_of(lesson, MINA)

    lesson.teach("move-work", work=[one], to=TOM)
    assert lesson.scores() == {"Tom Park": first, "Mina Lee": second}
    assert [round_.present for round_ in lesson.room.activity.rounds] == [{TOM}, {MINA}]
    assert str(lesson.view(CONSOLE)["correction"]["said"]) == "Moved 1 round from Mina Lee to Tom Park."
    assert "correction" not in lesson.view(PROJECTOR)

    lesson.teach("strike-work", work=[two])
    assert lesson.view(device)["me"]["score"] == 0
    assert [line["struck"] for line in lines_of(lesson, MINA)] == [True]
    lesson.teach("move-work", work=[two], to=MINA)
    assert lesson.view(device)["me"]["score"] == second

    for _ in range(3):
        undo(lesson)
    assert lesson.scores() == {"Mina Lee": first + second}
    assert "correction" not in lesson.view(CONSOLE)


def test_corrections_that_make_no_sense_are_refused():
    lesson = listed_class()
    device = lesson.join("Ava")
    lesson.teach("start-race")
    win_a_round(lesson, device)
    work = work_of(lesson, TYPED)
    with refused("not-teacher"):
        lesson.act(device, "strike-work", work=work)
    with refused("no-such-work"):
        lesson.teach("strike-work", work=[*work, "7.0.0"])
    with refused("no-such-pupil"):
        lesson.teach("move-work", work=work, to=-1)
    with refused("same-pupil"):
        lesson.teach("merge", pupil=AVA, into=AVA)
    lesson.teach("strike-work", work=work)
    lesson.teach("merge", pupil=TYPED, into=AVA)
    with refused("stale"):
        lesson.teach("merge", pupil=AVA, into=TYPED)
    lesson.teach("undo-correction", correction=2)
    with refused("stale"):  # the second half of a double tap
        lesson.teach("undo-correction", correction=2)


def test_a_pupil_can_answer_once_a_classmates_answer_is_moved_off_their_name():
    lesson = listed_class()
    mina, tom = pick(lesson, MINA), pick(lesson, TOM)
    lesson.teach("start-race")
    lesson.teach("next")
    lesson.answer(mina, *lesson.right())
    lesson.teach("move-work", work=work_of(lesson, MINA), to=TOM)
    with refused("one-tile"):
        lesson.answer(tom, *lesson.right())
    lesson.answer(mina, *lesson.right())
    worth = lesson.deal.tiles[lesson.right()[0]].scarabs
    assert lesson.scores() == {"Mina Lee": worth, "Tom Park": worth}


def test_a_typed_name_is_merged_into_the_listed_pupil_with_its_device():
    lesson = listed_class()
    flat = pick(lesson, AVA)
    lesson.teach("start-race")
    first = win_a_round(lesson, flat)
    spare = lesson.join("Ava")
    second = win_a_round(lesson, spare)
    assert work_view(lesson.room, lesson.room.register.pupils[TYPED])["likely"] == [AVA]

    lesson.teach("merge", pupil=TYPED, into=AVA)
    assert lesson.view(spare)["me"]["name"] == "Ava Kim"
    assert lesson.view(flat)["door"]["unseated"] == {"why": "merged", "name": "Ava Kim"}
    assert [pupil["id"] for pupil in lesson.view(CONSOLE)["pupils"]] == [AVA, TOM, MINA]
    assert len(lines_of(lesson, AVA)) == 2  # the flat device's silence in round 2 is not listed as well
    third = win_a_round(lesson, spare)
    assert lesson.scores() == {"Ava Kim": first + second + third}
    with refused("name-taken"):
        lesson.join("ava")

    undo(lesson)
    assert lesson.scores() == {"Ava Kim": first, "Ava": second + third}
    assert [lesson.view(device)["me"]["name"] for device in (flat, spare)] == ["Ava Kim", "Ava"]


def test_merging_a_listed_name_frees_it_for_its_own_child():
    lesson = listed_class()
    tom = pick(lesson, MINA)
    lesson.teach("start-race")
    won = win_a_round(lesson, tom)
    lesson.teach("merge", pupil=MINA, into=TOM)
    assert lesson.view(pick(lesson, MINA))["me"]["score"] == 0
    assert lesson.scores() == {"Tom Park": won, "Mina Lee": 0}


def test_a_table_follows_a_merge_in_mid_round_and_a_strike():
    lesson = listed_class()
    ava, tom = lesson.join("Ava"), pick(lesson, TOM)
    lesson.teach("start-tables", tables=[[TYPED, TOM]])
    lesson.act(ava, "roll", round=0)
    lesson.act(ava, "take", round=1, seat=0, slot=0)
    lesson.teach("hold")
    lesson.teach("merge", pupil=TYPED, into=AVA)
    assert [seat["name"] for seat in lesson.view(ava)["seats"]] == ["Ava Kim", "Tom Park"]
    lesson.teach("release")
    lesson.wait(60)
    assert lesson.scores() == {"Ava Kim": -7, "Tom Park": 0}

    def at_the_table():
        return [seat["total"] for seat in lesson.view(tom)["rounds"][0]["seats"]]

    lesson.teach("move-work", work=work_of(lesson, AVA), to=TOM)
    assert at_the_table() == [0, -7]
    lesson.teach("strike-work", work=work_of(lesson, TOM))
    assert at_the_table() == [0, 0]
    for _ in range(3):
        undo(lesson)
    assert at_the_table() == [-7, 0]
    assert lesson.scores() == {"Ava": -7, "Tom Park": 0}


def test_a_tournament_game_is_moved_with_its_point_and_its_record():
    lesson = listed_class()
    winner, loser = pick(lesson, MINA), pick(lesson, AVA)
    lesson.teach("start-tournament")
    lesson.act(loser, "resign", seat=lesson.seat_of(loser))
    lesson.teach("move-work", work=work_of(lesson, MINA), to=TOM)
    assert lesson.scores() == {"Tom Park": 1, "Mina Lee": 0, "Ava Kim": 0}
    assert str(lines_of(lesson, AVA)[0]["note"]) == "Loss, against Tom Park"
    tournament = lesson.room.activity
    assert "Tom Park" in str(tournament.as_corrected(tournament.games[0]).record())
    assert lesson.view(winner)["mayLeaveAs"] == "Mina Lee"


def test_a_child_on_a_spare_device_takes_up_their_own_game_once_merged():
    lesson = listed_class()
    devices = {AVA: pick(lesson, AVA), TOM: pick(lesson, TOM)}
    lesson.teach("start-tournament")
    yellow = min(devices, key=lambda pupil: lesson.seat_of(devices[pupil]))
    lesson.act(devices[yellow], "move", ply=0, move="d3-d4")
    spare = lesson.join("Me")
    lesson.teach("merge", pupil=TYPED, into=yellow)
    assert lesson.seat_of(spare) == 0
    undo(lesson)
    assert lesson.seat_of(devices[yellow]) == 0
    assert lesson.view(spare)["screen"] == "pupil"


@pytest.mark.parametrize("start", ["start-race", "start-tables", "start-tournament"])
def test_any_run_of_corrections_and_changes_of_seat_keeps_one_seat_for_each_device(start):
    source = random.Random(start)
    for _ in range(4):
        lesson = listed_class()
        devices = [pick(lesson, AVA), pick(lesson, TOM), lesson.join("Ava"), lesson.join("Bo")]
        lesson.teach(start)
        for _ in range(80):
            pupil, other, device = source.randrange(5), source.randrange(5), source.choice(devices)
            latest, seat = lesson.room.corrections.latest, source.randrange(2)
            kind, fields = source.choice(
                [
                    ("merge", {"pupil": pupil, "into": other}),
                    ("move-work", {"work": work_of(lesson, pupil)[:2], "to": other}),
                    ("strike-work", {"work": work_of(lesson, pupil)[:1]}),
                    ("undo-correction", {"correction": latest.number if latest else 0}),
                    ("remove", {"pupil": pupil}),
                    ("next", {}),
                    ("skip", {}),
                    ("leave", {}),
                    ("pick", {"pupil": pupil}),
                    ("pick", {"pupil": other}),
                    ("resign", {"seat": seat}),
                    ("roll", {"round": source.randrange(2)}),
                    ("take", {"round": 1, "seat": seat, "slot": other}),
                ]
            )
            try:
                if kind in ("leave", "pick", "resign", "roll", "take"):
                    lesson.act(device, kind, **fields)
                else:
                    lesson.teach(kind, **fields)
            except NolipanError:
                continue
            lesson.wait(10)
            room = lesson.room
            assert len(room.register.joined) == len(room.register.on_device)
            assert all(pupil.merged_into is None for pupil in room.register.joined)
            tables = getattr(room.activity, "tables", {}).values()
            seated = [seat.visitor for table in tables for seat in table.seats if seat.visitor]
            assert len(seated) == len(set(seated))
            for visitor in CONSOLE, *devices:
                room.view(visitor, lesson.presence, lesson.now)
        lesson.view(CONSOLE)
