"""Reads an uploaded profile without holding up the server.

Decoding and parsing JSON are single calls into C, which stop every other thread while they run. A large file
is therefore read in a worker process of its own, and its notes come back in small batches.
"""

import asyncio
import math
import pickle
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain

from nolipan.learning.profiles import Note, read_profile
from nolipan.learning.study import Study
from nolipan.workers.process import Job, WorkerProcess
from nolipan.workers.scheduler import Ticket

_SMALL_BYTES = 128 * 1024  # read in a few milliseconds, which is not worth a process
_BATCH = 500
_one_at_a_time = asyncio.Lock()


async def read_upload(content: bytes) -> tuple[str, Iterable[Note], list[Study]]:
    """Return the name, notes and studies in a profile's file. Raises NolipanError if it is not one."""
    if len(content) <= _SMALL_BYTES:
        return await asyncio.to_thread(read_profile, content)
    async with _one_at_a_time:
        with closing(WorkerProcess(cores=1, memory=math.inf)) as process:
            name, batches, studies = await process.first(Job(_read_in_batches, (content,)))
    return name, chain.from_iterable(map(pickle.loads, batches)), studies


def _read_in_batches(content: bytes, _ticket: Ticket) -> Iterator[tuple[str, list[bytes], list[Study]]]:
    name, notes, studies = read_profile(content)
    # In the order of the database's key, a batch changes a few pages of its index rather than hundreds.
    notes.sort(key=lambda note: (note.activity, note.subject, note.step))
    batches = [pickle.dumps(notes[first : first + _BATCH]) for first in range(0, len(notes), _BATCH)]
    yield name, batches, studies
