"""Studies are saved, listed, shared and moved whole, and nothing overwrites or outgrows them."""

import json
import re
from dataclasses import replace

import pytest

from nolipan.learning import study_draft
from nolipan.learning.study import MAX_STUDIES, Study, check_room
from nolipan.learning.study_draft import Draft, opened, record_of
from nolipan.learning.study_sharing import read_code, shared
from nolipan.tusks import Board, Position, Record
from tests.learning.test_profiles import exported, upload
from tests.pocket.device import MemoryDatabase, ask
from tests.support.refusals import refused
from tests.tusks.test_annotations import STUDY
from tests.workshop.samples import POND

JSON = {"accept": "application/json"}
DRAFT = opened(Record.parse(STUDY))["draft"]
# Links that people have sent must go on opening.
FORMAT_1_CODE = (
    "1eNqL9svPySxIzHPLL8pNLFFQMlSK5Yp2yk8sSlFQKk4sS8zLSwSJBKUWl-YApbWAHC5DvRRj3RQTheo3i7rfTG15M2tKLRcAa-cZdg"
)


def task_of(page):
    return json.loads(re.search(r'id="task">(.*?)</script>', page.text)[1])


def save(visitor, revision, replaces=(), **changes):
    body = {"id": "a", "revision": revision, "replaces": replaces, "draft": DRAFT | changes}
    return visitor.http.post("/tusks/studies", json=body, headers=JSON).json()


def titles(visitor):
    return re.findall(r"<strong><bdi>(.*?)</bdi>", visitor.http.get("/tusks/studies").text)


@pytest.mark.parametrize(
    "text",
    [STUDY, '[Result "1-0"] (a1-a2 {only a variation})', str(Record(Position.start(Board.parse(POND))))],
)
def test_a_record_passes_through_the_board_and_a_link_unchanged(text):
    record = Record.parse(text)
    out = shared(record_of(Draft(**opened(record)["draft"])))
    assert out["text"] == str(read_code(out["code"])) == str(record)


def test_another_main_line_does_not_inherit_the_games_ending():
    record = record_of(Draft(**DRAFT | {"game": ["g2-g1"]}))
    assert (record.ending(), record.annotations["d3-d4"].glyphs) == (None, ("!?", "$14"))


def test_a_link_opens_or_says_why_not():
    assert read_code(FORMAT_1_CODE).annotations["d3-d4"].comment == "좋아요"
    changed = FORMAT_1_CODE[:20] + FORMAT_1_CODE[20:].swapcase()
    for code in "", "하늘", FORMAT_1_CODE[:-3], changed, shared(Record(yellow="a" * 300_000))["code"]:
        with refused("bad-link"):
            read_code(code)
    with refused("newer-format"):
        read_code("2" + FORMAT_1_CODE[1:])


def test_a_save_counts_once_and_never_overwrites_another_tabs(visit):
    ann = visit()
    assert save(ann, "1") == save(ann, "1") == {"id": "a", "revision": "1", "label": "첫 수 연구"}
    assert save(ann, "2", ["1"], title="<b>one tab") == {"id": "a", "revision": "2", "label": "<b>one tab"}
    assert save(ann, "3", ["1"], title="another") == save(ann, "3", ["1"], title="another")
    assert titles(ann) == ["another", "&lt;b&gt;one tab"]
    ann.http.post("/tusks/studies/delete", data={"study": "3"})
    assert titles(ann) == ["&lt;b&gt;one tab"]


def test_a_study_stays_its_profiles(visit):
    ann, stranger = visit(), visit()
    save(ann, "1")
    stranger.http.post("/tusks/studies/delete", data={"study": "a"})
    assert stranger.http.get("/tusks/analysis?study=a").status_code == 404
    copied = task_of(stranger.http.get("/tusks/analysis?study=a&position=savanna&moves=d3-d4"))
    assert (copied["id"], copied["draft"]["title"], copied["draft"]["game"]) == (None, "", ["d3-d4"])

    ann.open("/profiles", name="Brother")
    assert titles(ann) == []
    page = ann.http.get("/tusks/analysis?study=a")
    assert task_of(page)["draft"] == DRAFT
    assert "Saved for Guest." in page.text


def test_studies_move_with_a_profile_to_the_pocket_edition_and_back(visit):
    ann, bo, phone = visit(), visit(), MemoryDatabase()
    save(ann, "1")
    ask(phone, "POST", "/profiles/import", files={"file": ("a.json", json.dumps(exported(ann)))})
    link = re.search(r'href="(/tusks/analysis\?study=\w+)"', ask(phone, "GET", "/tusks/studies").text)[1]
    assert task_of(ask(phone, "GET", link))["draft"] == DRAFT
    export = re.search(r"/profiles/\w+/export", ask(phone, "GET", "/profiles").text)[0]
    upload(bo, ask(phone, "GET", export).content)
    assert [text for _, text in exported(bo)["studies"]] == [STUDY]


def test_the_form_offers_the_board_for_a_record_with_comments(visit):
    http, file = visit().http, {"file": ("a.tusks", STUDY.encode("utf-16"))}
    assert "a game leaves them out" in http.post("/tusks/open", data={"warn": "true"}, files=file).text
    assert http.post("/tusks/open", data={"warn": "true", "text": "d3-d4"}).status_code == 303
    assert http.post("/tusks/open", files=file).status_code == 303
    assert task_of(http.post("/tusks/analysis", files=file))["draft"] == DRAFT
    refusal = http.post("/tusks/analysis", data={"text": "d3-d4 {oops"})
    assert (refusal.status_code, "d3-d4 {oops</textarea>" in refusal.text) == (400, True)


def test_what_is_too_large_is_refused_and_the_last_save_stays(visit):
    ann = visit()
    save(ann, "1")
    long = [DRAFT["nodes"][0] | {"comment": "코" * 90_000}]
    assert "at most 256 KB" in save(ann, "2", ["1"], nodes=long)["message"]
    assert [text for _, text in exported(ann)["studies"]] == [STUDY]

    full = {"nolipan-profile": 3, "name": "Full", "notes": [], "studies": [[2e9, "d3-d4"]] * MAX_STUDIES}
    upload(ann, json.dumps(full).encode())
    assert "at most 200 studies" in save(ann, "3")["message"]


def test_the_other_limits(monkeypatch):
    study = Study.of(Record(), "a", "", 0)
    with refused("too-many-studies"):
        check_room([replace(study, text="a" * 250_000)] * 17)
    monkeypatch.setattr(study_draft, "MAX_MOVES", 8)
    with refused("study-too-large"):
        opened(Record.parse(STUDY))
    with refused("study-too-large"):
        record_of(Draft(**DRAFT))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ('[Event "Club"] [Title "Mine"] d3-d4', "Mine"),
        ('[Yellow "Ann"] [Blue "Bo"] {first} d3-d4', "Ann – Bo"),
        ("d3-d4 {two\nlines&#0;}", "two lines"),
        ("d3-d4", ""),
    ],
)
def test_a_list_has_a_name_for_a_study_without_a_title(text, label):
    assert Study.of(Record.parse(text), "a", "", 0).label == label


def test_a_studys_file_is_named_after_its_title_or_event_or_board():
    texts = '[Title "Traps"] [Event "동아리"] d3-d4', '[Event "동아리"] d3-d4', "d3-d4"
    names = [shared(Record.parse(text))["fileName"] for text in texts]
    assert names == ["Traps.tusks", "동아리.tusks", "savanna.tusks"]
