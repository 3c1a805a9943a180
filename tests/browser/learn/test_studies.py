"""Writing, saving, sharing and opening studies on the analysis board."""

import pytest
from playwright.sync_api import expect

from nolipan.tusks import Record
from tests.browser.editions import both_editions_outside_ci
from tests.browser.inspection import for_screenshots, inspect
from tests.browser.language_switch import language_links
from tests.browser.playing import follow, press
from tests.tusks.test_annotations import STUDY

AWKWARD = '<b>가운데</b> {먼저} "it" :)\nsecond line'
FIELD = "#commenting [name=comment]"


def play(page, move):
    press(page, f"#options [data-move={move}]")
    expect(page.locator("#variation [aria-current]")).to_contain_text(move)


def comment(page, text):
    press(page, "#comment")
    page.fill(FIELD, text)
    press(page, "#commented")


def wait_until_saved(page):
    expect(page.locator("#open-study")).to_have_attribute("data-state", "saved")


def download(page, opener="#open-study"):
    press(page, opener)
    with page.expect_download() as started:
        press(page, "#download-study")
    return started.value.suggested_filename, started.value.path().read_text(encoding="utf-8")


@both_editions_outside_ci
def test_a_study_is_written_saved_shared_and_deleted(device):
    page = device()
    page.goto("/tusks/analysis?board=calf")
    play(page, "a1-a2")
    press(page, "#comment")
    press(page, "#ratings [value='!']")
    page.fill(FIELD, AWKWARD)
    page.reload()  # in the middle of typing
    expect(page.locator("#comment")).to_have_text(AWKWARD)
    press(page, "#back")
    play(page, "e1-e2")
    press(page, "#open-study")
    page.fill("#study-title", "첫 연구")
    wait_until_saved(page)
    press(page, "#study > form:last-child button")
    name, text = download(page)
    record = Record.parse(text)
    assert (name, list(record.annotations)) == ("첫 연구.tusks", ["a1-a2", "e1-e2"])
    assert (record.annotations["a1-a2"].comment, record.annotations["a1-a2"].glyphs) == (AWKWARD, ("!",))
    link = page.input_value("#study-link")

    follow(page, "#study a")
    expect(page.locator(".game-list li strong")).to_have_text(["첫 연구"])
    follow(page, ".game-list a")
    expect(page.locator("#variation button")).to_have_text(["1a1-a2!", "1e1-e2"])
    page.goto("/tusks/studies")
    press(page, ".game-list .tool")
    follow(page, ".game-list .danger")
    expect(page.locator(".none")).to_be_visible()

    page.goto("/tusks/analysis#" + link.rpartition("#")[2])
    expect(page.locator("#heading")).to_have_text("첫 연구")
    assert download(page) == (name, text)


@pytest.mark.slow
@both_editions_outside_ci
@pytest.mark.parametrize(
    ("size", "language"),
    [("phone", "ko"), *for_screenshots(("phone", "en"), ("desktop", "en"), ("desktop", "ko"))],
)
def test_a_record_opens_with_its_comments_and_variations(device, size, language):
    page = device(size, language)
    page.goto("/tusks/studies")
    inspect(page, "studies-none", scrolls=True)
    page.goto("/tusks/open")
    page.set_input_files(
        "[type=file]", {"name": "a.tusks", "mimeType": "text/plain", "buffer": STUDY.encode()}
    )
    follow(page, ".setup .primary")
    inspect(page, "study-offer", scrolls=True)
    follow(page, ".setup .primary")
    expect(page.locator("#comment")).to_have_text("누가 이길까요?")
    page.reload()
    press(page, "#forward")
    expect(page.locator("#comment")).to_contain_text("(1.a1-g1 is illegal)")
    inspect(page, "study")
    press(page, "#comment")
    inspect(page, "study-comment")
    press(page, "#commented")
    press(page, "#open-text")
    inspect(page, "study-position")
    assert download(page, "#text [data-opens=study]")[1] == STUDY
    inspect(page, "study-unsaved")
    press(page, "#save-study")
    wait_until_saved(page)
    inspect(page, "study-saved")
    press(page, "#study > form:last-child button")

    press(page, "#variation .other")
    expect(page.locator("#comment")).to_have_text("Or")
    expect(page.locator("#variation .fork")).to_have_attribute("aria-current", "true")
    inspect(page, "study-side-line")
    press(page, "#comment")
    inspect(page, "study-variation")
    press(page, "#promote")
    expect(page.locator("#variation .fork")).to_have_count(0)
    press(page, "#variation .other")
    expect(page.locator("#variation [aria-current]")).to_contain_text("d3-d4")
    press(page, "#comment")
    press(page, "[data-opens=removing]")
    press(page, "#remove")
    expect(page.locator("#variation button")).to_have_text(
        ["1a1-a2", "1g2-g1", "2b1-b2", "2c3-c2??", "3d3-d4 ±"]
    )
    follow(page, language_links(page))
    assert [str(move) for move in Record.parse(download(page)[1]).moves] == ["a1-a2", "b1-b2", "d3-d4"]
    follow(page, "#study a")
    inspect(page, "studies", scrolls=True)


@pytest.mark.slow
def test_nothing_typed_is_lost_to_a_dead_link_a_profile_switch_or_a_second_tab(device):
    page = device()
    page.goto("/tusks/analysis?board=calf")
    expect(page.locator("#options li").first).to_be_visible()
    page.route("**/tusks/studies", lambda route: route.abort())
    comment(page, "typed offline")
    page.goto("/profiles")
    page.unroute("**/tusks/studies")
    page.fill("#add input", "Brother")
    follow(page, "#add button")
    page.wait_for_function("!Object.keys(localStorage).some((name) => name.startsWith('unsent'))")
    page.go_back()
    page.go_back()
    expect(page.locator("#comment")).to_have_text("typed offline")
    expect(page.locator("#profile")).to_contain_text("Guest")
    wait_until_saved(page)

    other = page.context.new_page()
    other.goto(page.url)
    comment(other, "second tab")
    wait_until_saved(other)
    comment(page, "first tab")
    expect(page.locator("#notice")).to_contain_text("saved as a copy")
    wait_until_saved(page)
    page.goto("/tusks/studies")
    expect(page.locator(".none")).to_be_visible()
    page.goto("/profiles")
    follow(page, ".chooser:has-text('Guest')")
    page.goto("/tusks/studies")
    expect(page.locator(".game-list li strong")).to_have_text(["Copy: first tab", "second tab"])

    page.goto("/tusks/analysis#study=1eNqL9")
    expect(page.locator("#unopened")).to_contain_text("cut short")
