"""The health check fails when a game could not be stored, and costs one small write however many ask."""

import asyncio
import os

import sqlalchemy as sa

from nolipan.store.database import FILE_NAME
from nolipan.store.health import StorageHealth
from nolipan.store.opening import opened
from tests.store.rows import everything_in


def test_many_who_ask_share_one_write_that_leaves_nothing(store, place, monkeypatch):
    monkeypatch.setattr("nolipan.store.health.FRESH_SECONDS", 3600)
    before, health, commits = everything_in(place), StorageHealth(store[0]), []
    sa.event.listen(store[0].engine, "commit", commits.append)

    async def ask():
        return [*await asyncio.gather(*(health.can_store() for _ in range(50))), await health.can_store()]

    assert all(asyncio.run(ask()))
    assert (len(commits), everything_in(place)) == (1, before)


def test_a_database_that_only_reads_is_noticed_and_so_is_its_recovery(store, monkeypatch):
    monkeypatch.setattr("nolipan.store.health.FRESH_SECONDS", 0)
    transactions, health, read_only = store[0], StorageHealth(store[0]), True

    @sa.event.listens_for(transactions.engine, "checkout")
    def limit(connection, *_):
        setting = "SET transaction_read_only" if transactions.shared else "PRAGMA query_only"
        connection.cursor().execute(f"{setting} = {read_only}")

    assert not asyncio.run(health.can_store())
    read_only = False
    assert asyncio.run(health.can_store())


def test_a_database_that_is_emptied_under_a_server_takes_nothing_more(tmp_path):
    with opened(tmp_path) as (transactions, _):
        os.truncate(tmp_path / FILE_NAME, 0)
        assert not asyncio.run(StorageHealth(transactions).can_store())
