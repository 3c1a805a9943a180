"""How long a new user waits: for the first page, and for the computer's first move on a cold Numba cache."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

from serving import running_server

TARGETS = {"first_page": 2.0, "first_move": 30.0}


def first_start(folder: Path) -> dict[str, float]:
    """Seconds from the command, with no database and nothing compiled."""
    began = time.perf_counter()
    with (
        running_server(folder / "data", NUMBA_CACHE_DIR=str(folder / "numba")) as address,
        httpx.Client(base_url=f"http://{address}", trust_env=False, verify=False) as http,
    ):
        http.get("/", headers={"accept-language": "ko"}).raise_for_status()
        first_page = time.perf_counter() - began
        game = http.post("/tusks/new", data={"colour": "blue", "level": "8"}).headers["location"]
        _await_move(f"ws://{address}{game}/socket")
        return {"first_page": first_page, "first_move": time.perf_counter() - began}


def _await_move(address: str) -> None:
    with connect(address, proxy=None) as socket:
        view = json.loads(socket.recv())["view"]
        if view["engineWarm"]:
            sys.exit("The cache was not cold, or the page was not told of the wait.")
        while len(view["frames"]) < 2:
            view = json.loads(socket.recv())["view"]


def bare_imports() -> float:
    """The baseline: a Python that only imports the server's libraries."""
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import fastapi, jinja2, sqlalchemy, typer, uvicorn"], check=True)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    runs = []
    for _ in range(options.runs):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            runs.append({**first_start(Path(folder)), "bare_imports": bare_imports()})
    medians = {name: round(statistics.median(run[name] for run in runs), 2) for name in runs[0]}
    if options.json:
        print(json.dumps(medians))
    else:
        for name, target in TARGETS.items():
            print(f"{name:12} {medians[name]:6.2f} s   target {target:g} s")
        print(f"The first page takes {medians['first_page'] / medians['bare_imports']:.1f}× the imports.")
    sys.exit(any(medians[name] > target for name, target in TARGETS.items()))


if __name__ == "__main__":
    main()
