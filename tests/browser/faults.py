"""Sets the scene for a fault. The page's own time is turned by hand, so no test depends on speed."""

import time
from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.playing import press
from tests.support.server import PATIENCE


def share_cookies(visitor, page):
    """Makes the page that visitor's, so that a scene can be set over bare sockets."""
    cookies = [{"name": name, "value": value} for name, value in visitor.http.cookies.items()]
    page.context.add_cookies([{**cookie, "domain": "nolipan.test", "path": "/"} for cookie in cookies])
    return page


def tusks_on_one_screen(visitor, page):
    game = visitor.open("/tusks/new", opponent="screen")
    page.clock.install()
    share_cookies(visitor, page).goto(game)
    expect(page.locator(".point.movable")).to_have_count(15)
    return game


def race_console(teacher, page):
    """A round with a clock. Returns a bare socket to the console, which the page shows too."""
    path = teacher.open("/teach", title="5-2")
    console = teacher.enter(path)
    console.do("start-race", teams=["Red", "Green"], seconds=600)
    console.do("next", round="1.0")
    console.do("start-clock", round="1.1")
    share_cookies(teacher, page).goto(path)
    expect(page.locator("[data-command=extend]")).to_be_visible()
    return console


def seconds_added(console):
    """Once all that the server has taken so far is in the view."""
    locked = console.until()["locked"]
    console.do("unlock" if locked else "lock")
    return console.until(lambda view: view["locked"] != locked)["activity"]["clock"]["seconds"] - 600


def stop_time(page):
    """A jump would look like a dead link, so it stops as near to now as this machine can manage."""
    for lead in (0.2, 0.5, 1, 2, 4):
        with suppress(Error):  # that moment has passed
            return page.clock.pause_at(page.evaluate("Date.now()") / 1000 + lead)
    raise AssertionError("The page's time did not stop")


def tap_move(page, text):
    """Without waiting for the server."""
    origin, target = text.split("-")
    press(page, f".point.movable[data-point={origin}]")
    press(page, f".point.target[data-point={target}]")


def wait_until(page, holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)
