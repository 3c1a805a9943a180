"""However many notes a profile has, other work gets its turn at the database."""

import asyncio
import threading

from nolipan.learning.profiles import Note, Profile
from nolipan.store.profiles import SqlProfiles
from tests.support.server import PATIENCE

NOTES = [Note("practice", str(number), "", "right", 2e9 - number, "times") for number in range(1700)]


def test_a_write_goes_ahead_while_a_profile_is_being_read(store):
    reading, written = threading.Event(), threading.Event()

    def slowly(notes):
        first = next(notes)
        reading.set()
        assert written.wait(PATIENCE / 20)
        return [first, *notes]

    async def use(profiles):
        await profiles.add(Profile("p", ""), "ann", 1, NOTES)
        read = asyncio.create_task(profiles.summarize("p", slowly))
        await asyncio.to_thread(reading.wait, PATIENCE)
        await profiles.add(Profile("q", ""), "bo", 1)
        written.set()
        assert await read == NOTES[::-1]
        assert await profiles.summarize("p", list, latest=3) == NOTES[2::-1]

    asyncio.run(use(SqlProfiles(store[0])))


def test_a_long_profile_is_stored_in_parts_but_appears_whole_and_is_deleted_whole(store):
    async def use(profiles):
        def failing():
            yield from NOTES
            raise OSError

        (failure,) = await asyncio.gather(
            profiles.add(Profile("half", ""), "ann", 1, failing()), return_exceptions=True
        )
        assert isinstance(failure, OSError)
        assert 0 < len(await profiles.notes("half")) < len(NOTES)
        await profiles.add(Profile("whole", ""), "ann", 2, [*NOTES, *NOTES[:5]])
        assert await profiles.of("ann") == [Profile("whole", "")]
        await profiles.delete("half")
        assert (await profiles.notes("half"), await profiles.of(None)) == ([], [Profile("whole", "")])
        assert len(await profiles.notes("whole")) == len(NOTES)

    asyncio.run(use(SqlProfiles(store[0])))
