import json
import subprocess
import sys

from tests.support.cases import TESTS


def test_the_load_benchmark_plays_every_seat_and_loses_nothing():
    small = ["--rooms", "2", "--seats", "3", "--seconds", "0.6", "--round", "0.3", "--json"]
    figures = json.loads(
        subprocess.check_output([sys.executable, TESTS.parent / "benchmarks/load.py", *small])
    )
    assert (figures["seats"], figures["lost"]) == (6, 0)
    assert figures["spread"]["actions"] == figures["burst"]["actions"] == 2 * 2 * (3 + 1)
    assert figures["p99_ms"] == max(figures[shape]["p99_ms"] for shape in ("spread", "burst"))
