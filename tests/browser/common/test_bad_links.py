"""Pages behind a link that goes dead or is cut."""

import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.faults import (
    race_console,
    seconds_added,
    share_cookies,
    stop_time,
    tap_move,
    tusks_on_one_screen,
    wait_until,
)
from tests.browser.inspection import for_screenshots, inspect
from tests.browser.playing import move, press
from tests.browser.teaching import command
from tests.support.proxy import DOWN, UP, Proxy

KEPT = {"en": "Your tap is kept", "ko": "방금 누른 것은"}
SCREENS = [("phone", "ko"), *for_screenshots(("phone", "en"), ("desktop", "en"), ("desktop", "ko"))]


@pytest.fixture
def proxy(server):
    with Proxy(server) as between:
        yield between


@pytest.mark.parametrize(("size", "language"), SCREENS)
def test_a_dead_link_is_noticed_within_ten_seconds_and_a_move_made_meanwhile_arrives(
    device, visit, proxy, size, language
):
    page = device(size, language, proxy)
    tusks_on_one_screen(visit(), page)
    stop_time(page)
    move(page, "d3-d4")  # and with that no pong is still on its way
    proxy.swallow()
    assert page.is_hidden("#offline")
    page.clock.run_for(10_000)
    assert page.is_visible("#offline")
    tap_move(page, "c3-c2")
    expect(page.locator("#offline")).to_contain_text(KEPT[language])
    page.clock.resume()
    inspect(page, "offline")

    proxy.mend()
    page.clock.run_for(8000)  # the try that hangs is given up
    expect(page.locator("#moves li")).to_have_text(["1d3-d4", "2c3-c2"])
    expect(page.locator("#offline")).to_be_hidden()


def test_a_link_that_only_brings_views_is_dead_too(device, visit, proxy):
    page, host = device(server=proxy), visit()
    game = tusks_on_one_screen(host, page)
    stop_time(page)
    move(page, "d3-d4")
    proxy.swallow(UP)
    page.clock.run_for(5000)
    host.enter(game).do("move", ply=1, move="c3-c2")
    expect(page.locator("#moves li")).to_have_count(2)
    page.clock.run_for(5000)
    assert page.is_visible("#offline")


def test_a_page_that_wakes_replaces_its_socket_at_once(device, visit, proxy):
    page, host = device(server=proxy), visit()
    other_page = host.enter(tusks_on_one_screen(host, page))
    stop_time(page)

    def sleep_through_a_move():
        proxy.swallow()
        proxy.mend()
        ply = page.locator("#moves li").count()
        view = other_page.until(lambda view: len(view["frames"]) == ply + 1)
        other_page.do("move", ply=ply, move=view["legalMoves"][0])
        return page.locator("#moves li").nth(ply)

    unlock = "document.dispatchEvent(new Event('visibilitychange'))"
    for waking in unlock, "dispatchEvent(new Event('online'))":
        missed = sleep_through_a_move()
        page.evaluate(waking)
        expect(missed).to_be_attached()

    # A laptop's lid gives no event: only the time of day jumps.
    missed = sleep_through_a_move()
    page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 600)
    page.clock.run_for(3000)
    expect(missed).to_be_attached()

    proxy.swallow()
    page.evaluate(unlock)
    page.clock.run_for(500)
    assert page.is_visible("#offline")


def test_a_link_cut_just_before_or_just_after_an_action_is_taken_leaves_it_applied_once(device, visit, proxy):
    """No rule refuses a second “+15 seconds”, so only its id keeps it from counting twice."""
    page = device("desktop", server=proxy)
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(text)))
    console = race_console(visit(), page)
    for lost, at_the_cut, in_the_end in (UP, 0, 15), (DOWN, 30, 30):
        proxy.swallow(lost)
        command(page, "extend")
        wait_until(page, lambda wanted=at_the_cut: seconds_added(console) == wanted)
        proxy.cut()
        expect(page.locator("#offline")).to_contain_text(KEPT["en"])
        heard.clear()
        proxy.mend()
        wait_until(page, lambda: any(json.loads(text)["type"] == "done" for text in heard))
        expect(page.locator("#offline")).to_be_hidden()
        assert seconds_added(console) == in_the_end


def test_a_pupil_is_not_led_to_the_browsers_error_page(device, visit):
    teacher, pupil, page = visit(), visit(), device()
    console = teacher.open("/teach", title="5-2")
    lesson = console.removesuffix("/console")
    pupil.enter(lesson).do("join", name="Ann")
    visit().enter(lesson).do("join", name="Bo")
    share_cookies(pupil, page).goto(lesson)
    expect(page.locator("#my-name")).to_have_text("Ann")
    page.route(f"**{lesson}", lambda request: request.abort())
    teacher.enter(console).do("start-tournament")
    expect(page.locator("#offline")).to_be_visible()
    page.unroute(f"**{lesson}")
    expect(page.locator(".point .token")).to_have_count(30)


def test_nor_is_a_player_on_the_way_to_a_rematch(device, visit):
    player, page = visit(), device()
    game = tusks_on_one_screen(player, page)
    player.enter(game).do("resign", seat=0)
    page.route("**/play/*", lambda request: request.abort())
    press(page, "#rematch")
    expect(page.locator("#offline")).to_be_visible()
    page.unroute("**/play/*")
    page.wait_for_url(lambda address: not address.endswith(game))
    expect(page.locator(".point.movable")).to_have_count(15)


def test_a_page_whose_scripts_never_came_offers_to_load_again(device, visit):
    page, host = device(), visit()
    page.route("**/connection.js", lambda request: request.abort())
    share_cookies(host, page).goto(host.open("/tusks/new", opponent="screen"))
    page.eval_on_selector("#stalled", "(link) => link.getAnimations()[0]?.finish()")
    page.unroute("**/connection.js")
    press(page, "#stalled")
    expect(page.locator(".point.movable")).to_have_count(15)
    expect(page.locator("#stalled")).to_have_count(0)


def test_analysis_and_questions_notice_a_dead_link_as_well(device, proxy):
    page = device(server=proxy)
    page.clock.install()
    # An engine that thinks in silence.
    sockets = []
    page.route_web_socket("**/socket?*", lambda socket: sockets.append(socket))
    page.goto("/tusks/analysis?" + urlencode({"moves": "d3-d4"}))
    expect(page.locator(".point.movable").first).to_be_visible()
    wait_until(page, lambda: sockets)
    stop_time(page)

    proxy.swallow()
    page.clock.run_for(20_000)
    expect(page.locator("#detail")).to_have_text("Reconnecting…")
    tap_move(page, "c3-c2")
    page.clock.run_for(10_000)
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
