"""The browser's stores answer as the server's do, before and after the app is opened again."""

import asyncio
import random
from collections import Counter

import pytest

from nolipan.learning.profiles import Note, Profile
from nolipan.learning.study import Study
from nolipan.pocket.log import PocketLog
from nolipan.pocket.profiles import PocketProfiles
from nolipan.runtime.log import LogError
from nolipan.store.opening import opened
from nolipan.store.profiles import SqlProfiles
from tests.pocket.device import MemoryDatabase
from tests.store.rows import AT, AWKWARD, change

ROOMS, PROFILES = "abcdef", "pq"


async def loaded(kind, database):
    store = kind(database)
    await store.load()
    return store


async def all_of_log(log):
    return [
        [await log.entries(room) for room in ROOMS],
        [
            await log.rooms(who, finished=done, limit=3, offset=1)
            for who in (None, "ann")
            for done in (False, True)
        ],
        [await log.best_score(who, "solo", before) for who in (None, "ann") for before in (None, AT + 20)],
    ]


async def all_of_profiles(profiles):
    return [
        await profiles.of("ann"),
        [await profiles.notes(one) for one in PROFILES],
        [await profiles.notes(one, ["puzzle"], AWKWARD) for one in PROFILES],
        [await profiles.summarize(one, list, ["practice"], latest=2) for one in PROFILES],
        [await profiles.studies(one, only) for one in PROFILES for only in (None, "a")],
    ]


def test_the_log_agrees_with_the_servers(tmp_path):
    async def compare(server):
        source, database, lengths = random.Random(1), MemoryDatabase(), Counter()
        pocket = await loaded(PocketLog, database)
        for moment in range(40):
            room = source.choice(ROOMS)
            score = source.choice([None, source.randrange(50)])
            listed = {"at": AT + moment, "finished": score is not None, "contest": "solo", "score": score}
            removing = source.random() < 0.2
            for log in (server, pocket):
                await (
                    log.unlist(room, "ann")
                    if removing
                    else log.commit([change(room, lengths[room], **listed)])
                )
            lengths[room] += not removing
            expected = await all_of_log(server)
            assert await all_of_log(pocket) == await all_of_log(await loaded(PocketLog, database)) == expected

    with opened(tmp_path) as (_, log):
        asyncio.run(compare(log))


def test_profiles_agree_with_the_servers(tmp_path):
    source = random.Random(2)

    def note(at):
        activity, outcome = source.choice(["puzzle", "practice"]), source.choice(["right", "wrong"])
        return Note(activity, source.choice([AWKWARD, "a"]), source.choice("12"), outcome, at)

    def study(at):
        return Study(source.choice("ab"), str(at), AWKWARD, "d3-d4", at)

    async def compare(server):
        database = MemoryDatabase()
        pocket = await loaded(PocketProfiles, database)
        for moment in range(120):
            one, at = source.choice(PROFILES), AT + 10 * moment
            method, *arguments = source.choice(
                [
                    ("add", Profile(one, ""), "ann", at, [note(at + step) for step in range(4)], [study(at)]),
                    ("save_study", one, study(at)),
                    ("delete_study", one, source.choice("ab")),
                    ("rename", Profile(one, f"{AWKWARD} {moment}")),
                    ("delete", one),
                    *[("note", one, note(at - source.random() * 100))] * 5,
                ]
            )
            for profiles in (server, pocket):
                await getattr(profiles, method)(*arguments)
            again = await loaded(PocketProfiles, database)
            assert (
                await all_of_profiles(pocket) == await all_of_profiles(again) == await all_of_profiles(server)
            )

    with opened(tmp_path) as (transactions, _):
        asyncio.run(compare(SqlProfiles(transactions)))


def test_what_could_not_be_saved_is_not_shown_as_saved():
    async def use():
        database = MemoryDatabase()
        log, profiles = await loaded(PocketLog, database), await loaded(PocketProfiles, database)
        await log.commit([change("a", 0)])
        await profiles.add(Profile("p", "Ann"), "ann", AT)
        before = await all_of_log(log), await all_of_profiles(profiles)
        database.full = True
        for attempt in (
            log.commit([change("a", 1, finished=True, contest="solo", score=3)]),
            profiles.note("p", Note("puzzle", "1", "1", "right", AT)),
            profiles.add(Profile("q", "Bo"), "ann", AT),
            profiles.rename(Profile("p", "Bo")),
            profiles.delete("p"),
        ):
            with pytest.raises(LogError):
                await attempt
        assert (await all_of_log(log), await all_of_profiles(profiles)) == before

    asyncio.run(use())


def test_a_replaced_tab_cannot_overwrite_a_move():
    async def use():
        database = MemoryDatabase()
        old, new = await loaded(PocketLog, database), await loaded(PocketLog, database)
        await new.commit([change("a", 0, at=1)])
        with pytest.raises(LogError):
            await old.commit([change("a", 0, at=2)])
        assert [entry.at for entry in await new.entries("a")] == [1]

    asyncio.run(use())
