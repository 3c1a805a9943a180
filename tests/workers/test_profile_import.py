import asyncio
import json
import multiprocessing
from concurrent.futures import ThreadPoolExecutor

from nolipan.learning.profiles import read_profile
from nolipan.workers.profile_import import read_upload
from tests.learning.test_profiles import SAVED
from tests.support.server import PATIENCE, eventually


def test_a_large_profile_comes_back_whole_and_leaves_no_process():
    data = json.loads(SAVED.read_text(encoding="utf-8"))
    activity, subject, step, outcome, at, detail = data["notes"][0]
    data["notes"] = [[activity, subject, step, outcome, at + later, detail] for later in range(5001)]
    content, others = json.dumps(data).encode(), set(multiprocessing.active_children())
    with ThreadPoolExecutor() as pool:  # a browser test may have left this thread with an event loop
        name, notes, studies = pool.submit(
            asyncio.run, asyncio.wait_for(read_upload(content), PATIENCE)
        ).result()
    assert not isinstance(notes, list), "it was small enough to be read without a process"
    assert (name, list(notes), studies) == read_profile(content)
    eventually(lambda: set(multiprocessing.active_children()) <= others)
