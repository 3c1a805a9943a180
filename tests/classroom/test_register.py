import pytest

from nolipan.classroom.roster import read_roster
from tests.classroom.bench import CONSOLE, LISTED, PROJECTOR, Classroom
from tests.support.refusals import refused


def test_pupils_pick_or_type_their_names_and_namesakes_are_told_apart():
    lesson = Classroom(0, LISTED)
    lesson.act(picker := lesson.device(), "pick", pupil=2)
    typist, guest = lesson.join(" 김 하늘"), lesson.join("Mina")
    with refused("name-taken"):
        lesson.join("mina")
    twin = lesson.join("Mina", namesake=True)
    names = [lesson.view(device)["me"]["name"] for device in (picker, typist, guest, twin)]
    assert names == ["이도윤 (3)", "김하늘", "Mina (A)", "Mina (B)"]


def test_a_seat_moves_with_one_tap_and_keeps_its_score():
    lesson = Classroom(2)
    lesson.teach("start-race")
    lesson.teach("next")
    lesson.answer(lesson.pupils[0], *lesson.right())
    lesson.teach("skip")
    lesson.teach("lock")
    score = lesson.view(lesson.pupils[0])["me"]["score"]
    lesson.act(new_phone := lesson.device(), "pick", pupil=0)
    assert lesson.view(new_phone)["me"] is None
    (request,) = lesson.view(CONSOLE)["requests"]
    lesson.teach("answer-move", request=request["number"], allow=True)
    assert lesson.view(new_phone)["me"]["score"] == score > 0
    assert lesson.view(lesson.pupils[0])["me"] is None


def test_a_locked_class_lets_nobody_new_in_and_hides_its_list():
    lesson = Classroom(0, LISTED)
    lesson.teach("lock")
    with refused("locked"):
        lesson.join("Mina")
    assert lesson.view(lesson.device())["door"]["names"] == []
    lesson.teach("unlock")
    lesson.join("Mina")


def test_a_removed_pupil_can_join_again_as_themselves():
    lesson = Classroom(2)
    lesson.teach("rename", pupil=1, name="Bo")
    lesson.teach("remove", pupil=1)
    assert [pupil["label"] for pupil in lesson.view(PROJECTOR)["pupils"]] == ["Pupil 0"]
    lesson.act(lesson.pupils[1], "join", name="Bo")
    assert len(lesson.room.register.pupils) == 2


@pytest.mark.parametrize("listed", [(), LISTED])
def test_a_removed_pupil_returns_to_a_locked_class_by_the_teachers_leave(listed):
    lesson = Classroom(0, listed)
    sky = lesson.join("김하늘")
    lesson.teach("remove", pupil=0)
    lesson.teach("lock")
    assert [name["id"] for name in lesson.view(lesson.device())["door"]["names"]] == [0] * bool(listed)
    for allow in False, True:
        lesson.act(sky, "pick", pupil=lesson.view(sky)["door"]["names"][0]["id"])
        assert lesson.view(sky)["door"]["declined"] is None
        (request,) = lesson.view(CONSOLE)["requests"]
        lesson.teach("answer-move", request=request["number"], allow=allow)
        assert allow or lesson.view(sky)["door"]["declined"] == "김하늘"
    assert lesson.view(sky)["me"]["name"] == "김하늘"


def test_a_wrong_name_can_be_given_back_until_it_has_played():
    lesson = Classroom(0, LISTED)
    lesson.act(phone := lesson.device(), "pick", pupil=1)
    lesson.teach("start-race")
    lesson.teach("practise")
    lesson.answer(phone, *lesson.right())
    lesson.teach("next")
    lesson.act(phone, "leave")
    lesson.act(phone, "pick", pupil=2)
    assert lesson.view(phone)["mayLeaveAs"] == "이도윤 (3)"
    lesson.answer(phone, *lesson.right())
    assert lesson.view(phone)["mayLeaveAs"] is None
    with refused("has-played"):
        lesson.act(phone, "leave")


@pytest.mark.parametrize(
    "name", ["\u3164", "\u200b", "\u115f\u1160", "\uffa0 \u2800", "\u200d\ufe0f", "\u0301", "\U000e0041\xad"]
)
def test_an_invisible_name_is_no_name(name):
    with refused("no-name"):
        Classroom(0).join(name)
    with refused("bad-name"):
        read_roster("No.,Name\n1,Ann\n2,\u3164" + name)


def test_invisible_characters_make_no_second_name_and_emoji_keep_theirs():
    lesson = Classroom(0)
    assert lesson.view(lesson.join("\u3164Mi\u200bna\u202e"))["me"]["name"] == "Mina"
    with refused("name-taken"):
        lesson.join("Mi\u200dna")
    astronaut = "\U0001f469\u200d\U0001f680"
    assert lesson.view(lesson.join(astronaut))["me"]["name"] == astronaut


def test_sixty_fit():
    lesson = Classroom(60)
    with refused("class-full"):
        lesson.join("One more")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("start-race", {}),
        ("hold", {}),
        ("remove", {"pupil": 1}),
        ("answer-move", {"request": 1, "allow": True}),
    ],
)
def test_a_pupil_cannot_use_the_console(kind, fields):
    lesson = Classroom()
    with refused("not-teacher"):
        lesson.act(lesson.pupils[0], kind, **fields)


def test_nothing_happens_after_the_lesson_has_ended():
    lesson = Classroom()
    lesson.teach("end-lesson")
    with refused("lesson-over"):
        lesson.join("Late")
