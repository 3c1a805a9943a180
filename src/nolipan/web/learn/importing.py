"""Reads an uploaded profile without holding up the server.

Decoding and parsing JSON are single calls into C, which stop every other thread while they run. A large file
is therefore read in a process of its own, and its notes come back in small batches.
"""

import asyncio
import multiprocessing
import pickle
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import chain

from nolipan.learning.profiles import Note, read_profile
from nolipan.workers.process import become_worker

_SMALL_BYTES = 128 * 1024  # read in a few milliseconds, which is not worth a process
_BATCH = 500
_one_at_a_time = ThreadPoolExecutor(1, "import")


async def read_upload(content: bytes) -> tuple[str, Iterable[Note]]:
    """Return the name and the notes in a profile's file. Raises NolipanError if it is not one."""
    if len(content) <= _SMALL_BYTES:
        return await asyncio.to_thread(read_profile, content)
    name, batches = await asyncio.wrap_future(_one_at_a_time.submit(_read_in_process, content))
    return name, chain.from_iterable(map(pickle.loads, batches))


def _read_in_process(content: bytes) -> tuple[str, list[bytes]]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), become_worker) as pool:
        return pool.submit(_read_in_batches, content).result()


def _read_in_batches(content: bytes) -> tuple[str, list[bytes]]:
    name, notes = read_profile(content)
    # In the order of the database's key, a batch changes a few pages of its index rather than hundreds.
    notes.sort(key=lambda note: (note.activity, note.subject, note.step))
    return name, [pickle.dumps(notes[first : first + _BATCH]) for first in range(0, len(notes), _BATCH)]
