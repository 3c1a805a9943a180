import json
import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest
import sqlalchemy as sa

from nolipan.learning import find_all
from nolipan.learning.profiles import FORMAT, Profile, profile_file, read_profile
from nolipan.store.database import FILE_NAME, open_database, upgrade

SAVED = Path(__file__).with_name("format-1.nolipan.json")


def ids(visitor):
    return re.findall(r"/profiles/(\w+)/export", visitor.http.get("/profiles").text)


def exported(visitor, index=-1):
    return visitor.http.get(f"/profiles/{ids(visitor)[index]}/export").json()


def upload(visitor, content):
    return visitor.http.post("/profiles/import", files={"file": ("mine.json", content)})


def find_every_tile(visitor, day):
    for slot, way in find_all.new_game("tiles", str(day)).wanted.values():
        answer = visitor.http.post("/pharaoh/find/proof", json={"day": str(day), "slot": slot, "text": way})
    return answer.json()["state"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_profile_of_each_format_opens_however_it_was_saved(version, encoding, line_end):
    text = SAVED.with_name(f"format-{version}.nolipan.json").read_text(encoding="utf-8")
    name, notes, studies = read_profile(text.replace("\n", line_end).encode(encoding))
    assert profile_file(Profile("", name), notes, studies).decode() == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged at line 1"),
        (b"[1, 2]", "not a profile"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a profile"),
        (b"[" * 100_000, "not a profile"),
        (SAVED.read_bytes()[:-20], "damaged at line 5"),
        (b'{"nolipan-profile": 4}', "newer version"),
        (b'{"nolipan-profile": 3, "name": "", "notes": [], "studies": [["x"]]}', "study 1 is damaged"),
        (b'{"nolipan-profile": 3, "name": "", "notes": [], "studies": [[2e9, "a1-g1"]]}', "move 1"),
        (b'{"nolipan-profile": 1, "notes": []}', "“name” is missing"),
        (SAVED.read_bytes().replace(b'"wrong"', b'"oops"'), "note 3 is damaged"),
        (SAVED.read_bytes().replace(b"2026-09-21", b"21/09/2026"), "note 4 is damaged"),
        (
            SAVED.with_name("format-2.nolipan.json").read_bytes().replace(b'"17"', b'"17.0"'),
            "note 9 is damaged",
        ),
        (SAVED.read_bytes().replace(b'"end"', b'"End"'), "note 1 is damaged"),
        (SAVED.read_bytes().replace(b"1790000000.5", b"NaN"), "note 1 is damaged"),
        (SAVED.read_bytes().replace(b'"tusks"', b'"\\ud800"'), "note 1 is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(visit, content, cause):
    response = upload(visitor := visit(), content)
    assert (response.status_code, cause in response.text) == (400, True)
    assert exported(visitor)["notes"] == []


def test_a_long_history_moves_to_another_device_whole(visit):
    data = json.loads(SAVED.read_text(encoding="utf-8"))
    data["notes"] += [["practice", str(1000 + n), "", "right", 1.8e9 + n, "times"] for n in range(25_000)]
    assert upload(visitor := visit(), json.dumps(data).encode()).status_code == 303
    assert exported(visitor) == data
    assert "25001 rolls so far" in visitor.http.get("/learn").text


def test_children_who_share_a_device_each_have_their_own_progress(visit):
    device, stranger = visit(), visit()
    device.open("/profiles", name="<b>하늘</b>")
    device.http.post("/tusks/tutorial/done")
    device.open("/profiles", name="Sky")
    assert [len(exported(device, index)["notes"]) for index in (0, 1)] == [1, 0]
    device.open(f"/profiles/{ids(device)[0]}/choose")
    assert "&lt;b&gt;하늘" in device.http.get("/learn").text
    for action in "choose", "delete":
        assert stranger.http.post(f"/profiles/{ids(device)[0]}/{action}").status_code == 404
    assert stranger.http.get(f"/profiles/{ids(device)[0]}/export").status_code == 404


def test_a_deleted_profile_leaves_no_trace(own_server, visit):
    visitor = visit(own_server)
    visitor.open("/profiles", name="Wednesday")
    visitor.http.post("/tusks/tutorial/done")
    visitor.open(f"/profiles/{ids(visitor)[0]}/delete")
    assert exported(visitor) == {"nolipan-profile": 1, "name": "", "notes": []}
    assert not any(b"Wednesday" in path.read_bytes() for path in own_server.data.iterdir())


def test_only_a_days_own_challenge_adds_to_the_streak(visit):
    visitor, today = visit(), date.today()
    assert find_every_tile(visitor, today - timedelta(1))["result"]["streak"] == 0
    visitor.http.post("/pharaoh/find/proof", json={"day": str(today), "slot": 0, "text": "99+98"})
    assert find_every_tile(visitor, today)["result"]["text"] == f"Nolipan {today} · Pharaoh Code 🟥🏆 🔥1"
    assert visitor.http.get(f"/daily/{today + timedelta(1)}/tusks").status_code == 404


def test_a_challenge_that_was_given_up_gets_no_tick(visit):
    visitor, given_up, solved = visit(), date(2026, 1, 5), date(2026, 1, 6)
    visitor.http.post("/pharaoh/find/give-up", json={"day": str(given_up)})
    find_every_tile(visitor, solved)
    ticks = ['class="done"' in visitor.http.get(f"/daily/{day}").text for day in (given_up, solved)]
    assert ticks == [False, True]


@pytest.mark.parametrize("game", ["tusks", "pharaoh"])
def test_a_challenge_from_the_archive_is_named_by_its_day(visit, game):
    assert "<title>1월 5일의 도전" in visit(language="ko").http.get(f"/daily/2026-01-05/{game}").text


def test_a_database_from_before_profiles_opens_with_its_games(tmp_path):
    old = sa.create_engine(f"sqlite:///{tmp_path / FILE_NAME}")
    with old.begin() as connection:
        upgrade(connection, "0001")
        connection.exec_driver_sql("INSERT INTO rooms VALUES ('kept', NULL, 1, 1, 0, NULL, NULL, NULL)")
    old.dispose()
    open_database(tmp_path).dispose()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        assert database.execute("SELECT id FROM rooms UNION ALL SELECT id FROM profiles").fetchall() == [
            ("kept",)
        ]


def test_a_large_damaged_file_is_refused_with_its_cause(visit):
    data = json.loads(SAVED.read_text(encoding="utf-8"))
    data["notes"] = [data["notes"][0]] * 5000 + [["puzzle"]]
    response = upload(visit(), json.dumps(data).encode())
    assert (response.status_code, "note 5001 is damaged" in response.text) == (400, True)
