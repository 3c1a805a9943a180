"""Designs that are saved at the same moment, and those that a class's teachers share."""

import asyncio

from nolipan.classroom.classes import SchoolClass
from nolipan.store.classes import SqlClasses
from nolipan.store.designs import SqlDesigns
from nolipan.workshop.designs import Design
from nolipan.workshop.saving import ChangedError, Origin
from tests.store.rows import AT


def design(key, text):
    return Design(key, "boards", "Pond", text, AT)


def test_saves_that_arrive_together_see_each_other(store):
    async def use(designs):
        twins = [designs.save(design(str(key), "same"), "ann", Origin().decide) for key in range(8)]
        (stored,) = set(await asyncio.gather(*twins))
        origin = Origin(stored.id, stored.revision)
        rivals = [designs.save(design("new", str(text)), "ann", origin.decide) for text in range(8)]
        results = await asyncio.gather(*rivals, return_exceptions=True)
        assert [one for one in results if not isinstance(one, ChangedError)] == await designs.of("ann")

    asyncio.run(use(SqlDesigns(store[0])))


def test_designs_are_shared_among_those_who_teach_a_class(store):
    async def use(designs, classes):
        await classes.add(SchoolClass("class", "key", "", (), AT), "ann")
        await classes.admit("key", "bo")
        anns, bos, cys = [await designs.save(design(maker, maker), maker) for maker in ("ann", "bo", "cy")]
        assert await designs.shared_with("bo") == [anns]
        assert await designs.shared_with("bo", design_id="cy") == await designs.shared_with("cy") == []
        assert await designs.shared_with("cy", "class") == [anns, bos]
        assert await designs.of_others("ann", 1, 5) == [cys]

    asyncio.run(use(SqlDesigns(store[0]), SqlClasses(store[0])))
