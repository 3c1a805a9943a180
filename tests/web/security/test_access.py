"""Who may reach what. A route is taken to be private until it is listed here as open."""

import asyncio
from unittest.mock import Mock

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from nolipan.web.server.app import create_app
from tests.support.routes import ROUTES
from tests.support.server import PATIENCE, Server
from tests.web.school import School, ask, first_message, is_socket
from tests.web.teach.test_classes import open_lesson

_OPEN = {
    "GET": """
        / /games /join /join/{code} /language/{code} /healthz /phones /static/{file} /worksheets /workshop
        /teach /teach/list /teach/password /learn /profiles /daily /daily/{day} /daily/{day}/tusks
        /daily/{day}/pharaoh /tusks/new /tusks/open /tusks/rules /tusks/analysis /tusks/line /tusks/review
        /tusks/tutorial /tusks/puzzles /tusks/puzzles/next /tusks/puzzles/{number} /pharaoh/new /pharaoh/rules
        /pharaoh/explorer /pharaoh/facts /pharaoh/find /pharaoh/practice /pharaoh/tutorial
        /pharaoh/expedition /pharaoh/expedition/{pyramid} /pharaoh/treasures
        /pharaoh/expedition/{pyramid}/{chamber}
        /tusks/solved /tusks/solved/line /tusks/solved/proof
        /tusks/trail /tusks/trail/{number} /tusks/studies
        /homework /homework/{link} /homework/{link}/play
    """,
    "HEAD": "/healthz",
    "POST": """
        /teach /teach/list /teach/password /profiles /profiles/import /{game}/tutorial/done /tusks/new
        /tusks/open /tusks/puzzles/{number}/move /tusks/puzzles/{number}/hint /pharaoh/new /pharaoh/find/proof
        /pharaoh/find/give-up /pharaoh/practice/next /pharaoh/practice/proof /pharaoh/practice/help
        /pharaoh/practice/finish /pharaoh/tutorial/proof /workshop /workshop/boards /workshop/tiles
        /workshop/design
        /pharaoh/expedition/{pyramid}/{chamber}/begin /pharaoh/expedition/{pyramid}/{chamber}/proof
        /pharaoh/expedition/{pyramid}/{chamber}/help
        /tusks/trail/{number}/move /tusks/trail/{number}/hint
        /tusks/analysis /tusks/studies /tusks/studies/delete /tusks/studies/share /tusks/studies/open
        /homework/{link}/proof /homework/{link}/hint /homework/{link}/skip
    """,
    "SOCKET": """
        /tusks/analysis/socket /tusks/review/socket /workshop/assess/socket /workshop/odds/socket
        /workshop/playtest/socket
    """,
}
OPEN = {f"{method} {path}" for method, paths in _OPEN.items() for path in paths.split()}
# Whoever has the link may come in and watch.
BY_LINK = {
    "GET /play/{room_id}",
    "GET /play/{room_id}/qr.svg",
    "GET /play/{room_id}/record",
    "POST /play/{room_id}/remove",  # it changes only the asker's own list
    "SOCKET /play/{room_id}/socket",
    "GET /lesson/{lesson_id}",
    "SOCKET /lesson/{lesson_id}/socket",
}
PRIVATE = [route for route in ROUTES if route not in OPEN | BY_LINK]
POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


@pytest.fixture
def school(visit):
    return School(visit(), [visit(), visit()]).furnish()


def one_letter_off(token):
    return token[:-1] + ("a" if token[-1] != "a" else "b")


def is_let_in(visitor, route, path):
    if is_socket(route):
        return first_message(visitor, path)["type"] != "closed"
    status = ask(visitor, route, path).status_code
    assert status < 500, route
    return status not in (403, 404)


def test_every_route_listed_as_open_exists():
    assert (OPEN | BY_LINK) - set(ROUTES) == set()


def test_a_pupil_is_kept_out_of_every_private_route(school, server):
    pupil = school.pupils[0]
    open_lesson(pupil, "Teaching one class opens no other")
    pupil.http.headers["forwarded"] = "for=phone"  # the metrics are open on the server's own machine
    entered = [asked for asked in school.requests(PRIVATE, one_letter_off) if is_let_in(pupil, *asked)]
    assert entered == []

    # The same requests do reach something, and the pupil's deleted none of it.
    owners = [route for route in PRIVATE if "/owner" in route]
    assert not any(is_let_in(school.teacher, *asked) for asked in school.requests(owners, one_letter_off))
    teachers = [route for route in PRIVATE if route not in owners]
    assert [asked for asked in school.requests(teachers) if not is_let_in(school.teacher, *asked)] == []
    school.teacher.http.get(server.owner_path)
    assert all(is_let_in(school.teacher, *asked) for asked in school.requests(owners))


def test_what_is_anothers_cannot_be_named_in_a_query_a_form_a_cookie_or_an_action(school):
    pupil, board, tiles = school.pupils[0], school.designs["boards"], school.designs["tiles"]
    lesson, own_class, _ = open_lesson(pupil)
    for report in "report", "report.csv", "report.xlsx":
        named = {"lesson": school.lesson.rpartition("/")[2]}
        assert pupil.http.get(f"{own_class}/{report}", params=named).status_code == 404
        assert school.teacher.http.get(f"{school.school_class}/{report}", params=named).status_code == 200
    for visitor, statuses in (pupil, [404] * 4), (school.teacher, [200, 200, 303, 303]):
        answers = [
            visitor.http.get("/tusks/line", params={"board": board}),
            visitor.http.get("/pharaoh/explorer", params={"tiles": tiles}),
            visitor.http.post("/tusks/new", data={"board": board, "opponent": "screen"}),
            visitor.http.post("/pharaoh/new", data={"tiles": tiles, "table": "alone"}),
        ]
        assert [answer.status_code for answer in answers] == statuses
    console = pupil.enter(f"{lesson}/console")
    assert console.ask("start-race", tiles=tiles)["code"] == "no-such-page"
    assert console.ask("start-tournament", board=board)["code"] == "no-such-page"
    draft = {"name": "Overwritten", "grid": "square", "scoring": "most-herds", "start": "Y B"}
    assert pupil.http.post("/workshop/boards", json={"key": board, "draft": draft}).json()["key"] != board
    assert "Private-Board" in school.teacher.http.get(f"/workshop/boards/{board}/file").text
    pupil.http.cookies["nolipan-profile"] = school.profile
    assert "Private-Profile" not in pupil.http.get("/learn").text


def test_open_pages_show_a_visitor_only_their_own(school):
    pages = school.requests([route for route in OPEN if route.startswith("GET") and "language" not in route])
    marks = {school.game, school.school_class, school.profile, *school.designs.values()}
    marks |= {f"Private-{thing}" for thing in ("Player", "Profile", "Board", "Set")}

    def seen_by(visitor):
        text = "".join(ask(visitor, *asked, follow_redirects=True).text for asked in pages)
        return {mark for mark in marks if mark in text}

    assert seen_by(school.pupils[0]) == set()
    assert seen_by(school.teacher) == marks


def test_every_post_and_socket_checks_its_origin(school, server):
    here, teacher = server.url, school.teacher
    others = ["http://elsewhere.test", "null", f"{here}0", f"{here}.elsewhere.test", "http://127.0.0.1", ""]
    as_json = {"accept": "application/json"}
    for route, path in school.requests([route for route in ROUTES if not route.startswith(("GET", "HEAD"))]):
        if is_socket(route):
            for origin in others:
                with pytest.raises(InvalidStatus, match="403"):
                    first_message(teacher, path, origin=origin)
            assert first_message(teacher, path, origin=here)["type"] in ("view", "closed")
        else:
            for origin in others:
                answer = ask(teacher, route, path, headers=as_json | {"origin": origin})
                assert answer.json()["code"] == "foreign-origin", (route, origin)
            assert "foreign-origin" not in ask(teacher, route, path, headers=as_json | {"origin": here}).text


def test_every_answer_has_the_strict_policy(school):
    http = school.teacher.http
    answers = [ask(school.teacher, *asked) for asked in school.requests() if not is_socket(asked[0])]
    answers += [http.get("/nowhere"), http.put("/"), http.post("/teach", headers={"origin": "null"})]
    assert {200, 303, 400, 403, 404, 405} == {answer.status_code for answer in answers}
    host = http.base_url.netloc.decode()
    policy = f"{POLICY}; connect-src 'self' ws://{host} wss://{host}"
    for answer in answers:
        assert answer.headers["content-security-policy"] == policy, answer.url
        assert answer.headers["x-content-type-options"] == "nosniff"
        assert answer.headers["referrer-policy"] == "same-origin"  # a page's address may be a secret link


@pytest.mark.parametrize(
    "host", ["a.test; script-src *", "a.test *", "*.test", "a.test:*", "a.test,b", "a.test/x", "[::1]:80"]
)
def test_only_a_plain_host_gets_into_the_policy(visit, host):
    answer = visit().http.get("/join", headers={"host": host})
    assert answer.headers["content-security-policy"] == POLICY


def test_the_page_for_a_crash_has_the_strict_policy():
    """In this process, since no request makes the real server crash."""
    site = Mock(**{"settings.is_on.side_effect": RuntimeError})
    transport = httpx.ASGITransport(create_app(site), raise_app_exceptions=False)
    answer = asyncio.run(transport.handle_async_request(httpx.Request("GET", "http://127.0.0.1/healthz")))
    policy = f"{POLICY}; connect-src 'self' ws://127.0.0.1 wss://127.0.0.1"
    assert (answer.status_code, answer.headers.get("content-security-policy")) == (500, policy)


def test_tokens_are_long_and_share_nothing(visit):
    schools = [School(visit(), []) for _ in range(12)]
    kinds = [
        (48, [school.teacher.http.cookies["nolipan-visitor"] for school in schools]),
        (22, [school.key for school in schools]),
        (20, [school.lesson.rpartition("/")[2] for school in schools]),
        (20, [school.school_class.rpartition("/")[2] for school in schools]),
        (20, [school.teacher.open("/pharaoh/new", table="alone").rpartition("/")[2] for school in schools]),
    ]
    for length, tokens in kinds:
        assert min(map(len, tokens)) >= length
        # A counter or a clock would leave the first letters alike.
        assert all(len({token[place] for token in tokens}) > 1 for place in range(length - 1))


def test_a_visitor_cannot_choose_a_weak_token_and_no_script_can_read_one(visit, server):
    http = visit().http
    given = http.get("/", headers={"cookie": "nolipan-visitor=1234"}).headers["set-cookie"]
    assert len(given.partition(";")[0].removeprefix("nolipan-visitor=")) == 48
    for cookie in given, *http.get(server.owner_path).headers.get_list("set-cookie"):
        assert "HttpOnly" in cookie
        assert "SameSite=lax" in cookie


def test_tokens_stay_out_of_the_output_the_log_and_the_metrics(visit, server, tmp_path):
    password = "chalk-and-slate"
    with Server(tmp_path, "--log-level", "info", "--teacher-password", password) as own:
        teacher = visit(own)
        teacher.open("/teach/password", password=password)
        school = School(teacher, [visit(own), visit(own)]).furnish()
        for route, path in school.requests([*PRIVATE, *BY_LINK, "GET /join/{code}"]):
            for visitor in school.pupils[0], teacher:
                is_let_in(visitor, route, path)
            if is_socket(route):
                with pytest.raises(InvalidStatus):
                    first_message(teacher, path, origin="null")
        metrics = teacher.http.get("/metrics").text
        own.process.terminate()
        output = own.process.communicate(timeout=PATIENCE)[0] + own.errors()
    assert "/teach/key/{key}" in output
    assert "/teach/key/{key}" in metrics
    owners = own.owner_path.rpartition("/")[2]
    assert (own.banner.count(owners), len(owners), own.owner_path == server.owner_path) == (1, 22, False)
    cookies = [visitor.http.cookies["nolipan-visitor"] for visitor in (teacher, *school.pupils)]
    keys = [owners, password, teacher.http.cookies["nolipan-teacher"], *cookies]
    links = [path.rpartition("/")[2] for path in (school.game, school.lesson, school.school_class)]
    assert [secret for secret in (*keys, *links, school.key, school.code) if secret in output + metrics] == []
    assert password not in own.banner
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir() if file.is_file())
    assert b"Private-Player" in stored
    assert [key for key in keys if key.encode() in stored] == []
