"""One server, set up by its environment as a school's would be."""

import asyncio
import os
import sqlite3
import time
from contextlib import closing

import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from nolipan.store.backup import restore
from nolipan.store.database import FILE_NAME
from nolipan.web.server.hosting import read_proxies
from nolipan.web.server.listening import listen
from nolipan.web.server.network import is_loopback
from tests.store.test_backup import RELEASED
from tests.support.refusals import refused
from tests.support.server import PATIENCE, Server, eventually
from tests.support.terminal import nolipan

PASSWORD, TOKEN = "햇살 가득한 교실", "a-token-that-the-school-chose"
BEHIND_A_PROXY = {"x-forwarded-for": "203.0.113.7", "x-forwarded-proto": "https"}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    data = tmp_path_factory.mktemp("school")
    restore(RELEASED, data)
    with closing(sqlite3.connect(data / FILE_NAME)) as database, database:
        days_ago = "? - 86400 * CASE WHEN finished THEN 31 ELSE 29 END"
        database.execute(f"UPDATE rooms SET updated = {days_ago}", [time.time()])
    settings = {"TEACHER_PASSWORD": PASSWORD, "OWNER_TOKEN": TOKEN, "LOG_LEVEL": "info", "KEEP_DAYS": "30"}
    with Server(data, env={f"NOLIPAN_{name}": value for name, value in settings.items()}) as server:
        yield server


def test_old_rooms_expire_and_their_class_stays(school, visit):
    eventually(lambda: "Erased 2 rooms" in school.errors())
    owner = visit(school)
    assert owner.http.get(f"/owner/{TOKEN}", follow_redirects=True).text.count('href="/play/') == 1
    assert "5-2" in owner.http.get("/teach").text


def test_a_class_is_opened_only_with_the_password_and_joined_without(school, visit):
    teacher, pupil = visit(school), visit(school)
    for path in ("/teach", "/teach/list"):
        assert teacher.http.get(path).headers["location"] == "/teach/password"
        assert teacher.http.post(path, data={"text": "Ann", "previewed": "1 Ann"}).status_code == 403
    assert teacher.http.post("/teach/password", data={"password": "햇살"}).status_code == 403
    assert teacher.open("/teach/password", password=f" {PASSWORD} ") == "/teach"
    pupil.enter(teacher.open("/teach").removesuffix("/console")).do("join", name="Bo")
    pupil.http.cookies["nolipan-teacher"] = teacher.http.cookies["nolipan-teacher"]
    assert pupil.http.post("/teach").status_code == 403


def test_guessing_the_password_shuts_out_only_the_guesser(school, visit):
    guesser, teacher = visit(school), visit(school)
    tries = [*map(str, range(13)), PASSWORD]
    statuses = [guesser.http.post("/teach/password", data={"password": one}).status_code for one in tries]
    assert (statuses[:10], statuses[-1]) == ([403] * 10, 429)
    teacher.open("/teach/password", password=PASSWORD)


def test_requests_are_logged_and_counted_without_their_secrets(school, visit):
    owner = visit(school)
    owner.http.get(f"/owner/{TOKEN}")
    lesson = owner.open("/teach").removesuffix("/console")
    visit(school).enter(lesson).do("join", name="Wilhelmina")
    assert school.metric('nolipan_requests_total{route="/owner/{token}",status="303"}') >= 1
    assert school.metric("nolipan_action_seconds_count") >= 1
    assert "GET /owner/{token} 303" in school.errors()
    told = school.banner + school.errors() + owner.http.get("/metrics").text
    for secret in (TOKEN, PASSWORD, lesson.rpartition("/")[2], "Wilhelmina", *owner.http.cookies.values()):
        assert secret not in told


def test_from_outside_metrics_need_the_token_and_cookies_need_tls(school, visit):
    http = visit(school).http
    assert http.get("/metrics", headers=BEHIND_A_PROXY).status_code == 403
    assert http.get("/metrics", headers=BEHIND_A_PROXY | {"authorization": f"Bearer {TOKEN}"}).is_success
    cookies = http.get("/language/ko", headers=BEHIND_A_PROXY).headers.get_list("set-cookie")
    assert [cookie.endswith("; Secure") for cookie in cookies] == [True, True]


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--owner-token", "short", "at least 16"),
        ("--host", "1::2::3", "Cannot listen on 1::2::3"),
        ("--trusted-proxy", "127.0.0.1, nginx", "not “nginx”"),
    ],
)
def test_a_wrong_setting_is_named(flag, value, cause, tmp_path):
    assert cause in nolipan("serve", "--no-browser", "--port", 0, "--data", tmp_path, flag, value, status=2)


def test_text_that_cannot_be_a_host_is_refused():
    with refused("cannot-listen"):
        listen("학교..", 0)


def test_a_server_on_both_kinds_of_address_knows_its_proxy_and_itself():
    async def scheme(scope, *_):
        return scope["scheme"]

    def seen_from(address):
        scope = {"type": "http", "scheme": "http", "client": (address, 1)}
        scope["headers"] = [(b"x-forwarded-proto", b"https")]
        return asyncio.run(
            ProxyHeadersMiddleware(scheme, read_proxies("127.0.0.1, 192.0.2.9/24"))(scope, None, None)
        )

    addresses = ["127.0.0.1", "::ffff:127.0.0.1", "::ffff:192.0.2.200", "::ffff:192.0.3.1"]
    assert list(map(seen_from, addresses)) == ["https", "https", "https", "http"]
    assert list(map(is_loopback, addresses)) == [True, True, False, False]


@pytest.mark.skipif(os.name != "posix", reason="Windows has no SIGTERM")
def test_a_server_stops_quietly_however_soon_it_is_told_to(own_server):
    own_server.process.terminate()
    assert (own_server.process.wait(PATIENCE), own_server.errors()) == (0, "")
