"""A damaged database is called damaged, and what can still be read is used."""

import asyncio

import pytest

from nolipan.rooms.log import Change, Entry
from nolipan.store.database import FILE_NAME
from nolipan.store.opening import opened
from tests.store.rows import change
from tests.support.damage import zero_page_with
from tests.support.refusals import refused


def overwrite(replacement):
    def damage(folder, text):
        file = folder / FILE_NAME
        file.write_bytes(file.read_bytes().replace(text.encode(), replacement * len(text)))

    return damage


@pytest.mark.parametrize("damage", [zero_page_with, overwrite(b"\0"), overwrite(b"\xff")])
def test_a_damaged_room_says_so_and_the_others_still_open(tmp_path, damage):
    marked = Change(change("second").listing, [Entry(0, 0, 1, "the mark" + "." * 4020)])
    with opened(tmp_path) as (_, log):
        asyncio.run(log.commit([change("first", *range(99)), marked, change("third", *range(99))]))
    damage(tmp_path, "the mark")
    with opened(tmp_path) as (_, log):
        with refused("storage-damaged") as raised:
            asyncio.run(log.entries("second"))
        assert "nolipan backup" in str(raised.value)
        assert len(asyncio.run(log.entries("first"))) == len(asyncio.run(log.entries("third"))) == 99
