"""A full class must be able to read the projector from the back of the room."""

import pytest
from playwright.sync_api import expect

from nolipan import pharaoh
from tests.browser.inspection import inspect
from tests.browser.teaching import crowd, open_projector, teacher_at

_KOREAN = "서준 지우 하윤 민재 도윤 서연 시우 하은 예준 수아"
_ENGLISH = "Ann Bo Mina Oliver Sophia Mohammed Charlotte Tom Isabella Noah"
SIXTY = {
    "ko": [family + given for family in ("김", "이", "박", "최", "정", "남궁") for given in _KOREAN.split()],
    "en": [
        f"{given} {family}"
        for family in ("Lee", "Park", "Smith", "Garcia", "Okafor", "Richardson")
        for given in _ENGLISH.split()
    ],
}
_CUT_OFF = """(selector) => [...document.querySelectorAll(selector)]
  .filter((box) => box.scrollWidth > box.clientWidth + 1
    || (box.localName !== "bdi" && box.scrollHeight > box.clientHeight + 1))
  .map((box) => box.innerText)"""


def assert_all_in_sight(projector, name):
    inspect(projector, name)
    assert projector.evaluate(_CUT_OFF, "#play :is(bdi, .card, .ranking, .board-notes, .hall)") == []


@pytest.mark.parametrize(("language", "size"), [("en", (1920, 1080)), ("ko", (1280, 720))])
def test_a_tournament_of_sixty(device, visit, language, size):
    page = device("desktop", language)
    lesson, console = teacher_at(page, visit())
    projector = open_projector(page, *size)
    page.close()
    crowd(visit, lesson, SIXTY[language])
    console.do("choose-ranking", ranking="everyone")
    console.do("start-tournament", minutes=10)
    expect(projector.locator("#boards bdi")).to_have_count(60)
    assert_all_in_sight(projector, "projector-sixty")
    console.do("end-activity")
    expect(projector.locator("#well-played")).to_be_visible()
    assert_all_in_sight(projector, "projector-sixty-end")


def test_it_shows_the_signs_large_sums_and_waiting_requests(device, visit):
    page = device("desktop")
    lesson, console = teacher_at(page, visit())
    projector = open_projector(page)
    expect(projector.locator(".greeting .origin")).to_have_text(lesson.split("/")[2] + "/join")
    (ann,) = crowd(visit, lesson, ["Ann"])
    console.do("start-race", operations="+-")
    console.do("next", round="1.0")
    expect(projector.locator("#signs")).to_have_text("Use only + −")
    race = ann.until(lambda view: view["round"] == "1.1")["race"]
    found = pharaoh.solutions(race["dice"], operations="+-")
    slot = next(slot for slot, tile in enumerate(race["tiles"]) if tile in found)
    ann.do("answer", round="1.1", slot=slot, text=found[race["tiles"][slot]][0])
    visit().enter("/lesson/" + lesson.rpartition("/")[2]).do("pick", pupil=0)
    expect(projector.locator("#waiting")).to_have_text("1 seat request: see the console")
    assert_all_in_sight(projector, "projector-sums")
    assert projector.eval_on_selector(".proofs", "(sums) => parseFloat(getComputedStyle(sums).fontSize)") > 55
    console.do("answer-move", request=1, allow=False)
    expect(projector.locator("#waiting")).to_be_hidden()
