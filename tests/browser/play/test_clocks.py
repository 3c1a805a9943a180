"""Tusks games between friends with a clock, and saving a game in its middle."""

import re

import pytest
from playwright.sync_api import expect

from nolipan.tusks import Record
from tests.browser.editions import both_editions_outside_ci
from tests.browser.inspection import inspect
from tests.browser.play.test_tusks import open_record
from tests.browser.playing import choose, move, press, sit, start


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text("utf-8")


@both_editions_outside_ci
def test_a_timed_game_is_saved_goes_on_and_is_lost_on_time(device):
    page = device()
    page.goto("/tusks/new")
    choose(page, opponent="screen", minutes=3)
    start(page)
    move(page, "d3-d4")
    expect(page.locator("#detail")).to_contain_text("The clocks start once")
    inspect(page, "tusks-timed")
    text = saved(page, "#save")
    assert Record.parse(text) == Record.parse("d3-d4")

    open_record(page, text.replace('[BlueClock "180"]', '[BlueClock "1"]'))
    expect(page.locator(".clock")).to_have_text(["3:00", "0:01"])
    move(page, "c3-c2")
    move(page, "a1-a2")
    expect(page.locator("#detail")).to_have_text("Blue ran out of time.")
    record = Record.parse(saved(page, "#record"))
    assert (record.out_of_time, dict(record.tags)["BlueClock"]) == ("blue", "0")
    press(page, "#rematch")
    expect(page.locator(".clock")).to_have_text(["3:00", "3:00"])


@pytest.mark.slow
def test_friends_clocks_outlast_a_reload_and_a_killed_server(device, own_server):
    host, friend = device(server=own_server), device(language="ko", server=own_server)
    host.goto("/tusks/new")
    choose(host, minutes=5)
    start(host)
    friend.goto(host.url)
    expect(friend.locator(".terms")).to_contain_text("5분")
    inspect(friend, "tusks-terms")
    sit(friend, host.url, "바다")
    move(host, "d3-d4")
    expect(friend.locator("#moves li")).to_have_count(1)
    move(friend, "c3-c2")
    yellow, under_way = host.locator("[data-player=yellow] .clock"), re.compile(r"4:[3-5]\d")
    expect(yellow).to_have_text(under_way)
    host.reload()
    expect(yellow).to_have_text(under_way)
    move(host, "a1-a2")
    spent, address = yellow.text_content(), host.url

    own_server.kill()
    friend.goto("about:blank")
    own_server.start()
    expect(host.locator("#detail")).to_have_text("The clocks are stopped until both players are here.")
    expect(host.locator(".clock")).to_have_text([spent, "5:00"])
    friend.goto(address)
    expect(host.locator("[data-player=blue] .clock")).to_have_text(under_way)
    friend.goto("about:blank")
    expect(host.locator("#detail")).to_have_text("They are away, and their clock is running.")
