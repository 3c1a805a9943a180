"""A teacher imports a class list that could be read in several ways."""

import pytest
from playwright.sync_api import expect

from tests.browser.inspection import for_screenshots, inspect
from tests.browser.playing import follow, press
from tests.classroom.test_roster import workbook

YEAR = [
    ("2026학년도 5학년 명렬표",),
    ("반", "번호", "성명", "성별", "생년월일"),
    *((1, number, name, "여", "2015-03-02") for number, name in enumerate(["김하람", "이도윤", "박세아"], 1)),
    *((2, number, name, "남", "2015-07-11") for number, name in enumerate(["남궁솔", "최라온"], 1)),
]
UNHEADED = [(1, "Park", "Mina"), (2, "Brandt", "Theo"), (3, "Quill", "Mara"), (4, "Roth", "Eva")]


@pytest.mark.parametrize(
    ("size", "language", "scheme"),
    [
        ("phone", "ko", "light"),
        *for_screenshots(("phone", "en", "dark"), ("desktop", "en", "light"), ("desktop", "ko", "dark")),
    ],
)
def test_importing_and_changing_a_list(device, size, language, scheme):
    page = device(size, language, color_scheme=scheme)
    names = page.locator("#preview bdi")
    page.goto("/teach/list")
    page.fill("[name=title]", "5-2")
    page.set_input_files(
        "[type=file]", {"name": "a.xlsx", "mimeType": "a/b", "buffer": workbook(YEAR, UNHEADED)}
    )
    expect(page.locator("#doubt")).to_be_visible()
    expect(page.locator("#keep")).to_be_disabled()
    inspect(page, "importer-unclear", scrolls=True)
    press(page, "#classes button:last-child")
    expect(names).to_have_text(["남궁솔", "최라온"])
    expect(page.locator("#doubt")).to_be_hidden()

    follow(page, "#sheets button:last-child")
    page.locator("[name=column]").nth(1).select_option("1:surname")
    page.locator("[name=column]").nth(2).select_option("2:given")
    press(page, "tbody tr:last-child td")
    expect(names).to_have_text(["Mina Park", "Theo Brandt", "Mara Quill"])
    page.goto("/teach")
    page.go_back()
    expect(page.locator("tbody tr:last-child input")).not_to_be_checked()
    expect(names).to_have_text(["Mina Park", "Theo Brandt", "Mara Quill"])
    with page.expect_navigation():
        page.press("[name=title]", "Enter")
    expect(page.locator("h1")).to_have_text("5-2")
    expect(page.locator(".roll bdi")).to_have_text(["Mina Park", "Theo Brandt", "Mara Quill"])

    school_class = page.url
    follow(page, "[action$='/lessons'] button")
    page.goto(school_class)
    expect(page.locator("#still-open")).to_be_visible()
    follow(page, "[action$='/lessons'] button")
    expect(page.locator(".still-open")).to_be_visible()
    inspect(page, "lesson-still-open", scrolls=True)

    page.goto(f"{school_class}/list")
    page.fill("[name=text]", page.input_value("[name=text]").replace("Mina", "Tom"))
    follow(page, "form.setup .primary")
    press(page, "#keep")
    expect(page.locator(".question :focus")).to_be_visible()
    press(page, ".question [value=new]")
    press(page, "tbody tr:last-child input")
    expect(names).to_have_text(["Tom Park", "Theo Brandt"])
    expect(page.locator(".question [value=new]")).to_be_checked()
    inspect(page, "importer-question", scrolls=True)
    follow(page, "#keep")
    expect(page.locator(".roll bdi")).to_have_text(["Tom Park", "Theo Brandt"])
