import os
import subprocess

from tests.support.server import NOLIPAN


def nolipan(*arguments, typed="", language="en", encoding="utf-8", status=0):
    """Runs the command, checks its exit code, and returns all that it printed."""
    finished = subprocess.run(
        [*NOLIPAN, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding=encoding,
        env={**os.environ, "NOLIPAN_LANG": language, "PYTHONIOENCODING": encoding},
        timeout=180,
    )
    assert finished.returncode == status, finished.stderr
    assert "Traceback" not in finished.stderr
    return finished.stdout + finished.stderr
