"""Each way to learn, gone through as a new player would, with every screen inspected on the way."""

import re
from datetime import date
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from nolipan import pharaoh
from nolipan.learning import daily, find_all
from nolipan.learning.tutorials import TUSKS_STEPS
from nolipan.tusks import Position, puzzles
from tests.browser import playing
from tests.browser.editions import both_editions, both_editions_outside_ci
from tests.browser.inspection import for_screenshots, inspect
from tests.browser.playing import key_in, press
from tests.tusks.reference import value_after

ENDING = "calf YB/BYB/YB2.Y2/Y.Y/YB y"
on_a_phone_in_both_languages = pytest.mark.parametrize(
    "page", ["phone en light", "phone ko dark"], indirect=True
)


@pytest.fixture(params=["phone ko dark", *for_screenshots("desktop en light")])
def page(request, device):
    size, language, scheme = request.param.split()
    return device(size, language, color_scheme=scheme)


def move(page, text):
    origin, target = str(text).split("-")
    press(page, f".point.movable[data-point={origin}]")
    press(page, f".point.target[data-point={target}]")


def follow_hint(page):
    press(page, "#hint")
    expect(page.locator(".marks circle")).to_be_attached()
    press(page, "#hint")
    expect(page.locator(".marks path")).to_be_attached()
    return "-".join(re.findall(r"[a-g]\d", page.inner_text("#detail")))


def prove(page, slot, text):
    if slot is not None:
        press(page, f".tile.open[data-slot='{slot}']")
    page.fill("#proof", text)
    with page.expect_response("**/proof"):
        press(page, "#prove")


@on_a_phone_in_both_languages
@both_editions_outside_ci
def test_the_tusks_tutorial_leads_to_a_small_game_with_hints(page):
    page.goto("/")
    press(page, "a[href='/tusks/tutorial']")
    for number, step in enumerate(TUSKS_STEPS, 1):
        moves = sorted(step.position.legal_moves(), key=lambda one, at=step: at.is_right(at.position, one))
        expect(page.locator("#steps [aria-current]")).to_have_text(str(number))
        expect(page.locator("#next")).to_be_disabled()
        if not step.is_right(step.position, moves[0]):
            move(page, moves[0])
            expect(page.locator(".marks .better")).to_be_attached()
        if number in (1, 7):
            inspect(page, f"tutorial-{number}")
        move(page, moves[-1])
        if number == 6:
            inspect(page, "tutorial-6")
        press(page, "#next" if number < len(TUSKS_STEPS) else "#play")
    page.wait_for_url("**/play/*")
    hint = follow_hint(page)
    inspect(page, "hint")
    assert value_after(Position.start("calf"), hint) == max(
        value_after(Position.start("calf"), other) for other in Position.start("calf").legal_moves()
    )
    page.goto("/learn")
    expect(page.locator("a[href='/tusks/tutorial'] .done")).to_be_visible()


@on_a_phone_in_both_languages
@both_editions_outside_ci
def test_the_pharaoh_tutorial_leads_to_a_game(page):
    page.goto("/")
    press(page, "a[href='/pharaoh/tutorial']")
    press(page, "#next")
    inspect(page, "guided-take")
    prove(page, 7, "2+5")
    expect(page.locator("#coach.wrong")).to_contain_text("7")
    prove(page, None, "2×5")
    press(page, "#next")
    press(page, ".tile.pointed")
    key_in(page, "(5-2)×11")
    inspect(page, "guided-prove")
    press(page, "#prove")
    expect(page.locator("#headline")).to_contain_text("5")
    inspect(page, "guided-done")
    press(page, "#play button")
    page.wait_for_url("**/play/*")


@both_editions_outside_ci
def test_the_analysis_board_branches_and_tells_proofs_from_estimates(page):
    page.goto("/tusks/analysis")
    expect(page.locator("#options .result")).to_have_count(len(Position.start().legal_moves()))
    move(page, "d3-d4")
    move(page, "a2-a1")
    expect(page.locator("#variation button")).to_have_count(2)
    press(page, "#back")
    press(page, "#options [data-move=b1-b2]")
    expect(page.locator("#variation .other")).to_contain_text("a2-a1")
    expect(page.locator(".result.estimate").first).to_be_visible()
    inspect(page, "analysis")
    page.reload()
    expect(page.locator("#variation [aria-current]")).to_contain_text("b1-b2")

    press(page, "#open-text")
    page.fill("#paste textarea", "calf YB/BYB y")
    press(page, "#paste button")
    expect(page.locator("#unreadable")).to_contain_text("5")
    inspect(page, "analysis-text")
    page.fill("#paste textarea", ENDING)
    press(page, "#paste button")
    position = Position.parse(ENDING)
    wins = sum(value_after(position, one) == 1 for one in position.legal_moves())
    expect(page.locator(".result.proved")).to_have_count(len(position.legal_moves()))
    expect(page.locator(".result.win")).to_have_count(wins)
    inspect(page, "analysis-proved")

    press(page, "#edit")
    press(page, "#clear")
    for point in "c1", "c1", "c1":
        press(page, f"[data-point={point}]")
    playing.choose(page, piece="B")
    press(page, "[data-point=c4]")
    inspect(page, "analysis-edit")
    press(page, "#editing .primary")
    expect(page.locator("#options li")).to_have_count(1)
    press(page, "#open-text")
    assert page.input_value("#link").endswith(urlencode({"position": "calf ../.../Y3..B/.../.. y"}))


@both_editions_outside_ci
def test_a_finished_game_is_reviewed_and_tried_again(page):
    position = Position.parse(ENDING)
    blunder = next(one for one in position.legal_moves() if value_after(position, one) < 0)
    page.goto("/tusks/open")
    page.fill("textarea", f'[Start "{ENDING}"] [Resigned "yellow"] {blunder}')
    press(page, "form .primary")
    expect(page.locator("#after")).to_be_visible()
    inspect(page, "to-review")
    press(page, "#review")
    expect(page.locator("#headline")).to_have_attribute("data-verdict", "mistake")
    expect(page.locator("#graph .mistake")).to_have_count(1)
    expect(page.locator("#detail .move-name").last).to_have_css("white-space", "nowrap")
    inspect(page, "review")
    press(page, "#punishment")
    expect(page.locator("#detail")).to_contain_text(f"[{blunder}]")
    press(page, "#forward")
    assert value_after(position.play(blunder), re.search(r"\[(.*?)]", page.inner_text("#detail"))[1]) == 1
    press(page, "#better")
    assert value_after(position, re.search(r"\[(.*?)]", page.inner_text("#detail"))[1]) == 1
    press(page, "#better")
    press(page, "#try-again")
    playing.move(page, str(blunder))


@both_editions
def test_a_puzzle_is_failed_and_then_solved_and_the_daily_one_shared(page):
    page.goto("/tusks/puzzles")
    inspect(page, "puzzles", scrolls=True)
    press(page, "a[href$='grade=1']")
    page.wait_for_url(re.compile(r"/puzzles/\d+"))
    assert puzzles.numbered(int(page.url.rpartition("/")[2])).grade == 1
    inspect(page, "puzzle")

    page.goto("/daily")
    press(page, "a[href$='/tusks']")
    puzzle = daily.puzzle_for(date.today())
    move(page, next(one for one in puzzle.position.legal_moves() if one != puzzle.move))
    expect(page.locator("#retry")).to_be_visible()
    inspect(page, "puzzle-wrong")
    press(page, "#retry")
    move(page, puzzle.move)
    while page.wait_for_selector("#share:visible, #hint:enabled").get_attribute("id") == "hint":
        move(page, follow_hint(page))
    inspect(page, "puzzle-solved")
    press(page, "#share")
    assert re.search(r" 🟥🟨*🏆 🔥1$", page.input_value("#shared"))
    assert page.input_value("#shared").endswith(page.inner_text("#score"))
    inspect(page, "share")
    page.goto("/daily")
    expect(page.locator(".streak")).to_have_text("1")
    inspect(page, "daily", scrolls=True)


def test_a_puzzle_says_that_a_slow_answer_is_on_its_way(page):
    page.goto("/tusks/puzzles/1")
    puzzle, held = puzzles.numbered(1), []
    page.route("**/move", lambda route: held.append(route), times=1)
    move(page, next(one for one in puzzle.position.legal_moves() if one != puzzle.move))
    expect(page.locator("#headline")).to_contain_text(re.compile("thinking|생각"))
    held[0].continue_()
    expect(page.locator("#retry")).to_be_visible()


@both_editions
def test_practice_gives_hints_in_steps_and_draws_progress(page):
    page.clock.install()
    page.goto("/pharaoh/practice?table=7&clock=true")
    expect(page.locator(".tile.open")).to_have_count(10)
    slot, way = next((slot, way) for slot, way in playing.open_tiles(page).items() if way)
    prove(page, slot, way + "=" + page.inner_text(f".tile[data-slot='{slot}']"))
    expect(page.locator("#coach.right")).to_have_text(re.compile("^[^=]+=[^=]+$"))
    inspect(page, "practice-right")
    press(page, "#next")
    press(page, "#hint:enabled")
    press(page, ".tile.pointed")
    for _ in range(3):
        press(page, "#hint")
    expect(page.locator("#coach")).to_contain_text("=")
    inspect(page, "practice-hint")
    prove(page, None, page.inner_text("#coach").partition(": ")[2])
    press(page, "#next")
    expect(page.locator(".tile.open")).to_have_count(10)
    page.clock.fast_forward(46_000)
    expect(page.locator(".tile.missed").first).to_be_visible()
    page.goto("/learn")
    lines = page.eval_on_selector_all(".chart polyline", "(all) => all.map((line) => line.points.length - 1)")
    assert sum(lines) == 3
    inspect(page, "progress", scrolls=True)


@both_editions_outside_ci
def test_finding_every_tile_survives_a_reload_and_every_way_counts_once(page):
    page.goto("/pharaoh/find?quarry=tiles&seed=1")
    (slot, way), *others = find_all.new_game("tiles", "1").wanted.values()
    prove(page, slot, way)
    page.reload()
    expect(page.locator(".stamp.right")).to_have_count(1)
    expect(page.locator("#finds .found")).to_have_count(1)
    inspect(page, "find-tiles")
    for slot, way in others:
        prove(page, slot, way)
    expect(page.locator("#coach.right")).to_be_visible()

    page.goto("/pharaoh/find?quarry=ways&seed=1")
    ways = [way for _, way in find_all.new_game("ways", "1").wanted.values()]
    prove(page, None, ways[0])
    expect(page.locator("#proof")).to_be_empty()
    prove(page, None, f"({ways[0]})")
    expect(page.locator("#typo")).not_to_be_empty()
    inspect(page, "find-ways")
    press(page, "#stop")
    press(page, "#really-stop")
    expect(page.locator("#sums li")).to_have_count(len(ways))
    expect(page.locator("#sums .found")).to_have_count(1)
    inspect(page, "find-ways-end")


@both_editions_outside_ci
def test_the_explorer_settles_a_dispute(page):
    page.goto("/pharaoh/explorer")
    for field, die in zip(page.locator("[name=die]").all(), ["2", "５", "11"], strict=False):
        field.fill(die)
    page.fill("[name=proof]", "5-2x11")
    press(page, "form .primary")
    expect(page.locator(".problem")).to_be_visible()
    page.fill("[name=target]", "33")
    press(page, "form .primary")
    expect(page.locator(".problem")).to_contain_text("−17")
    expect(page.locator(".made li")).to_have_count(len(pharaoh.solutions((2, 5, 11))))
    inspect(page, "explorer", scrolls=True)


@both_editions
def test_a_profile_is_exported_deleted_and_imported(page, tmp_path):
    page.goto("/profiles")
    page.fill("#add input", "하늘")
    press(page, "#add button")
    press(page, ".whose")
    press(page, "summary")
    inspect(page, "profiles", scrolls=True)
    with page.expect_download() as download:
        press(page, "a[download]")
    download.value.save_as(tmp_path / "mine")
    press(page, "[data-opens^=delete]")
    playing.follow(page, ".danger")
    expect(page.locator("main")).not_to_contain_text("하늘")
    page.set_input_files("#import input", tmp_path / "mine")
    expect(page.locator(".whose")).to_contain_text("하늘")


def test_a_friend_agrees_to_hints_when_sitting_down(device):
    host, guest = device(), device(language="ko")
    host.goto("/tusks/new")
    host.check("[name=hints]")
    playing.start(host)
    guest.goto(host.url)
    guest.check("#agree-to-hints")
    inspect(guest, "agree-to-hints")
    press(guest, "#sit button")
    expect(host.locator("#hint")).to_be_enabled()
    guest.goto("/tusks/analysis")
    expect(guest.locator("main")).to_contain_text("게임")
    expect(guest.locator("tusks-board")).to_have_count(0)
