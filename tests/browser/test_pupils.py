"""A pupil who strays or slips finds the way back."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.browser.playing import press
from tests.browser.teaching import begin, command, crowd, join, open_lesson


@pytest.mark.parametrize(
    ("way", "ready", "said"),
    [
        ("class", "#me", "same roll"),
        ("tables", "#roll", "first served"),
        ("tournament", "#resign", "a draw half"),
    ],
)
def test_the_rules_open_over_the_game_and_make_way_for_the_teacher(device, visit, way, ready, said):
    console = device("desktop")
    lesson = open_lesson(console)
    pupil = join(device(), lesson, "Ann")
    crowd(visit, lesson, ["Bo"])
    begin(console, way)
    expect(pupil.locator(ready)).to_be_visible()
    press(pupil, "[data-opens=rules]")
    expect(pupil.locator("#rules")).to_contain_text(said)
    inspect(pupil, f"rules-{way}")
    press(pupil, "#rules button")
    expect(pupil.locator("#rules")).to_be_hidden()
    press(pupil, "[data-opens=rules]")
    command(console, "hold")
    expect(pupil.locator("#rules")).to_be_hidden()
    assert pupil.url == lesson


def test_home_leads_back_to_a_lesson_until_it_ends(device):
    console = device("desktop")
    pupil = join(device(), open_lesson(console), "Ann")
    pupil.goto("/")
    inspect(pupil, "home-in-lesson", scrolls=True)
    press(pupil, ".resume")
    expect(pupil.locator("#my-name")).to_have_text("Ann")
    console.click("[data-opens=end-lesson]")
    console.click("#really-end-lesson")
    expect(pupil.locator("#what-next")).to_have_text("This lesson has ended.")
    pupil.goto("/")
    expect(pupil.locator(".resume")).to_have_count(0)
