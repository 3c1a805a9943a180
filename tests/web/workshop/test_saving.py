"""Saving twice, saving over a newer version, and whose designs are whose."""

import re

import pytest

from nolipan.workshop.designs import MAX_DESIGNS
from tests.web.teach.test_classes import open_lesson
from tests.web.workshop.test_library import upload
from tests.workshop.samples import POND, TENS

GROUPS = [
    {"colour": colour, "scarabs": 1, "numbers": [4, 5, 6, 7]} for colour in ("yellow", "blue", "red", "black")
]
DRAFTS = {
    "boards": {"grid": "square", "scoring": "most-herds", "start": "Y B"},
    "tiles": {"dice": [6, 6], "tiles": GROUPS},
}
both_kinds = pytest.mark.parametrize("kind", DRAFTS)


def save(visitor, kind, name, **origin):
    answer = visitor.http.post(f"/workshop/{kind}", json={"draft": DRAFTS[kind] | {"name": name}, **origin})
    assert answer.status_code == 200, answer.text
    return answer.json()


def opened(visitor, kind, key):
    """What the editor will say that its draft began from."""
    page = visitor.http.get(f"/workshop/{kind}/{key}").text
    return re.search(r'"key": "(?P<key>\w*)", "revision": "(?P<revision>\w*)"', page).groupdict()


def listed(visitor, path="/workshop"):
    """The names of the saved designs on a page, by key."""
    return dict(
        re.findall(r'id="design-(\w{20})".*?<bdi>(.*?)</bdi>', visitor.http.get(path).text, re.DOTALL)
    )


@both_kinds
def test_a_save_that_is_sent_again_makes_one_design(visit, kind):
    ann = visit()
    first = save(ann, kind, "one", revision="", id="draft")
    assert save(ann, kind, "one", revision="", id="draft") == save(ann, kind, "one") == first
    # The answer was lost, and the draft was changed before the next try.
    assert save(ann, kind, "two", revision="", id="draft")["conflict"]["key"] == first["key"]
    assert listed(ann) == {first["key"]: "one"}
    assert save(visit(), kind, "one", revision="", id="draft") != first


def test_a_file_that_is_added_twice_makes_one_design(visit):
    ann = visit()
    keys = [upload(ann, text) for text in (POND, TENS, POND, f"# again\n{TENS}", TENS.replace("tens", "10s"))]
    assert keys[:2] == keys[2:4]
    assert sorted(listed(ann).values()) == ["10s", "tens", "작은 pond"]


@both_kinds
def test_an_old_draft_replaces_only_what_its_maker_has_been_told_of(visit, kind):
    ann = visit()
    key = save(ann, kind, "first")["key"]
    old = opened(ann, kind, key)
    assert save(ann, kind, "second", **old) == save(ann, kind, "second", **old) == {"key": key}
    conflict = save(ann, kind, "third", **old)["conflict"]
    assert "“second” was saved again" in conflict["message"]
    assert listed(ann) == {key: "second"}
    assert save(ann, kind, "third", key=key, revision=conflict["revision"]) == {"key": key}
    assert listed(ann) == {key: "third"}
    ann.open(f"/workshop/{kind}/{key}/delete")
    assert listed(ann) == {}
    assert {save(ann, kind, "fourth", **old)["key"]: "fourth"} == listed(ann)


def test_a_full_workshop_takes_changes_and_retries_but_nothing_new(visit):
    ann = visit()
    keys = [save(ann, "boards", str(number))["key"] for number in range(MAX_DESIGNS)]
    assert save(ann, "boards", "99") == {"key": keys[-1]}
    assert save(ann, "boards", "changed", key=keys[0]) == {"key": keys[0]}
    assert "Delete one first" in ann.http.post("/workshop", data={"text": POND}).text


@both_kinds
def test_the_owner_can_copy_and_delete_the_designs_of_others_but_not_change_them(visit, server, kind):
    ann, owner = visit(), visit()
    owner.http.get(server.owner_path)
    hers, his = save(ann, kind, "hers")["key"], save(owner, kind, "his")["key"]
    assert listed(owner) == {his: "his"}
    assert hers not in owner.http.get("/tusks/new").text + owner.http.get("/pharaoh/new").text
    others = listed(owner, "/workshop/owner")
    assert (others[hers], his in others) == ("hers", False)
    assert ann.http.get("/workshop/owner").status_code == 403
    assert opened(owner, kind, hers) == {"key": "", "revision": ""}
    assert save(owner, kind, "overwritten", key=hers)["key"] != hers
    assert listed(ann) == {hers: "hers"}
    assert owner.open(f"/workshop/{kind}/{hers}/delete") == "/workshop/owner"
    assert listed(ann) == {}


def admit(visitor, teacher, school_class):
    visitor.http.get(re.search(r"/teach/key/[\w-]+", teacher.http.get(school_class).text)[0])


def test_a_private_link_lends_the_teachers_designs_but_cannot_change_them(visit):
    teacher, second, stranger = visit(), visit(), visit()
    board, tiles = upload(teacher, POND), upload(teacher, TENS)
    lesson, school_class, _ = open_lesson(teacher)
    admit(second, teacher, school_class)
    assert second.http.get(f"{lesson}/console").status_code == 200
    console = second.enter(f"{lesson}/console")
    for name in "AB":
        visit().enter(lesson).do("join", name=name)
    console.do("start-race", tiles=tiles)
    console.do("end-activity")
    console.do("start-tournament", board=board)
    assert listed(second) == listed(teacher)
    assert "/delete" not in second.http.get("/workshop").text
    assert second.http.post(f"/workshop/boards/{board}/delete").status_code == 404
    copy = save(second, "tiles", "tens", key=tiles)["key"]
    assert teacher.http.get(f"/workshop/tiles/{tiles}/file").text == TENS
    assert "tens (shared)" in teacher.http.get("/pharaoh/new").text

    # Sharing goes no further than the class, and ends with it.
    admit(stranger, second, open_lesson(second)[1])
    assert listed(stranger) == {copy: "tens"}
    assert stranger.http.get(f"/workshop/boards/{board}/file").status_code == 404
    teacher.open(f"{school_class}/delete")
    assert listed(second) == {copy: "tens"}
