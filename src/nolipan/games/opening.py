"""Creates the rooms of the two games, and describes them to a hub as the room type `GAMES`."""

import secrets
from collections.abc import Sequence

from nolipan.games import events
from nolipan.games.actions import Action
from nolipan.games.pharaoh.room import PharaohRoom
from nolipan.games.room import Room, first_events
from nolipan.games.seats import Seat
from nolipan.games.tusks.room import TusksRoom
from nolipan.runtime.hub import Hub
from nolipan.runtime.referee import RoomType
from nolipan.runtime.visitor import Visitor


def open_room(room_id: str, opened: events.Opened, at: float) -> Room:
    """Return the referee of the game that this first event sets up."""
    if isinstance(opened.setup, events.TusksSetup):
        return TusksRoom(room_id, opened, opened.setup, at)
    return PharaohRoom(room_id, opened, opened.setup, at)


GAMES = RoomType(events.Opened, open_room, events.Event, Action)


async def open_game(
    hub: Hub[Room],
    host: Visitor,
    setup: events.TusksSetup | events.PharaohSetup,
    seats: Sequence[Seat],
    played: Sequence[events.Event] = (),
) -> str:
    """Create a room and return its id. It gets a short code if it has a seat for a friend."""
    code = await hub.unused_code() if any(seat.vacant for seat in seats) else None
    opened = events.Opened(setup, tuple(seats), host.id, secrets.token_hex(16), code)
    return await hub.open(host, [*first_events(opened), *played])
