import subprocess
import sys

# In a process of its own, whose memory and collector nothing else has touched.
OLD_CYCLES = """
import asyncio, sys, weakref
from nolipan.web.server import garbage_collection

class Page:
    pass

async def main():
    garbage_collection._LOOK_SECONDS = 0.01
    chore = asyncio.create_task(garbage_collection.collect_garbage())
    await asyncio.sleep(0)
    page = Page()
    page.itself, page.load = page, [[] for _ in range(sys.getallocatedblocks())]
    page = weakref.ref(page)
    print(page() is None)
    await asyncio.sleep(0.1)
    print(page() is None)

asyncio.run(main())
"""


def test_old_garbage_is_collected_once_memory_has_grown():
    assert subprocess.check_output([sys.executable, "-c", OLD_CYCLES], text=True).split() == ["False", "True"]
