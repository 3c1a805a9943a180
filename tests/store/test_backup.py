import asyncio
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from nolipan.store import tables
from nolipan.store.backup import _read_only_uri, back_up, restore
from nolipan.store.database import FILE_NAME, engine_for, open_database, upgrade
from nolipan.store.log import write_changes
from nolipan.store.opening import opened
from tests.store.rows import change, everything_in
from tests.support.refusals import refused

# Each was saved by a release, with something in every table that it had. They must never be made again.
EARLIER, BEFORE_STUDIES, RELEASED = (
    Path(__file__).with_name(f"format-{revision}.backup") for revision in ("0004", "0005", "0006")
)


@pytest.fixture
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    restore(RELEASED, folder)
    return everything_in(folder)


def test_everything_comes_back_on_either_database(place, released, tmp_path):
    assert [name for name, rows in released.items() if not rows] == ["presence"]
    restore(RELEASED, place)
    assert everything_in(place) == released
    file = tmp_path / ("백업 #1%41.nolipan" if sys.platform == "win32" else "백업 #1%41?.nolipan")
    assert back_up(place, file)["events"] == len(released["events"])
    restore(file, tmp_path / "new")
    assert everything_in(tmp_path / "new") == released


def test_the_earlier_release_opens_whole_as_a_backup_and_as_a_database(place, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(EARLIER.read_bytes())
    before = everything_in(tmp_path)
    restore(EARLIER, place)
    open_database(tmp_path).dispose()
    after = everything_in(place)
    assert after == everything_in(tmp_path)
    assert [room.pop("title") for room in after["rooms"]] == [None] * 3
    assert {name: rows for name, rows in after.items() if rows or name in before} == before | {
        "alembic_version": [{"version_num": tables.REVISION}]
    }


def test_the_release_before_studies_opens_whole(place, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(BEFORE_STUDIES.read_bytes())
    expected = everything_in(tmp_path) | {
        "studies": [],
        "alembic_version": [{"version_num": tables.REVISION}],
    }
    restore(BEFORE_STUDIES, place)
    open_database(tmp_path).dispose()
    assert everything_in(place) == everything_in(tmp_path) == expected


@pytest.mark.parametrize(
    ("path", "uri"),
    [(r"\\server\share\a b", "file:////server/share/a%20b"), (r"E:\a#b", "file:///E:/a%23b")],
)
def test_the_uri_of_a_windows_path_has_no_host(path, uri):
    assert _read_only_uri(PureWindowsPath(path)) == f"{uri}?mode=ro"


def test_a_backup_is_of_one_moment_while_rooms_are_written(store, place, tmp_path):
    began, enough = threading.Event(), threading.Event()

    async def write():
        number = 0
        while not enough.is_set():
            await store[1].commit([change(f"room {number}", 0, 1)])
            began.set()
            number += 1

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(asyncio.run, write())
        began.wait()
        try:
            counts = [back_up(place, tmp_path / "backup") for _ in range(3)]
        finally:
            enough.set()
        writing.result()
    assert all(count["events"] == 2 * count["rooms"] == 2 * count["members"] > 0 for count in counts)


def test_an_older_database_is_backed_up_unchanged_and_restored_up_to_date(place, tmp_path):
    engine = engine_for(place)
    with engine.begin() as connection:
        upgrade(connection, "0001")
        write_changes([change("room", 0, 1)], connection)
    engine.dispose()
    before = everything_in(place)
    back_up(place, tmp_path / "backup")
    restore(tmp_path / "backup", tmp_path / "new")
    assert everything_in(place) == before
    after = everything_in(tmp_path / "new")
    assert (after["events"], after["alembic_version"]) == (
        before["events"],
        [{"version_num": tables.REVISION}],
    )


def test_restoring_erases_only_when_told_and_never_under_a_server(place, released):
    with opened(place) as (_, log):
        with refused("in-use"):
            restore(RELEASED, place, replace=True)
        asyncio.run(log.commit([change("today", 0)]))
    before = everything_in(place)
    with refused("not-empty"):
        restore(RELEASED, place)
    assert everything_in(place) == before
    restore(RELEASED, place, replace=True)
    assert everything_in(place) == released


def _edited(statement):
    def make(file):
        file.write_bytes(RELEASED.read_bytes())
        with closing(sqlite3.connect(file)) as database:
            database.executescript(statement)

    return make


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda file: None, "cannot-read"),
        (Path.mkdir, "cannot-read"),
        (Path.touch, "bad-backup"),
        (lambda file: file.write_text("my homework " * 100), "bad-backup"),
        (lambda file: file.write_bytes(RELEASED.read_bytes()[:-5000]), "bad-backup"),
        (_edited("UPDATE alembic_version SET version_num = '9999'"), "newer-format"),
        (_edited("UPDATE alembic_version SET version_num = '0000'"), "bad-backup"),
        (_edited("DROP TABLE teachers"), "storage-failed"),
        (_edited("UPDATE events SET data = '{' WHERE number = 2"), "storage-failed"),
    ],
)
def test_a_bad_backup_changes_nothing(make, code, tmp_path):
    restore(RELEASED, tmp_path / "data")
    before = everything_in(tmp_path / "data")
    make(tmp_path / "backup")
    with refused(code):
        restore(tmp_path / "backup", tmp_path / "data", replace=True)
    assert everything_in(tmp_path / "data") == before


def test_a_backup_overwrites_nothing_but_a_backup(tmp_path):
    with refused("no-database"):
        back_up(tmp_path / "data", tmp_path / "backup")
    assert list(tmp_path.iterdir()) == []
    restore(RELEASED, tmp_path / "data")
    (tmp_path / "essay.txt").write_text("mine")
    for precious in (tmp_path / "essay.txt", tmp_path / "data" / FILE_NAME):
        with refused("file-exists"):
            back_up(tmp_path / "data", precious)
    with refused("cannot-write"):
        back_up(tmp_path / "data", tmp_path / "absent" / "backup")


def test_a_backup_that_was_put_in_place_as_the_database_is_not_overwritten(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(RELEASED.read_bytes())
    with opened(tmp_path), refused("file-exists"):
        back_up(tmp_path, tmp_path / FILE_NAME)
