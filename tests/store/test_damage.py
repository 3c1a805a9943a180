"""A damaged database is called damaged, and what can still be read is used."""

import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from operator import itemgetter

import pytest

from nolipan.classroom.activities import LESSONS
from nolipan.games.opening import GAMES
from nolipan.runtime.log import Change, Entry
from nolipan.store.backup import back_up, restore
from nolipan.store.database import FILE_NAME, engine_for
from nolipan.store.opening import opened
from tests.store.rows import AT, change, everything_in
from tests.store.test_backup import EARLIER, RELEASED
from tests.support.damage import PAGE_BYTES, zero_page, zero_page_with
from tests.support.refusals import refused
from tests.support.terminal import nolipan


def overwrite(replacement):
    def damage(folder, text):
        file = folder / FILE_NAME
        file.write_bytes(file.read_bytes().replace(text.encode(), replacement * len(text)))

    return damage


@pytest.mark.parametrize("damage", [zero_page_with, overwrite(b"\0"), overwrite(b"\xff")])
def test_a_damaged_room_says_so_and_the_others_still_open(tmp_path, damage):
    marked = Change(change("second").listing, [Entry(0, 0, 1, "the mark" + "." * 4020)])
    with opened(tmp_path) as (_, log):
        asyncio.run(log.commit([change("first", *range(99)), marked, change("third", *range(99))]))
    damage(tmp_path, "the mark")
    with opened(tmp_path) as (_, log):
        with refused("storage-damaged") as raised:
            asyncio.run(log.entries("second"))
        assert "nolipan backup" in str(raised.value)
        assert len(asyncio.run(log.entries("first"))) == len(asyncio.run(log.entries("third"))) == 99


def test_a_damaged_room_does_not_keep_other_old_rooms_from_expiring(tmp_path, monkeypatch):
    monkeypatch.setattr("nolipan.store.log._EXPIRED_AT_ONCE", 2)
    long = [Entry(0, 0, 1, "." * 4000 + "the mark" + "." * 9000)]
    with opened(tmp_path) as (_, log):
        asyncio.run(log.commit([Change(change(room).listing, long) for room in "abc"]))
        asyncio.run(log.commit([change(room, 0, at=AT + 1) for room in "def"]))
    for _ in "abc":
        zero_page_with(tmp_path, "the mark")
    erased = []
    with opened(tmp_path) as (_, log):
        while some := asyncio.run(log.expire(before=AT + 2)):
            erased += some
    assert sorted(erased) == ["d", "e", "f"]


@pytest.fixture
def data(tmp_path):
    """A database with something in every table."""
    restore(RELEASED, tmp_path / "data")
    return tmp_path / "data"


def rescued(place, tmp_path):
    """Backs up, restores and checks that each room opens as it is listed. Returns the rows and warnings."""
    said, target = [], tmp_path / "rescued"
    back_up(place, tmp_path / "backup", said.append)
    restore(tmp_path / "backup", target)
    rows = everything_in(target)
    for listed in rows["rooms"]:
        events = sorted(
            (row for row in rows["events"] if row["room"] == listed["id"]), key=itemgetter("number")
        )
        assert [row["number"] for row in events] == list(range(len(events)))
        entries = [Entry(**{name: row[name] for name in Entry.__annotations__}) for row in events]
        listing = (LESSONS if listed["school_class"] else GAMES).rebuild(listed["id"], entries).listing()
        assert (listing.finished, listing.updated) == (listed["finished"], listed["updated"])
    return rows, "\n".join(map(str, said))


def first_page_of(name, folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        return database.execute("SELECT rootpage - 1 FROM sqlite_master WHERE name = ?", [name]).fetchone()[0]


@pytest.mark.parametrize(
    "name", [None, "alembic_version", "events", "sqlite_autoindex_events_1", "rooms", "teachers", "members"]
)
def test_nothing_is_lost_with_a_page_whose_contents_are_also_elsewhere(data, tmp_path, name):
    before = everything_in(data)
    zero_page(data, first_page_of(name, data) if name else 0)
    damaged_bytes = (data / FILE_NAME).read_bytes()
    rows, said = rescued(data, tmp_path)
    # A lesson that is listed anew gains its members, which the released version did not store.
    assert rows | {"members": [row for row in rows["members"] if row in before["members"]]} == before
    assert "is damaged" in said
    assert (data / FILE_NAME).read_bytes() == damaged_bytes


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("classes", "rebuilt from its last lesson"),
        ("profiles", "lost their names"),
        ("notes", "practice and puzzles: 4 of 4 are missing"),
        ("studies", "Saved studies: 1 of 1 are missing"),
        ("pupil_levels", "levels: 2 of 2 are missing"),
        ("comments", "parents: 2 of 2 are missing"),
        ("class_plans", "settings: 1 of 1 are missing"),
        ("units", "plans: 1 of 1 are missing"),
        ("assignments", "homework: 2 of 2 are missing"),
        ("pocket_addresses", "homework: 1 of 1 are missing"),
    ],
)
def test_a_lost_row_is_named_and_takes_no_other_table_with_it(data, tmp_path, name, expected):
    before = everything_in(data)
    zero_page(data, first_page_of(name, data))
    rows, said = rescued(data, tmp_path)
    assert expected in said
    assert rows | {name: None} == before | {name: None}
    assert [row["pupils"] for row in rows["classes"]] == [row["pupils"] for row in before["classes"]]


def test_pupils_homework_is_not_kept_without_the_homework_that_it_belongs_to(data, tmp_path):
    before = everything_in(data)
    zero_page(data, first_page_of("homework", data))
    rows, said = rescued(data, tmp_path)
    assert "Homework: 1 of 1 are missing" in said
    assert rows == before | {"homework": [], "assignments": []}


def test_the_earlier_release_is_known_without_its_version(tmp_path):
    restore(EARLIER, tmp_path / "whole")
    (tmp_path / FILE_NAME).write_bytes(EARLIER.read_bytes())
    zero_page(tmp_path, first_page_of("alembic_version", tmp_path))
    rows, said = rescued(tmp_path, tmp_path)
    assert rows == everything_in(tmp_path / "whole")
    assert "Nothing was lost" in said


def test_a_long_design_whose_end_is_zeroed_is_not_saved_as_if_whole(data, tmp_path):
    with closing(sqlite3.connect(data / FILE_NAME)) as database, database:
        database.execute("UPDATE designs SET text = text || ?", ["#" * 9000 + "the end"])
    zero_page_with(data, "the end")
    rows, said = rescued(data, tmp_path)
    assert (rows["designs"], "tile sets: 1 of 1 are missing" in said) == ([], True)


def assert_cut_between_actions(rows, before, said):
    assert 0 < len(rows["events"]) < len(before["events"])
    assert all(row in before["events"] for row in rows["events"])
    kept = {(row["room"], row["at"]) for row in rows["events"]}
    assert all(row in rows["events"] for row in before["events"] if (row["room"], row["at"]) in kept)
    assert "saved only as it stood" in said or ": lost." in said


@pytest.mark.parametrize("from_the_end", [1, 2, 3, 4])
def test_a_room_that_lost_events_is_saved_up_to_the_last_whole_action(data, tmp_path, from_the_end):
    before = everything_in(data)
    zero_page(data, (data / FILE_NAME).stat().st_size // PAGE_BYTES - from_the_end)
    rows, said = rescued(data, tmp_path)
    assert_cut_between_actions(rows, before, said)


def test_a_file_that_was_cut_short_is_refused_with_advice_that_works(data, tmp_path):
    before = everything_in(data)
    back_up(data, tmp_path / "backup")
    whole = (tmp_path / "backup").read_bytes()
    os.truncate(data / FILE_NAME, (data / FILE_NAME).stat().st_size - 5000)
    with refused("cannot-open") as raised, opened(data):
        pass
    assert "is damaged" in str(raised.value)
    said = nolipan("backup", tmp_path / "backup", "--data", data, status=1)
    assert [file.read_bytes() for file in tmp_path.glob("backup.*")] == [whole]
    with refused("not-empty"):
        restore(tmp_path / "backup", data)
    restore(tmp_path / "backup", data, replace=True)
    assert_cut_between_actions(everything_in(data), before, said)
    assert len(list(data.glob(f"damaged-*/{FILE_NAME}"))) == 1


def test_a_gap_that_no_query_stumbles_over_is_found_too(place, tmp_path):
    restore(RELEASED, place)
    before, engine = everything_in(place), engine_for(place)
    with engine.begin() as connection:
        connection.exec_driver_sql("DELETE FROM events WHERE number = 9")
    engine.dispose()
    with opened(place) as (_, log), refused("storage-damaged"):
        asyncio.run(log.entries(next(row["room"] for row in before["events"] if row["number"] == 10)))
    rows, said = rescued(place, tmp_path)
    assert_cut_between_actions(rows, before, said)


def test_a_damaged_database_is_not_set_aside_under_a_server(data, monkeypatch):
    monkeypatch.setattr("nolipan.store.opening._HANDOVER_SECONDS", 0)
    zero_page(data, first_page_of("notes", data))
    with opened(data), refused("in-use"):
        restore(RELEASED, data, replace=True)
    assert not list(data.glob("damaged-*"))


def test_a_file_of_something_else_gives_no_backup(tmp_path):
    (tmp_path / FILE_NAME).write_text("my homework " * 1000)
    with refused("storage-damaged"):
        back_up(tmp_path, tmp_path / "backup")
    assert [file.name for file in tmp_path.iterdir()] == [FILE_NAME]


def test_an_emptied_database_does_not_start_afresh_until_it_is_deleted_or_restored(data, tmp_path):
    before = everything_in(data)
    os.truncate(data / FILE_NAME, 0)
    with refused("storage-damaged"), opened(data):
        pass
    with refused("storage-damaged"):
        back_up(data, tmp_path / "backup")
    restore(RELEASED, data, replace=True)
    assert everything_in(data) == before


def test_a_first_start_that_was_killed_starts_again(tmp_path):
    killed_while_making_tables = (
        "import os, sys, pathlib, sqlalchemy; from nolipan.store import database, tables;"
        " sqlalchemy.event.listen(tables.events, 'after_create', lambda *_, **__: os._exit(9));"
        " database.open_database(pathlib.Path(sys.argv[1]))"
    )
    assert subprocess.run([sys.executable, "-c", killed_while_making_tables, tmp_path]).returncode == 9
    with opened(tmp_path) as (_, log):
        asyncio.run(log.commit([change("first", 0)]))


def test_the_journal_of_a_deleted_database_does_not_come_back(tmp_path):
    with opened(tmp_path / "old") as (_, log):
        asyncio.run(log.commit([change("first", 0)]))
        shutil.copytree(tmp_path / "old", tmp_path / "new", ignore=lambda *_: [FILE_NAME, "server.lock"])
    with opened(tmp_path / "new") as (_, log):
        assert asyncio.run(log.entries("first")) == []
