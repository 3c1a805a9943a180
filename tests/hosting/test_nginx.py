"""The manual's own configuration, in front of the real server."""

import asyncio
import json
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
from websockets.asyncio.client import connect

from tests.support.cases import TESTS
from tests.support.needs import missing
from tests.support.server import PATIENCE, eventually

MANUAL = TESTS.parent / "docs" / "hosting.md"


def _answers(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def nginx(folder, upstream):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or missing("nginx is not installed")
    certify = "openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out certificate.pem -subj /CN=test"
    subprocess.run([*certify.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    site = site.replace("127.0.0.1:8420", f"127.0.0.1:{upstream}").replace("/etc/nolipan", str(folder))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    around = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{around} http {{ access_log off; {paths} {site} }}")
    with subprocess.Popen([program, "-p", folder, "-e", "stderr", "-c", "nginx.conf"]) as process:
        try:
            eventually(lambda: process.poll() or _answers(port))
            yield f"127.0.0.1:{port}"
        finally:
            process.terminate()


async def answer_to_joining(address, trust, origin):
    """Not the threaded client, whose two threads share a TLS connection and now and then lose a message."""
    async with connect(address, ssl=trust, origin=origin, proxy=None, open_timeout=None) as pupil:
        await pupil.send(json.dumps({"id": "1", "type": "join", "name": "Bo"}))
        kinds = (json.loads(message)["type"] async for message in pupil)
        return await anext(kind async for kind in kinds if kind != "view")


def test_a_lesson_runs_over_tls(server, tmp_path):
    with nginx(tmp_path, server.port) as host:
        trust, origin = ssl.create_default_context(cafile=tmp_path / "certificate.pem"), f"https://{host}"
        with httpx.Client(base_url=origin, verify=trust, trust_env=False, timeout=PATIENCE) as teacher:
            teacher.get("/")
            assert [cookie.secure for cookie in teacher.cookies.jar] == [True]
            console = teacher.post("/teach", headers={"origin": origin}, follow_redirects=True)
            assert f"{origin}/teach/key/" in console.text
            assert teacher.get("/metrics").status_code == 403
            assert teacher.get("/static/common/base.css").headers["content-encoding"] == "gzip"
            profile = (TESTS / "learning" / "format-1.nolipan.json").read_bytes() + b" " * 2_000_000
            assert teacher.post("/profiles/import", files={"file": profile}).status_code == 303
        address = f"wss://{host}{console.url.path.removesuffix('/console')}/socket"
        assert asyncio.run(asyncio.wait_for(answer_to_joining(address, trust, origin), PATIENCE)) == "done"
