"""A visitor tries a defence against a proof, and a review names the turning point of a flawless win."""

from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from nolipan.tusks import Position
from nolipan.tusks.known import defences, known, proof_file
from tests.browser.editions import both_editions_outside_ci
from tests.browser.inspection import for_screenshots, inspect
from tests.browser.playing import follow, press
from tests.tusks.test_turning import FLAWLESS

SCREENS = [("phone", "en"), *for_screenshots(("phone", "ko"), ("desktop", "en"), ("desktop", "ko"))]


@pytest.mark.parametrize(("size", "language"), SCREENS)
@both_editions_outside_ci
def test_any_defence_gets_the_proofs_answer(device, size, language):
    page, start = device(size, language), Position.start("calf")
    first = known(start).move
    defence = defences(start.play(first))[-1]
    answer = str(known(start.play(first).play(defence)).move)
    page.goto("/tusks/rules")
    follow(page, "a[href='/tusks/solved']")
    inspect(page, "solved", scrolls=True)
    follow(page, "a[href$='board=calf']")
    press(page, "#forward")
    press(page, f".point.movable[data-point={defence.origin}]")
    press(page, f".point.target[data-point={defence.target}]")
    expect(page.locator("#headline")).to_contain_text(answer)
    page.reload()
    expect(page.locator("#headline")).to_contain_text(answer)
    press(page, "[data-line]")
    expect(page.locator("#headline")).to_contain_text(str(defences(start.play(first))[0]))
    with page.expect_download() as saved:
        press(page, "#download")
    assert Path(saved.value.path()).read_bytes() == proof_file(start.board)


@pytest.mark.parametrize(("size", "language"), SCREENS)
@both_editions_outside_ci
def test_a_review_without_a_mistake_opens_on_the_turning_point(device, size, language):
    page = device(size, language)
    page.goto("/tusks/review?" + urlencode({"position": "calf", "moves": FLAWLESS, "player": "blue"}))
    expect(page.locator("#headline")).to_contain_text({"en": "Turning point", "ko": "승부처"}[language])
    expect(page.locator("#detail")).to_contain_text({"en": "never slipped", "ko": "처음부터"}[language])
    expect(page.locator("#graph text")).to_contain_text(
        {"en": "Blue's practical", "ko": "파랑의 실전"}[language]
    )
    expect(page.locator(".marks .better")).to_be_attached()
    expect(page.locator("#next-slip")).to_be_disabled()  # there is nowhere else to stop
    inspect(page, "review-turning")
    press(page, "#better")
    expect(page.locator("#detail")).to_contain_text("[")


def test_a_game_lost_on_time_did_not_turn_on_the_winners_move(device):
    page, line = device("phone", "en"), {"position": "calf", "moves": " ".join(FLAWLESS.split()[:4])}
    page.goto("/tusks/review?" + urlencode(line | {"ending": "resigned", "winner": "yellow"}))
    expect(page.locator("#headline")).to_contain_text("Turning point")
    page.goto("/tusks/review?" + urlencode(line | {"ending": "out-of-time", "winner": "blue"}))
    expect(page.locator("#detail")).to_contain_text("Yellow could still have won. No mistake was found.")
    expect(page.locator("#next-slip")).to_be_disabled()
