"""A browser that keeps no cookies is told so, and leaves nothing behind."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import inspect
from tests.browser.playing import follow
from tests.support.proxy import Proxy

_WORD = {"en": "cookie", "ko": "쿠키"}


@pytest.fixture(params=["en", "ko"])
def language(request):
    return request.param


@pytest.fixture
def page(device, server, language):
    """The headless browser has no setting for it, so the server's cookies are lost on the way."""
    with Proxy(server, lambda sent: sent.replace(b"set-cookie:", b"x-not-kept:")) as proxy:
        page = device(language=language, server=proxy)
        page.context.new_cdp_session(page).send("Emulation.setDocumentCookieDisabled", {"disabled": True})
        yield page


def test_the_home_page_and_a_new_game_say_why(page, language):
    page.goto("/")
    expect(page.locator(".problem")).to_contain_text(_WORD[language])
    inspect(page, "no-cookies-home", scrolls=True)
    follow(page, ".box.tusks .level")
    expect(page.locator("main.lost")).to_contain_text(_WORD[language])
    assert page.locator(".problem").count() == 0


def test_the_door_of_a_lesson_says_why_and_lets_no_ghost_in(page, language, visit):
    teacher = visit()
    console = teacher.open("/teach", title="5-2")
    page.goto(console.removesuffix("/console"))
    expect(page.locator("main")).to_contain_text(_WORD[language])
    inspect(page, "no-cookies-door")
    assert page.locator("main input").count() == 0
    assert teacher.enter(console).until()["pupils"] == []


def test_a_browser_that_keeps_them_is_not_warned(device):
    page = device()
    page.goto("/")
    assert page.locator(".problem").count() == 0
    assert [one["name"] for one in page.context.cookies()] == ["nolipan-visitor"]
