import re

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from nolipan import pharaoh
from tests.browser import playing
from tests.browser.inspection import for_screenshots, inspect, printed
from tests.browser.playing import open_tiles, press, take_and_prove
from tests.browser.teaching import begin, command, crowd, join, open_lesson, open_projector
from tests.support.cases import TESTS

NAMES = [family + given for family in "김이박최정강" for given in ("서준", "지우", "하윤", "민재")]


def winnable(page):
    expect(page.locator(".tile.open").first).to_be_visible()
    return [(slot, proof) for slot, proof in open_tiles(page).items() if proof]


def answer_variously(sockets, mark):
    """Most are right, on the lesser tiles; every fifth is wrong; the last says nothing."""
    for number, socket in enumerate(sockets[:-1]):
        race = socket.until(lambda view: view["round"] == mark)["race"]
        found, (a, b, c) = pharaoh.solutions(race["dice"]), race["dice"]
        right = [(slot, text) for slot, tile in enumerate(race["tiles"]) for text in found.get(tile, [])]
        slot, text = right[-1 - number % max(1, len(right) - 1)]
        if number % 5 == 4:
            text = [text.replace("(", "").replace(")", "") + "+1", f"{a}+{a}+{a}+{a}", f"{a}+{b}*{c}"][
                number % 3
            ]
        socket.do("answer", round=mark, slot=slot, text=text)


@pytest.mark.parametrize(("language", "scheme"), [("ko", "light"), *for_screenshots(("en", "dark"))])
def test_a_whole_lesson(device, visit, language, scheme):
    console = device("desktop", language, color_scheme=scheme)
    sky, formula = (device("phone", language, color_scheme=scheme) for _ in range(2))
    console.goto("/")
    console.click("[href='/teach']")
    inspect(console, "teach", scrolls=True)
    playing.follow(console, "[href='/teach/list']")  # until its script has loaded, a chosen file is not sent
    console.fill("[name=title]", "5학년 2반")
    console.set_input_files("[type=file]", TESTS / "rosters" / "excel-cp949.csv")
    expect(console.locator("#preview bdi")).to_have_text(
        ["김하늘", "이도윤", "이도윤", "남궁별", "Mina Park"]
    )
    inspect(console, "list-preview", scrolls=True)
    console.click("#keep")
    console.click("[action$='/lessons'] button")
    projector = open_projector(console)
    lesson = console.url.removesuffix("/console")

    sky.goto("http://" + projector.text_content(".greeting .origin"))
    sky.fill("#code", projector.text_content("#class-code"))
    press(sky, ".join button")
    expect(sky.locator("#free-names button")).to_have_count(5)
    inspect(sky, "door", scrolls=True)
    press(sky, "#free-names button")
    expect(sky.locator("#my-name")).to_have_text("김하늘")
    inspect(sky, "pupil-waiting")
    join(formula, lesson, "=1+1")
    others = crowd(visit, lesson, NAMES)
    expect(projector.locator("#joined li")).to_have_count(26)
    inspect(projector, "projector-welcome")
    inspect(console, "console-setup", scrolls=True)

    begin(console, "class", rounds=2, seconds=300)
    command(projector, "next")
    take_and_prove(sky, *winnable(sky)[-1])
    answer_variously(others, "1.1")
    inspect(sky, "pupil-verdict")
    formula.reload()
    winnable(formula)
    inspect(formula, "pupil-race")
    take_and_prove(formula, 0, None)
    expect(projector.locator("#done")).to_have_text("25 / 26")
    inspect(projector, "projector-race")
    inspect(console, "console-race", scrolls=True)
    command(console, "hold")
    expect(sky.locator("#held")).to_be_visible()
    inspect(sky, "pupil-held")
    command(console, "skip")
    expect(projector.locator(".found li").first).to_be_visible()
    inspect(projector, "projector-discussion")
    inspect(formula, "pupil-results")

    score = sky.text_content("#me .amount")
    new_phone = device("phone", language)
    new_phone.goto(lesson)
    press(new_phone, "#free-names button")
    expect(new_phone.locator("#asking")).to_be_visible()
    console.click(".request .primary")
    expect(new_phone.locator("#me .amount")).to_have_text(score)
    expect(sky.locator("#choosing")).to_be_visible()
    command(console, "next")
    take_and_prove(new_phone, *winnable(new_phone)[0])
    answer_variously(others, "1.2")
    command(console, "skip")
    expect(console.locator(".primary[data-command=end-activity]")).to_be_visible()
    command(console, "end-activity")
    expect(projector.locator("#well-played")).to_be_visible()
    inspect(projector, "projector-end")
    expect(new_phone.locator("#what-next")).to_contain_text("잘했어요" if language == "ko" else "Well played")

    console.click("[data-opens=end-lesson]")
    console.click("#really-end-lesson")
    console.click("#lesson-over a")
    inspect(console, "report", scrolls=True)
    assert printed(console, "report") == 2
    with console.expect_download() as download:
        console.click("#xlsx")
    assert download.value.suggested_filename.startswith("5학년 2반")
    with download.value.path().open("rb") as file:
        rows = {row[1]: row for row in load_workbook(file).worksheets[0].iter_rows(values_only=True)}
    assert (rows["김하늘"][:6], rows["=1+1"][2:6]) == ((1, "김하늘", 2, 2, 2, 100), (2, 1, 0, 0))
    console.click("table a:has-text('=1+1')")
    inspect(console, "report-pupil", scrolls=True)
    console.select_option("[name=pupil]", "all")
    expect(console.locator("section.report")).to_have_count(26)
    assert printed(console, "report-pupils") == 26

    console.goto(re.sub(r"/report.*", "", console.url))
    inspect(console, "class", scrolls=True)
    console.click("[data-opens=delete]")
    console.click(".danger")
    console.wait_for_url("**/teach")
    expect(console.locator(".entries")).to_have_count(0)


@pytest.mark.slow
def test_tables(device, visit):
    console = device("desktop", "ko")
    lesson = open_lesson(console)
    projector = open_projector(console)
    ann, bo = join(device(), lesson, "Ann"), join(device(language="ko"), lesson, "보라")
    others = crowd(visit, lesson, NAMES)
    playing.choose(console, way="tables")
    console.select_option("[name=seating]", "hand")
    for pupil in 0, 1:
        console.fill(f"#seating [data-pupil='{pupil}']", "8")
    console.uncheck("[name=operations][value='*']")
    console.uncheck("[name=operations][value='/']")
    inspect(console, "console-seating", scrolls=True)
    begin(console, "tables")
    for socket in others[:12]:
        socket.do("roll", round=0)
    playing.roll(ann)
    press(ann, ".tile.open")
    expect(ann.locator("[data-operation='*']")).to_be_disabled()
    expect(ann.locator("#heading")).to_contain_text("Table 8")
    press(ann, "#give-up")
    press(bo, "#pass")
    playing.round_ends(bo)
    inspect(bo, "pupil-table")
    expect(console.locator("#tables > li").last).to_contain_text("−7")
    inspect(projector, "projector-tables")
    inspect(console, "console-tables", scrolls=True)
    console.click("#pupils [data-pupil='0']")
    console.fill("#rename input", "Anna")
    console.keyboard.press("Enter")
    expect(bo.locator(".seat").first).to_contain_text("Anna")
    console.click("#pupils [data-pupil='0']")
    console.click("#remove")
    expect(ann.locator("#choosing")).to_be_visible()


@pytest.mark.slow
def test_teams_on_the_projector(device):
    console = device("desktop")
    open_lesson(console)
    projector = open_projector(console)
    playing.choose(console, way="teams")
    console.locator("[name=team]").first.fill("Lions")
    begin(console, "teams", teams=10, rounds=1, winners=1)
    command(projector, "next")
    command(projector, "start-clock")
    slot, proof = winnable(projector)[0]
    for team, claim in (0, (0, None)), (1, (slot, proof)):
        press(projector, f"[data-team='{team}']")
        take_and_prove(projector, *claim)
    press(projector, "[data-team='2']")
    inspect(projector, "projector-teams")
    press(projector, ".tile.open")
    inspect(projector, "projector-claim")
    press(projector, "#give-up")
    command(projector, "skip")
    expect(console.locator("#standings li").last).to_contain_text("Lions−7")
    inspect(projector, "projector-teams-results")
    command(projector, "step-back")
    press(projector, "#teams .strike")
    command(projector, "skip")
    expect(console.locator("#standings li").first).to_contain_text("Team 2")
    expect(console.locator("#standings")).to_contain_text("Lions0")


@pytest.mark.slow
def test_a_tournament(device, visit):
    console = device("phone")
    lesson = open_lesson(console)
    projector = open_projector(console)
    pupils = [join(device(), lesson, name) for name in ("Ann", "Bo", "Cy")]
    begin(console, "tournament", board="calf", swiss_rounds=2, minutes=5)
    expect(pupils[0].locator(".clock").first).to_contain_text(":")
    inspect(pupils[0], "pupil-tournament")
    playing.finish_tusks(*pupils)
    expect(projector.locator("#boards .result")).to_have_count(4)
    crowd(visit, lesson, NAMES)
    command(console, "next")
    expect(projector.locator("#boards > li")).to_have_count(14)
    expect(pupils[0].locator("#resign")).to_be_visible()
    expect(pupils[0].locator("#heading")).to_contain_text("Round 2 · Board")
    inspect(projector, "projector-tournament")
    inspect(console, "console-tournament", scrolls=True)
    command(console, "skip")
    expect(pupils[0].locator("#detail")).to_contain_text("does not count")
    expect(projector.locator("#boards .result")).to_have_text(["–"] * 28)
    expect(console.locator("#standings li")).to_have_count(27)


@pytest.mark.parametrize(("size", "language"), [("phone", "en"), ("desktop", "ko")])
def test_worksheets_print_a_page_each(device, size, language):
    page = device(size, language)
    page.goto("/worksheets")
    playing.choose(page, difficulty="hard")
    page.fill("[name=pages]", "2")
    press(page, "[name=another]")
    expect(page.locator(".a4")).to_have_count(4)
    inspect(page, "worksheets", scrolls=True)
    assert printed(page, "worksheets") == 4
