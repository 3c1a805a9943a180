"""The flags of `nolipan class roster`, which do what the importer's menus and ticks do."""

import json

import pytest

from tests.classroom.test_roster import ROWS, workbook
from tests.support.terminal import nolipan

UNCLEAR = [("Sonnenblumen",), ("Quill", "Mara", 4), ("Brandt", "Theo", 9), ("Roth", "Eva", 12)]


@pytest.fixture
def roster(tmp_path):
    (path := tmp_path / "classes.xlsx").write_bytes(workbook(ROWS, UNCLEAR, ROWS[:3]))
    return lambda flags, status=0: nolipan("class", "roster", path, *flags.split(), status=status)


@pytest.mark.parametrize(
    ("flags", "pupils"),
    [
        ("--sheet 3반", {1: "김하늘", 2: "이도윤"}),
        ("--sheet 1 --skip 3-5", {1: "김하늘", 12: "Mina Park"}),
        ("--sheet 1 --columns ignore,name --rows 5-", {1: "남궁별", 2: "Mina Park"}),
        ("--sheet 2 --columns surname,given,number --skip 1,4", {4: "Mara Quill", 9: "Theo Brandt"}),
        ("--sheet 2 --columns ,name --rows 2,4", {1: "Mara", 2: "Eva"}),
    ],
)
def test_choices(roster, flags, pupils):
    assert {pupil["number"]: pupil["name"] for pupil in json.loads(roster(f"{flags} --json"))} == pupils


@pytest.mark.parametrize(
    ("flags", "mention"),
    [
        ("", "--sheet"),
        ("--skip 2", "both hold a list"),
        ("--sheet 2", "column 1 or 2"),
        ("--sheet 4", "1반, 2반, 3반"),
        ("--sheet 1 --columns nom", "surname"),
        ("--sheet 1 --columns ,,name", "column 2"),
        ("--sheet 1 --columns number", "holds the names"),
        ("--sheet 1 --rows 1-3", "Line 1"),
        ("--sheet 1 --rows 9", "row 9"),
        ("--sheet 1 --skip x", "2-25"),
    ],
)
def test_what_is_still_unclear_is_refused(roster, flags, mention):
    assert mention in roster(flags, status=2)


def test_the_table(roster):
    assert "[x]  6  12      Mina Park" in roster("--table")
    table = json.loads(roster("--table --sheet 2 --json"))
    assert (table["columns"], table["unclear"]["error"]) == (["name", "ignore", "number"], "two-name-columns")
    assert table["rows"][1] == {"row": 2, "pupil": True, "cells": ["Quill", "Mara", "4"]}
