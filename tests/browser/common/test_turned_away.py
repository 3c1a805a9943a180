"""Pages that the server refuses for a while."""

import json
import sqlite3
import sys
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.faults import (
    race_console,
    seconds_added,
    share_cookies,
    tap_move,
    tusks_on_one_screen,
    wait_until,
)
from tests.browser.inspection import for_screenshots, inspect
from tests.browser.playing import move
from tests.browser.teaching import command
from tests.support.server import PATIENCE, Server

_SMALL = """
from nolipan.runtime import limits
limits.MAX_ROOMS = limits.MAX_PAGES = limits.MAX_PAGES_OF_A_VISITOR = 2
from nolipan.cli import main
main()
"""
TRYING = {"en": "keeps trying", "ko": "다시 시도하고"}
SCREENS = [("phone", "en"), *for_screenshots(("phone", "ko"), ("desktop", "en"), ("desktop", "ko"))]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("small"), program=(sys.executable, "-c", _SMALL)) as server:
        yield server


def test_a_full_disk_is_named_and_the_move_can_be_made_again(device, visit, small):
    page = device(server=small)
    tusks_on_one_screen(visit(small), page)
    with closing(sqlite3.connect(small.data / "nolipan.sqlite3", isolation_level=None)) as database:
        database.execute(
            "CREATE TRIGGER no_room BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
        )
        tap_move(page, "d3-d4")
        expect(page.locator("#notice")).to_contain_text("disk is full")
        database.execute("DROP TRIGGER no_room")
    expect(page.locator(".point .token")).to_have_count(30)
    move(page, "d3-d4")


@pytest.mark.parametrize(("size", "language"), SCREENS)
def test_a_page_without_a_place_says_why_and_keeps_trying(device, visit, small, size, language):
    host, stranger = visit(small, language), visit(small, language)
    game, *others = (host.open("/tusks/new", opponent="screen") for _ in range(3))
    page = device(size, language, small)
    page.clock.install()
    for code, visitor, crowd in (
        ("server-full", host, others),
        ("too-many-pages", host, [game, game]),
        ("room-full", stranger, [game, game]),
    ):
        sockets = [enter_when_free(host, path) for path in crowd]
        refusal = visitor.enter(game).receive()
        assert (refusal["type"], refusal["code"]) == ("closed", code)
        share_cookies(visitor, page).goto(game)
        expect(page.locator("#offline")).to_contain_text(refusal["message"])
        expect(page.locator("#offline")).to_contain_text(TRYING[language])
        if code == "server-full":
            inspect(page, code)
        for socket in sockets:
            socket.close()
        page.clock.run_for(5000)
        expect(page.locator(".point .token")).to_have_count(30)
        expect(page.locator("#offline")).to_be_hidden()
        page.goto("about:blank")


def enter_when_free(visitor, path):
    """The server may not yet have seen the last page go."""
    deadline = time.monotonic() + PATIENCE
    while (socket := visitor.enter(path)).receive()["type"] != "view":
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return socket


def test_an_action_that_was_refused_and_yet_stored_counts_once_when_it_is_tapped_again(device, visit):
    page, codes, confirmed = device("desktop"), [], []

    def answer(to_page, text):
        message = json.loads(text)
        if message["type"] == "done" and codes:
            message |= {"type": "refused", "code": codes[0], "message": f"Refused: {codes.pop()}"}
        elif message["type"] == "done":
            confirmed.append(message["id"])
        to_page.send(json.dumps(message))

    page.route_web_socket(
        "**/socket", lambda socket: socket.connect_to_server().on_message(lambda text: answer(socket, text))
    )
    console = race_console(visit(), page)
    for code, added in ("storage-failed", 15), ("too-fast", 30):
        codes.append(code)
        command(page, "extend")
        expect(page.locator("#notice")).to_have_text(f"Refused: {code}")
        command(page, "extend")
        wait_until(page, lambda: confirmed)
        confirmed.clear()
        assert seconds_added(console) == added
