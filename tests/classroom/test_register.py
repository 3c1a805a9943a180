import pytest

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
