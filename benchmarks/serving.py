"""The real server, for as long as a benchmark needs it."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def server_process(data: Path, **environment: str) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """Yields it with its host and port. The shell's own settings could point it at real games."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NOLIPAN_")}
    with subprocess.Popen(
        [sys.executable, "-m", "nolipan", "--no-browser", "--port", "0"],
        env={**inherited, "NOLIPAN_LANG": "en", "NOLIPAN_DATA": str(data), **environment},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout
            yield server, re.findall(r"127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()


@contextmanager
def running_server(data: Path, **environment: str) -> Iterator[str]:
    with server_process(data, **environment) as (_, address):
        yield address
