"""Every page in the router, left open, reloaded and come Back to. A new route joins by itself."""

import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nolipan.homework_codes.link import Link
from tests.browser.conftest import SIZES
from tests.browser.editions import only_pocket_outside_ci
from tests.browser.faults import share_cookies
from tests.browser.inspection import save_screenshot, wait_for_sizes
from tests.browser.playing import follow
from tests.support.routes import POCKET_ROUTES, ROUTES
from tests.support.server import Server, Visitor
from tests.web.school import School

_LAYOUT_FAULTS = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8")
_FINISH_ANIMATIONS = """() => document.getAnimations()
  .filter(({ effect }) => effect.getComputedTiming().endTime < Infinity)
  .forEach((animation) => animation.finish())"""
_LONGEST_TIMER_MS = 65_000
_PATIENCE_SECONDS = 20
# What these routes need in order to answer.
_QUERIES = {"GET /tusks/review": "?moves=d3-d4+c3-c2"}
_NOT_PAGES = {
    "GET /play/{room_id}/record",
    "GET /profiles/{profile_id}/export",
    "GET /tusks/line",
    "GET /tusks/solved/line",
    "GET /tusks/solved/proof",
}
_POCKET_PAGES = [route for route in POCKET_ROUTES if route.startswith("GET") and route not in _NOT_PAGES]
_DESTINATIONS = """() => [...document.querySelectorAll("a[href], form[action]")]
  .map((way) => (way.getAttribute("href") ?? way.getAttribute("action")).replace(/[?#].*/, ""))
  .filter(Boolean)"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    """Its teacher also owns the server, and so may open everything."""
    with Server(tmp_path_factory.mktemp("pages")) as server:
        teacher, *pupils = visitors = [Visitor(server) for _ in range(3)]
        teacher.http.get(server.owner_path)
        yield School(teacher, pupils).furnish()
        for visitor in visitors:
            visitor.close()


def check_whole(page, name):
    """Waits out whatever passes by itself, such as reconnecting after the clock has been turned."""
    for size in "desktop", "phone":
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        wait_for_sizes(page)
        given_up = time.monotonic() + _PATIENCE_SECONDS
        while True:
            page.evaluate(_FINISH_ANIMATIONS)
            faults = page.evaluate(_LAYOUT_FAULTS) + page.locator(".offline:visible").all_inner_texts()
            if not faults or time.monotonic() > given_up:
                break
            page.wait_for_timeout(100)
        save_screenshot(page, name, scrolls=True)
        assert not faults, f"{name} on a {size}: " + "\n".join(faults)


def linger_reload_and_come_back(page, path, name):
    """The `device` fixture fails the test if a script throws."""
    page.clock.install()
    page.goto(path)
    page.clock.run_for(_LONGEST_TIMER_MS)
    check_whole(page, name)

    heading = page.title()
    page.reload()
    assert page.title() == heading

    # Every page depends on the language, so one that Back shows in the old language is stale.
    page.goto("/language/ko?back=/nowhere")
    page.evaluate("history.back()")
    expect(page.locator("main.lost")).to_have_count(0)
    page.wait_for_load_state()
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    page.clock.run_for(_LONGEST_TIMER_MS)
    check_whole(page, name)


@pytest.fixture
def open_as(device, caching_browser, school):
    def new(visitor):
        page = device(server=school.teacher.server, browser=caching_browser, reduced_motion="no-preference")
        return share_cookies(visitor, page)

    return new


@pytest.mark.parametrize("route", [route for route in ROUTES if route.startswith("GET")])
def test_each_route(school, open_as, route):
    for number, path in enumerate(school.paths(route)):
        answer = school.teacher.http.get(path + _QUERIES.get(route, ""), follow_redirects=True)
        assert answer.status_code == 200, "Give this route what it needs in tests/web/school.py"
        if answer.headers["content-type"].startswith("text/html"):
            name = "-".join(
                ["page", *filter(str.isalpha, route.split("/")[1:]), str(route.count("{")), str(number)]
            )
            linger_reload_and_come_back(open_as(school.teacher), answer.url.raw_path.decode(), name)


@pytest.mark.slow
def test_the_other_pages_that_a_route_can_give(school, open_as):
    pharaoh = school.teacher.open("/pharaoh/new", seat=["1"])
    invitation = school.teacher.open("/tusks/new", opponent="friend")
    for name, visitor, path in [
        ("page-pharaoh-game", school.teacher, pharaoh),
        ("page-invitation", school.pupils[0], invitation),
        ("page-pupil", school.pupils[0], school.lesson),
        ("page-new-board", school.pupils[0], "/workshop/boards/new"),
        ("page-new-tiles", school.pupils[0], "/workshop/tiles/new"),
    ]:
        linger_reload_and_come_back(open_as(visitor), path, name)


def pocket_path(page, route):
    """The route's path in the pocket edition. If that needs a game, it starts one."""
    known = {"code": "en", "day": "2026-01-01", "number": 1, "pyramid": "reed", "chamber": 1}
    known["link"] = Link("K7M3XA", 7, rolls=5, level=3)
    if "{room_id}" in route:
        page.goto("/")
        follow(page, ".box.tusks .level")
        known["room_id"] = page.url.rpartition("/")[2]
    return route.split()[1].format(**known) + _QUERIES.get(route, "")


@only_pocket_outside_ci
@pytest.mark.parametrize("route", _POCKET_PAGES)
def test_each_route_of_the_pocket_edition(device, route):
    page = device(reduced_motion="no-preference")
    name = "-".join(["pocket-page", *re.findall(r"\w+", route)[1:]])
    linger_reload_and_come_back(page, pocket_path(page, route), name)


@only_pocket_outside_ci
def test_every_page_opens_in_the_pocket_edition_and_none_needs_a_server(device):
    page = device()
    paths = [re.sub(r"{\w+}", "[^/]+", route.split()[1]) for route in POCKET_ROUTES]
    exists = re.compile("|".join([*paths, "/licences"])).fullmatch
    for route in _POCKET_PAGES:
        page.goto(pocket_path(page, route))
        assert not page.locator("main.lost").count(), route
        assert "server" not in page.text_content("body").lower(), route
        assert [path for path in page.evaluate(_DESTINATIONS) if not exists(path)] == [], route
        check_whole(page, "pocket-page")
