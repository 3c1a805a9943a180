"""How long other visitors wait while one imports, reads, exports and deletes a profile of the largest size.

Another visitor saves a note twenty times a second meanwhile. That needs both the event loop and the database,
as an answer in a lesson does.
"""

import json
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from serving import running_server

_NOTES = 235_000  # just under 16 MB
_GAP_SECONDS = 0.05


def _large_profile() -> bytes:
    notes = [["practice", str(n * 7919**3 % 2**48), "", "right", 1.7e9 + n, "times"] for n in range(_NOTES)]
    return json.dumps({"nolipan-profile": 1, "name": "하늘", "notes": notes}, ensure_ascii=False).encode()


def _measure(name: str, job: Callable[[], httpx.Response | None], other: httpx.Client) -> None:
    waits: list[float] = []
    with ThreadPoolExecutor(1) as thread:
        began, running = time.perf_counter(), thread.submit(job)
        while not (waits and running.done()):
            asked = time.perf_counter()
            other.post("/tusks/tutorial/done").raise_for_status()
            waits.append(time.perf_counter() - asked)
            time.sleep(_GAP_SECONDS)
        if (response := running.result()) and response.is_error:
            response.raise_for_status()
    print(f"{name:<10} took {time.perf_counter() - began:5.1f} s, longest wait {1000 * max(waits):5.0f} ms")


def main() -> None:
    content = _large_profile()
    with tempfile.TemporaryDirectory() as data, running_server(Path(data)) as address:
        learner, other = (
            httpx.Client(base_url=f"http://{address}", timeout=None, trust_env=False) for _ in range(2)
        )
        for visitor in learner, other:
            visitor.get("/learn")
        print(f"A profile of {_NOTES:,} notes and {len(content) / 2**20:.1f} MB")
        _measure("idle", lambda: time.sleep(3), other)
        _measure("import", lambda: learner.post("/profiles/import", files={"file": content}), other)
        path = f"/profiles/{learner.cookies['nolipan-profile']}"
        _measure("progress", lambda: learner.get("/learn"), other)
        _measure("practice", lambda: learner.post("/pharaoh/practice/next"), other)
        _measure("export", lambda: learner.get(f"{path}/export"), other)
        _measure("delete", lambda: learner.post(f"{path}/delete"), other)


if __name__ == "__main__":
    main()
