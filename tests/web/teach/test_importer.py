"""The class list's importer, through its form."""

import csv
import html
import io
import re

import pytest

from nolipan import pharaoh
from tests.classroom.test_roster import ROWS, workbook


def shown(page):
    return re.findall(r"<li><small>(\d+)</small> <bdi>(.*?)</bdi>", page.text)


def fields_of(page):
    """What a browser would send from the importer as it stands."""
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    fields = {name: html.unescape(value) for name, value in hidden}
    return fields | {
        "text": fields["offered"],
        "column": re.findall(r'<option value="([^"]*)" selected', page.text),
        "row": re.findall(r'name="row" value="(\d+)" checked', page.text),
    }


def upload(teacher, content):
    return teacher.http.post("/teach/list", data={"asks": 1}, files={"file": ("list", content)})


def test_an_unclear_list_opens_in_the_importer_and_is_kept_as_chosen(visit):
    teacher = visit()
    page = upload(teacher, b"Quill;Mara\nBrandt;Theo\nRoth;<b>Eva")
    assert (page.status_code, "column 1 or 2" in page.text, "<b>Eva" in page.text) == (200, True, False)
    choices = {"column": ["0:surname", "1:given"], "row": ["1", "2"]}
    # What is kept must first have been shown.
    page = teacher.http.post("/teach/list", data=fields_of(page) | choices)
    assert "column 1 or 2" not in page.text
    school_class = teacher.open("/teach/list", **fields_of(page))
    assert shown(page) == shown(teacher.http.get(school_class)) == [("1", "Mara Quill"), ("2", "Theo Brandt")]


def test_choosing_a_sheet_guesses_afresh_and_keeps_nothing(visit):
    teacher = visit()
    page = upload(teacher, workbook(ROWS, [("Name", "No."), ("Ann", 7)], ROWS))
    assert "both hold a list" in page.text
    assert len(shown(teacher.http.post("/teach/list", data=fields_of(page) | {"sheet": 2}))) == 5
    assert shown(teacher.http.post("/teach/list", data=fields_of(page) | {"sheet": 1})) == [("7", "Ann")]
    assert "/class/" not in teacher.http.get("/teach").text


def test_edited_text_replaces_the_table(visit):
    teacher = visit()
    fields = fields_of(upload(teacher, b"Ann\nBo"))
    assert shown(teacher.http.post("/teach/list", data=fields | {"text": "Cy"})) == [("1", "Cy")]


@pytest.mark.parametrize(
    "spoilt",
    [{"cells": "[]"}, {"cells": '[["", [[1, [5]]]]]'}, {"shown": 3}, {"column": "0:x"}, {"row": "a"}],
    ids=str,
)
def test_a_spoilt_form_is_refused_with_its_text(visit, spoilt):
    teacher = visit()
    page = teacher.http.post("/teach/list", data=fields_of(upload(teacher, b"Ann")) | spoilt)
    assert (page.status_code, "did not arrive whole" in page.text, "Ann" in page.text) == (400, True, True)


def class_with_a_record(visit, teacher):
    text = "No.\tName\n1\tMina Park\n"
    school_class = teacher.open("/teach/list", text=text, previewed=text)
    console_path = teacher.open(f"{school_class}/lessons")
    console, pupil = teacher.enter(console_path), visit().enter(console_path.removesuffix("/console"))
    pupil.do("pick", pupil=0)
    console.do("start-race", rounds=1, seconds=600)
    console.do("next", round="1.0")
    race = console.until(lambda view: view["activity"] and view["activity"]["phase"] == "open")["activity"]
    found = pharaoh.solutions(race["dice"])
    slot = next(slot for slot, number in enumerate(race["tiles"]) if number in found)
    pupil.do("answer", round="1.1", slot=slot, text=found[race["tiles"][slot]][0])
    return school_class


def reported(teacher, school_class):
    text = teacher.http.get(f"{school_class}/report.csv", params={"sheet": "pupils"}).text
    return [row["Name"] for row in csv.DictReader(io.StringIO(text))]


@pytest.mark.parametrize(("answer", "name"), [(0, "Mina Park"), (1, "Tom Park")], ids=["new", "same"])
def test_the_teacher_is_asked_and_the_report_follows(visit, answer, name):
    teacher = visit()
    school_class = class_with_a_record(visit, teacher)
    path = f"{school_class}/list"
    page = teacher.http.post(path, data={"asks": 1, "text": "1 Tom Park"})
    unanswered = teacher.http.post(path, data=fields_of(page))
    assert (unanswered.status_code, "is a new pupil" in unanswered.text) == (400, True)
    answers = re.findall(r'name="same-as-1" value="(\w+)"', page.text)
    assert teacher.open(path, **fields_of(page), **{"same-as-1": answers[answer]}) == school_class
    assert reported(teacher, school_class) == [name]


@pytest.mark.parametrize(("typed", "name"), [("Tom Park", "Mina Park"), ("Minna Park", "Minna Park")])
def test_a_program_that_posts_only_the_text_is_not_asked(visit, typed, name):
    teacher = visit()
    school_class = class_with_a_record(visit, teacher)
    text = f"No.\tName\n1\t{typed}\n"
    assert teacher.open(f"{school_class}/list", text=text, previewed=text) == school_class
    assert reported(teacher, school_class) == [name]


def test_a_line_with_only_a_bullet_does_not_spoil_the_form(visit):
    teacher = visit()
    school_class = teacher.open("/teach/list", **fields_of(upload(teacher, "• Ann\n•\n".encode())))
    assert shown(teacher.http.get(school_class)) == [("1", "Ann")]
