"""Threads that are set aside for one sort of slow work, so that no live room waits behind it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from nolipan.runtime.offload import Offload


def own_threads(count: int, name: str) -> Offload:
    """Return a function like `asyncio.to_thread` that has `count` threads to itself."""
    threads = ThreadPoolExecutor(count, name)
    return lambda work, /, *args, **kwargs: asyncio.wrap_future(threads.submit(work, *args, **kwargs))
