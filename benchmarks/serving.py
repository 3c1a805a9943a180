"""The real server, for as long as a benchmark needs it."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def running_server(data: Path, **environment: str) -> Iterator[str]:
    """Yields its host and port."""
    with subprocess.Popen(
        [sys.executable, "-m", "nolipan", "--no-browser", "--port", "0", "--data", str(data)],
        env={**os.environ, "NOLIPAN_LANG": "en", **environment},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert server.stdout
            yield re.findall(r"127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()
