"""Classes, profiles, designs and the owner's switches."""

import asyncio
from dataclasses import replace

from nolipan.classroom.classes import LessonLine, ListedPupil, SchoolClass
from nolipan.classroom.pupil_ids import listed_pupils, typed_id
from nolipan.classroom.roster import Entry
from nolipan.learning.profiles import Note, Profile
from nolipan.learning.study import Study
from nolipan.store.backup import restore
from nolipan.store.classes import SqlClasses
from nolipan.store.designs import SqlDesigns
from nolipan.store.opening import opened
from nolipan.store.profiles import SqlProfiles
from nolipan.store.settings import SqlSettings
from nolipan.workshop.designs import Design
from tests.store.rows import AT, AWKWARD, change, everything_in
from tests.store.test_backup import RELEASED


def test_a_class_is_shared_by_its_key_and_deleted_with_its_lessons(store, place):
    async def use(classes, log):
        made = SchoolClass("class", "key", AWKWARD, (Entry(1, AWKWARD),), AT)
        await classes.add(made, "ann")
        assert await classes.taught_by("bo") == []
        keys = ["key"] * 8 + ["other"]
        assert await asyncio.gather(*(classes.admit(key, "bo") for key in keys)) == ["class"] * 8 + [None]
        await classes.update(made := replace(made, title="5-2"))
        assert await classes.taught_by("bo", "class") == await classes.taught_by(None) == [made]
        await log.commit([change("lesson", 0, school_class="class", code="ACDEFG")])
        assert await log.room_with_code("ACDEFG") == ("lesson", True)
        assert await classes.lessons("class") == [LessonLine("lesson", AT, False)]
        assert await classes.delete("class") == ["lesson"]

    asyncio.run(use(SqlClasses(store[0]), store[1]))
    assert [name for name, rows in everything_in(place).items() if rows] == ["alembic_version"]


def test_what_is_kept_about_a_pupil_goes_with_the_pupil_and_the_rest_with_the_class(place):
    restore(RELEASED, place)
    before = everything_in(place)

    async def use(classes):
        (kept,) = await classes.taught_by(None)
        leaver, stayer, *others = listed_pupils(kept)
        assert await classes.pupils_with_records(kept.id) == {leaver.id, stayer.id}
        await classes.update(replace(kept, pupils=(stayer, *others)))
        after = everything_in(place)
        for name in ("pupil_levels", "comments", "assignments"):
            assert after[name] == [row for row in before[name] if row["pupil"] == stayer.id] != before[name]
        await classes.delete(kept.id)
        assert kept.id not in repr(everything_in(place))

    with opened(place) as (transactions, _):
        asyncio.run(use(SqlClasses(transactions)))
    assert everything_in(place)["units"] == before["units"]


def test_a_comment_is_replaced_erased_and_follows_a_typed_name_onto_the_list(store):
    async def use(classes):
        await classes.add(made := SchoolClass("class", "key", "5-2", (), AT), "ann")
        await classes.keep_comments("class", {typed_id(name): "first" for name in ("Bo Li", "Cy", "Di")})
        await classes.keep_comments("class", {typed_id("Bo Li"): AWKWARD, typed_id("Cy"): ""})
        assert await classes.comments("class") == {typed_id("Bo Li"): AWKWARD, typed_id("Di"): "first"}
        await classes.update(replace(made, pupils=(ListedPupil(1, "BO LI", "0a1b"),)))
        assert await classes.comments("class") == {"0a1b": AWKWARD}

    asyncio.run(use(SqlClasses(store[0])))


def test_a_profile_keeps_the_first_of_each_note(store):
    async def use(profiles):
        first, second = Note("puzzle", AWKWARD, "1", "wrong", AT), Note("practice", "a", "1", "right", AT + 1)
        await asyncio.gather(*(profiles.add(Profile("p", ""), "ann", AT, [first]) for _ in range(3)))
        await asyncio.gather(*(profiles.note("p", note) for note in [second] * 3))
        await profiles.note("p", replace(first, outcome="right"))
        await profiles.rename(Profile("p", AWKWARD))
        assert (await profiles.of("ann"), await profiles.of("bo")) == ([Profile("p", AWKWARD)], [])
        assert await profiles.notes("p") == [first, second]
        assert await profiles.notes("p", ["puzzle"]) == await profiles.notes("p", subject=AWKWARD) == [first]
        await profiles.delete("p")
        assert (await profiles.of(None), await profiles.notes("p")) == ([], [])

    asyncio.run(use(SqlProfiles(store[0])))


def test_a_study_is_replaced_and_deleted_and_goes_with_its_profile(store):
    async def use(profiles):
        first, second = Study("a", "1", AWKWARD, AWKWARD, AT), Study("b", "1", "", "d3-d4", AT + 1)
        await profiles.add(Profile("p", ""), "ann", AT, [], [first, second])
        await profiles.save_study("p", first := replace(first, revision="2", changed=AT + 2))
        await profiles.save_study("gone", first)
        assert (await profiles.studies("p"), await profiles.studies("p", "a")) == ([second, first], [first])
        await profiles.delete_study("p", "a")
        assert (await profiles.studies("p"), await profiles.studies("gone")) == ([second], [])
        await profiles.delete("p")
        assert await profiles.studies("p") == []

    asyncio.run(use(SqlProfiles(store[0])))


def test_a_design_stays_its_makers(store):
    async def use(designs):
        await designs.save(board := Design("d", "boards", AWKWARD, AWKWARD, AT), "ann")
        await designs.save(board := replace(board, name="Pond"), "owner")
        assert (await designs.of("ann", "d"), await designs.of("owner")) == ([board], [])
        await designs.delete("d")
        assert await designs.of(None) == []

    asyncio.run(use(SqlDesigns(store[0])))


def test_a_switch_is_turned_on_and_off(store):
    async def use(settings):
        for on in (True, True, False):
            await asyncio.gather(*(settings.turn("analysis-closed", on=on) for _ in range(8)))
            assert await settings.is_on("analysis-closed") == on

    asyncio.run(use(SqlSettings(store[0])))
