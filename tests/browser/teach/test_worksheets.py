"""What is printed or shown answers the choices that are on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import follow, press

_RECORD_PRINTING = "window.print = () => { window.printed = document.querySelector('#sheets').innerText; }"


@pytest.mark.parametrize("way", ["button", "keys"])
def test_printing_takes_the_choices_just_made(device, way):
    page = device("desktop")
    page.add_init_script(_RECORD_PRINTING)
    page.clock.install()
    page.goto("/worksheets?seed=7")
    page.clock.pause_at(2e9)
    for operation in "*/":
        page.uncheck(f"[name=operations][value='{operation}']")
    page.fill("[name=pages]", "2")
    if way == "button":
        press(page, "#print")
    else:
        page.keyboard.press("Control+p")
    expect(page.locator(".a4")).to_have_count(4)
    printed = page.evaluate("window.printed")
    assert ("page 2" in printed, "×" in printed, "÷" in printed) == (True, False, False)
    page.reload()
    expect(page.locator("[name=operations][value='*']")).not_to_be_checked()


def test_the_browsers_own_menu_never_prints_the_old_choices(device):
    page = device("desktop")
    page.goto("/worksheets?seed=7")
    page.context.set_offline(True)
    page.uncheck("[name=operations][value='*']")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    page.emulate_media(media="print")
    expect(page.locator("#sheets")).to_be_hidden()
    expect(page.locator("#outdated")).to_be_visible()


def test_the_explorer_shows_no_ruling_on_a_sum_that_has_been_changed(device):
    page = device()
    page.goto("/pharaoh/explorer?die=2&die=5&proof=2*5&target=10")
    expect(page.locator(".ruling")).to_be_visible()
    page.fill("[name=proof]", "2+5")
    expect(page.locator("#answer")).to_be_hidden()
    follow(page, "form .primary")
    page.go_back()
    expect(page.locator("[name=proof]")).to_have_value("2*5")
    expect(page.locator(".ruling")).to_be_visible()
