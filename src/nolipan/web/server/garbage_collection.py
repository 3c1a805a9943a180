"""Python's garbage collector stops every room while it works, so it is kept to short steps."""

import asyncio
import gc
import sys

# With a school connected, the usual thresholds give a pause of 30 ms each second and often one of 200.
_THRESHOLDS = 150, 1, 2**31 - 1
_GROWTH = 1.5
_LOOK_SECONDS = 2.0


async def collect_garbage() -> None:
    """Make automatic collections small, and run a full one only when memory has grown by half."""
    gc.set_threshold(*_THRESHOLDS)
    least = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        if sys.getallocatedblocks() > _GROWTH * least:
            gc.collect()
            least = sys.getallocatedblocks()
        else:
            least = min(least, sys.getallocatedblocks())
