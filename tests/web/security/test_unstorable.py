"""Text and numbers that PostgreSQL cannot take, sent every way that a visitor can, to a server on it."""

import json
import re
from urllib.parse import urlencode

import pytest

from tests.support.actions import fields_of
from tests.support.routes import ROUTES
from tests.support.server import Server
from tests.web.school import School, is_socket
from tests.workshop.samples import POND

NUL, HALF, HUGE = "a\0b", "a\ud800b", 2**70
_FORM = "application/x-www-form-urlencoded"
_PROOF = {"slot": 0, "text": "1+2"}
_BOARD = {"name": "a", "grid": "square", "scoring": "most-herds", "herd": 4, "start": "Y B"}
FORMS = {
    "/teach": {"title": "a"},
    "/teach/list": {"title": "a", "text": "Ann", "previewed": "No.\tName\n1\tAnn"},
    "/teach/password": {"password": ""},
    "/profiles": {"name": "a"},
    "/tusks/new": {"opponent": "screen", "name": "a", "second_name": "b", "board": "calf", "position": ""},
    "/tusks/open": {"text": "d3-d4"},
    "/pharaoh/new": {"table": "screen", "seat": "person", "seat_name": "b", "name": "a", "tiles": "standard"},
    "/workshop": {"text": POND},
}
BODIES = {
    "/pharaoh/find/proof": {"seed": 1, **_PROOF},
    "/pharaoh/practice/proof": {"kind": "times", "seed": 1, **_PROOF},
    "/tusks/studies": {
        "id": "a",
        "revision": "b",
        "replaces": [],
        "draft": {"header": "d3-d4", "title": "a", "game": [], "nodes": []},
    },
    "/workshop/boards": {"key": "", "draft": _BOARD},
}


@pytest.fixture(scope="module")
def strict(postgres, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--database", postgres.new_database()) as running:
        yield running


def failed_queries(http):
    return re.search(r"^nolipan_database_failures_total (.*)", http.get("/metrics").text, re.MULTILINE)[1]


def spoiled(fields, values):
    for name, value in fields.items():
        for bad in spoiled(value, values) if isinstance(value, dict) else values:
            yield fields | {name: bad}


def test_in_forms(visit, strict):
    http = visit(strict).http
    for path, form in FORMS.items():
        assert http.post(path, data=form).status_code == 303, path
        for bad in spoiled(form, [NUL, HALF.encode(errors="surrogatepass"), HUGE]):
            answer = http.post(path, content=urlencode(bad), headers={"content-type": _FORM})
            assert answer.status_code < 500, (path, bad)


def test_in_json(visit, strict):
    http = visit(strict).http
    for path, body in BODIES.items():
        assert http.post(path, json=body).status_code == 200, path
        for bad in spoiled(body, [NUL, HALF, HUGE]):
            answer = http.post(path, content=json.dumps(bad), headers={"content-type": "application/json"})
            assert answer.status_code < 500, (path, bad)


@pytest.mark.parametrize("bad", ["a%00b", "a%ED%A0%80b", str(HUGE)])
def test_in_paths_and_queries(visit, strict, bad):
    visitor = visit(strict)
    for route in ROUTES:
        method, pattern = route.split()
        path = re.sub(r"{\w+}", bad, pattern.replace("{desk}", "console").replace("{kind}", "boards"))
        if path != pattern and not is_socket(route):
            assert visitor.http.request(method, path).status_code in (303, 400, 403, 404), route
    for path in "/games?page=", "/join?code=", "/pharaoh/find?seed=", "/tusks/line?board=":
        assert visitor.http.get(path + bad).status_code in (400, 404), path


@pytest.mark.parametrize(
    "cookie",
    ["lesson", "profile", "name", "language", "owner", "visitor", "teacher"],
)
def test_in_cookies(visit, strict, cookie):
    http = visit(strict).http
    before = failed_queries(http)  # these pages would pass over one in silence
    for path in "/", "/learn", "/tusks/new", "/pharaoh/explorer":
        assert http.get(path, headers={"cookie": f'nolipan-{cookie}="a\\000b%00"'}).status_code == 200, path
    assert failed_queries(http) == before


def test_in_actions(visit, strict):
    school = School(visit(strict), [visit(strict)])
    school.console.do("start-race", teams=["A", "B"])
    school.console.do("next", round="1.0")
    for kind in "join", "pick", "rename", "claim", "answer-move", "choose-address":
        for bad in spoiled({"id": kind, **fields_of(kind, "1.1")}, [NUL, HALF, HUGE]):
            assert school.console.ask(kind, **bad).get("code") not in (None, "storage-failed"), bad
