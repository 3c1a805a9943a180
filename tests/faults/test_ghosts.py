"""A server that could not say that someone left must not go on vouching for them to the others."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from nolipan.runtime.log import Change, Entry, Listing, LogError, TurnResult
from nolipan.runtime.presence import Presence
from nolipan.store import peers
from nolipan.store.database import postgres_address
from nolipan.store.opening import opened
from tests.support.server import PATIENCE

ROOM = "room"


def run(work):
    """In a thread, since a browser test may have left this one with an event loop."""
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, asyncio.wait_for(work, PATIENCE)).result()


async def turn(log, *here):
    """Who the other servers have, if this one's turn succeeds."""
    heard = []

    def play(news):
        heard.extend(news.elsewhere.visitors)
        return TurnResult([], Presence(set(here)))

    await log.take_turn(ROOM, 1, play)
    return heard


async def next_good_turn(log, *here):
    while True:
        with suppress(LogError):
            return await turn(log, *here)
        await asyncio.sleep(0.05)


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def logs(database):
    """Of two servers, with Ann on the first and Bo on the second."""

    async def seat(first, second):
        await first.commit([Change(Listing(ROOM, None, frozenset(), False, 0), [Entry(0, 0, 1, {})])])
        await turn(first, "ann")
        assert await turn(second, "bo") == ["ann"]

    address = postgres_address(database)
    with opened(address) as (_, first), opened(address) as (_, second):
        run(seat(first, second))
        yield first, second


def test_after_an_outage_nobody_is_present_until_their_server_says_so_again(postgres, database, logs):
    """Or else clocks would run through the outage, in which nobody could play."""
    first, second = logs
    others = "datname = current_database() AND pid <> pg_backend_pid()"
    postgres.execute(
        f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE {others}", database
    )

    async def recover():
        while len(postgres.execute(peers.ALIVE, database)) < 2:
            await asyncio.sleep(0.05)
        assert await next_good_turn(first, "ann") == []
        assert await next_good_turn(second, "bo") == ["ann"]

    run(recover())


def test_someone_whose_leaving_could_not_be_stored_is_gone_all_the_same(
    postgres, database, logs, monkeypatch
):
    first, second = logs
    monkeypatch.setattr(peers, "_ABANDONED_SECONDS", 0)

    async def leave():
        told = asyncio.Event()
        postgres.execute("ALTER TABLE presence ADD CONSTRAINT no_room CHECK (false) NOT VALID", database)
        second.follow(lambda room: room == ROOM and told.set())
        assert await turn(second, "bo") == ["ann"]
        with pytest.raises(LogError):
            await turn(first)
        await told.wait()
        assert await turn(second, "bo") == []

    run(leave())
