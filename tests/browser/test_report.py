import pytest
from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.browser.teaching import crowd, teacher_at


@pytest.mark.parametrize(("size", "language"), [("phone", "en"), ("desktop", "ko")])
def test_games_are_labelled_teams_stand_apart_and_results_are_in_sight(device, visit, size, language):
    page = device(size, language)
    lesson, console = teacher_at(page, visit())
    ann, _ = crowd(visit, lesson, ["Annabelle Richardson", "Bo"])
    for game, teams in enumerate([None, ["Lions", "Owls"], None], 1):
        console.do("start-race", teams=teams)
        console.do("next", round=f"{game}.0")
        claim = {"round": f"{game}.1", "slot": 0, "text": "(99+1)*100"}
        if teams:
            console.do("claim", team=0, **claim)
        else:
            ann.do("answer", **claim)
        console.do("end-activity")
    page.goto(page.get_attribute("#lesson-over a", "href"))
    inspect(page, "report-games", scrolls=True)
    pupils, teams = page.locator("#of-pupils"), page.locator("#of-teams")
    expect(pupils.locator("dd").first).to_have_text("2")
    expect(teams.locator("dd").first).to_have_text("1")
    assert [label.strip("Game ")[0] for label in pupils.locator("figcaption small").all_inner_texts()] == [
        *"1133"
    ]
    assert "Lions" not in pupils.inner_text() + page.inner_text("[name=pupil]")
    assert "0 / 0" not in page.inner_text("main")
    edges = page.eval_on_selector_all(
        ".result", "(all) => all.map((one) => one.getBoundingClientRect().right)"
    )
    assert len(edges) == 3
    assert max(edges) <= page.viewport_size["width"]
