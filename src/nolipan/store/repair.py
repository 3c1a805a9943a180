"""Makes a copy of a damaged database consistent, so that it restores and everything in it opens."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from itertools import takewhile
from typing import Any

import sqlalchemy as sa

from nolipan.classroom.activities import LESSONS
from nolipan.classroom.lesson.events import LessonOpened
from nolipan.games.opening import GAMES
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.runtime.log import Change, Entry
from nolipan.runtime.referee import Referee
from nolipan.store.log import erase_rooms, write_changes
from nolipan.store.tables import classes, events, notes, profiles, rooms, studies


def rooms_cut_short(connection: sa.Connection, last_numbers: Mapping[object, int]) -> set[str]:
    """Return the rooms that lack an event, in the middle or at the end.

    `last_numbers` holds the number of each room's last event, as far as that is known.
    """
    updated = {row.id: row.updated for row in connection.execute(sa.select(rooms.c.id, rooms.c.updated))}
    cut = set(updated)
    totals = sa.select(events.c.room, sa.func.count(), sa.func.max(events.c.number), sa.func.max(events.c.at))
    for room, count, last, at in connection.execute(totals.group_by(events.c.room)):
        if count > max(last, last_numbers.get(room, 0)) and at >= updated.get(room, at):
            cut.discard(room)
        else:
            cut.add(room)
    return cut


def has_orphans(connection: sa.Connection) -> bool:
    """Return whether any row belongs to a class, room or profile that is missing."""
    return connection.exec_driver_sql("PRAGMA foreign_key_check").first() is not None


def repair(connection: sa.Connection, cut: set[str]) -> list[Phrase]:
    """End each cut room before its gap, rebuild what the events can tell, and drop what belongs to nothing.

    Returns a sentence for each thing that is no longer as it was.
    """
    unlisted = sa.select(events.c.room).where(events.c.room.not_in(sa.select(rooms.c.id))).distinct()
    said = [
        sentence
        for room in sorted(cut.union(connection.scalars(unlisted)))
        if (sentence := _rewrite_room(connection, room, is_cut=room in cut))
    ]
    said += _rebuild_classes(connection) + _rebuild_profiles(connection)
    for table, row, *_ in connection.exec_driver_sql("PRAGMA foreign_key_check").all():
        connection.exec_driver_sql(f"DELETE FROM {table} WHERE rowid = ?", (row,))
    return said


def rows_lost(had: Mapping[str, int | None], saved: Mapping[str, int]) -> list[Phrase]:
    """Say what is missing from each damaged table, given how many rows it had where that is known."""
    contents = {
        "classes": phrase("Classes"),
        "teachers": phrase("Teachers' devices"),
        "rooms": phrase("Games and lessons"),
        "members": phrase("Entries in lists of games"),
        "events": phrase("Moves and answers"),
        "pupil_levels": phrase("Pupils' levels"),
        "comments": phrase("Comments for parents"),
        "class_plans": phrase("Classes' settings"),
        "units": phrase("Saved plans"),
        "homework": phrase("Homework"),
        "assignments": phrase("Pupils' homework"),
        "pocket_addresses": phrase("Addresses for homework"),
        "profiles": phrase("Profiles"),
        "notes": phrase("Results of practice and puzzles"),
        "studies": phrase("Saved studies"),
        "designs": phrase("Boards and tile sets"),
        "switches": phrase("The owner's settings"),
    }
    return [
        phrase("{what}: some may be missing.", what=contents.get(table, table))
        if count is None
        else phrase(
            "{what}: {lost} of {all} are missing.",
            what=contents.get(table, table),
            lost=count - saved[table],
            all=count,
        )
        for table, count in had.items()
        if count is None or count > saved[table]
    ]


def _rewrite_room(connection: sa.Connection, room_id: str, *, is_cut: bool) -> Phrase | None:
    """Store a room anew from its events, so that lists agree with them. Return what it lost, if any."""
    listed = connection.execute(rooms.select().filter_by(id=room_id)).first()
    stored = _entries(connection, room_id)
    kept = _before_the_gap(stored) if is_cut else stored
    name = _name_of(
        connection, listed.school_class if listed else None, listed.created if listed else stored[0].at
    )
    erase_rooms(rooms.c.id == room_id, connection)
    connection.execute(events.delete().filter_by(room=room_id))
    if (room := _rebuilt(room_id, kept)) is None:
        return phrase("{room}: lost.", room=name)
    write_changes([Change(room.listing(), kept)], connection)
    connection.execute(rooms.update().filter_by(id=room_id).values(created=kept[0].at))
    if not is_cut:
        return None
    return phrase("{room}: saved only as it stood at {time}.", room=name, time=_moment(kept[-1].at))


def _entries(connection: sa.Connection, room_id: str) -> list[Entry]:
    """Return all of a room's events. Unlike the log, this reads past a gap."""
    query = sa.select(*(events.c[name] for name in Entry.__annotations__)).where(events.c.room == room_id)
    return [Entry(*row) for row in connection.execute(query.order_by(events.c.number))]


def _before_the_gap(entries: list[Entry]) -> list[Entry]:
    """Return the events before the first gap, without those of the last action, which may lack some.

    The events of one action are known by their sharing a time.
    """
    unbroken = [entry for number, entry in enumerate(entries) if entry.number == number]
    return list(takewhile(lambda entry: entry.at < unbroken[-1].at, unbroken))


def _rebuilt(room_id: str, entries: list[Entry]) -> Referee[Any, Any] | None:
    for kind in (GAMES, LESSONS):
        with suppress(ValueError):  # it is of the other kind, or an event is garbled
            return kind.rebuild(room_id, entries)
    return None


def _name_of(connection: sa.Connection, school_class: str | None, began: float) -> Phrase:
    if school_class is None:
        return phrase("The game of {time}", time=_moment(began))
    title = connection.scalar(sa.select(classes.c.title).filter_by(id=school_class))
    return phrase("The lesson of {time} in “{title}”", time=_moment(began), title=title or "?")


def _moment(at: float) -> str:
    return f"{datetime.fromtimestamp(at):%Y-%m-%d %H:%M}"


def _rebuild_classes(connection: sa.Connection) -> list[Phrase]:
    """Rebuild each missing class from its last lesson, which begins with the class's title and list."""
    missing = rooms.c.school_class.is_not(None) & rooms.c.school_class.not_in(sa.select(classes.c.id))
    lessons = connection.execute(rooms.select().where(missing).order_by(rooms.c.created))
    said = []
    for class_id, last in {lesson.school_class: lesson for lesson in lessons}.items():
        opened = LESSONS.read_event(_entries(connection, last.id)[0])
        assert isinstance(opened, LessonOpened)
        row = {
            "id": class_id,
            "key": secrets.token_urlsafe(16),
            "title": opened.title,
            "created": last.created,
        }
        connection.execute(classes.insert(), {**row, "pupils": [asdict(pupil) for pupil in opened.listed]})
        said.append(
            phrase(
                "The class “{title}”: rebuilt from its last lesson, with a new private link.",
                title=opened.title,
            )
        )
    return said


def _rebuild_profiles(connection: sa.Connection) -> list[Phrase]:
    """Give work that lost its profile a new one. It belongs to no browser; the owner can open it."""
    work = sa.union_all(
        sa.select(notes.c.profile, notes.c.at), sa.select(studies.c.profile, studies.c.changed)
    ).subquery()
    orphaned = sa.select(work.c.profile, sa.func.min(work.c.at)).group_by(work.c.profile)
    found = connection.execute(orphaned.where(work.c.profile.not_in(sa.select(profiles.c.id)))).all()
    for number, (profile, began) in enumerate(found, 1):
        connection.execute(
            profiles.insert(), {"id": profile, "visitor": "", "name": f"? {number}", "created": began}
        )
    nameless = phrase(
        "Profiles that lost their names, and open only from the owner's link: {count}.", count=len(found)
    )
    return [nameless] if found else []
