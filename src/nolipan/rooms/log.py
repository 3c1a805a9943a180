"""What the rooms need from storage, and how a room is rebuilt from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from pydantic import JsonValue

from nolipan.errors import NolipanError
from nolipan.pharaoh.game import Rules
from nolipan.rooms import events
from nolipan.rooms.pharaoh import PharaohRoom
from nolipan.rooms.room import Room
from nolipan.rooms.tusks import TusksRoom


class LogError(NolipanError):
    """Storage failed. What was being written may or may not be there."""


@dataclass(frozen=True)
class Entry:
    """One event as stored. `action` is set on the first event that an action caused."""

    number: int
    at: float
    format: int
    data: JsonValue
    action: str | None = None


@dataclass(frozen=True)
class Listing:
    """What lists and look-ups need to know of a room without reading its events."""

    id: str
    code: str | None
    people: frozenset[str]
    finished: bool
    updated: float
    contest: str | None  # solo games with the same contest compete for a personal best
    score: int | None


@dataclass(frozen=True)
class Change:
    listing: Listing
    entries: Sequence[Entry]


class Log(Protocol):
    """Every method may raise LogError."""

    async def commit(self, changes: Sequence[Change]) -> None:
        """Store all of it durably, or none of it."""

    async def entries(self, room: str) -> list[Entry]: ...

    async def room_with_code(self, code: str) -> str | None:
        """The newest, since a rematch keeps the code."""

    async def rooms(self, visitor: str | None, *, finished: bool, limit: int, offset: int = 0) -> list[str]:
        """One visitor's rooms, or with None everyone's, the latest first."""

    async def best_score(self, visitor: str, contest: str) -> int | None: ...


def contest_of(rules: Rules) -> str:
    return f"{rules.tile_set.name} {'expert' if rules.expert else 'standard'}"


def open_room(room_id: str, opened: events.Opened, at: float) -> Room:
    if isinstance(opened.setup, events.TusksSetup):
        return TusksRoom(room_id, opened, opened.setup, at)
    return PharaohRoom(room_id, opened, opened.setup, at)


def rebuild(room_id: str, entries: Sequence[Entry]) -> Room:
    first, *later = entries
    opened = events.decode(first.data, first.format)
    assert isinstance(opened, events.Opened)
    room = open_room(room_id, opened, first.at)
    for entry in later:
        room.apply(events.decode(entry.data, entry.format), entry.at)
    return room


def advance(
    room: Room, happened: Sequence[events.Event], at: float, action: str | None = None
) -> list[Entry]:
    """Apply events to a room, and return them as entries for the log."""
    at = max(at, room.updated)  # the log's time never runs backwards, even if the computer's does
    entries: list[Entry] = []
    for event in happened:
        entries.append(
            Entry(room.length, at, events.FORMAT, events.encode(event), None if entries else action)
        )
        room.apply(event, at)
    return entries


def founding(room_id: str, opened: events.Opened, at: float, played: Sequence[events.Event] = ()) -> Change:
    """The change that creates a room. If its seats are full it begins, and `played` follows."""
    room = open_room(room_id, opened, at)
    later = [] if room.has_vacancy else advance(room, [events.Began(), *played], at)
    return Change(listing_of(room), [Entry(0, at, events.FORMAT, events.encode(opened)), *later])


def listing_of(room: Room) -> Listing:
    contest, score = None, None
    if isinstance(room, PharaohRoom) and room.solo_score is not None:
        contest, score = contest_of(room.game.rules), room.solo_score
    people = frozenset(room.people)
    return Listing(room.id, room.opened.code, people, room.finished, room.updated, contest, score)
