import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

from tests.support.needs import missing
from tests.support.server import eventually


def test_running_out_of_handles_is_one_line_and_games_go_on(own_server, visit):
    if sys.platform != "linux":
        missing("Only Linux can limit the files of a running process")
    import resource

    ann, process = visit(own_server), own_server.process.pid
    player = ann.enter(ann.open("/tusks/new", opponent="screen"))
    player.until()
    in_use = len(list(Path(f"/proc/{process}/fd").iterdir()))
    _, most = resource.prlimit(process, resource.RLIMIT_NOFILE)
    resource.prlimit(process, resource.RLIMIT_NOFILE, (in_use + 10, most))
    with ExitStack() as stack:
        for _ in range(30):
            stack.enter_context(socket.create_connection(("127.0.0.1", own_server.port)))
        eventually(own_server.errors)
        with suppress(httpx.TransportError):
            ann.http.get("/tusks/rules", timeout=1)  # its template cannot be opened
        player.do("move", ply=0, move="d3-d4")
    assert visit(own_server).http.get("/tusks/rules").status_code == 200
    assert own_server.errors().count("run out of file handles") == 1
    assert "Traceback" not in own_server.errors()
