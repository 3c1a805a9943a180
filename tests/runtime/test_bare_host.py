import json
import subprocess
import sys
from pathlib import Path

from tests.support.server import PATIENCE


def test_both_games_are_played_to_the_end_without_threads_processes_sql_or_a_web_framework():
    command = [sys.executable, Path(__file__).with_name("bare_host.py")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE, check=False)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "tusks played out": True,
        "tusks movers": ["blue", "yellow"],
        "pharaoh played out": True,
        "pharaoh computer scored": True,
    }
