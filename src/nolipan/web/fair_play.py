"""Keeps the pages that give answers away from those who are playing against people."""

import time

from starlette.requests import HTTPConnection

from nolipan.errors import NolipanError
from nolipan.phrases import phrase
from nolipan.web.context import lesson_of, site_of, visitor_of

# Or a game that a friend walked away from would close them for good.
_LIVE_SECONDS = 3600
_GAMES_LOOKED_AT = 50


async def check_may_analyse(connection: HTTPConnection) -> None:
    if await site_of(connection).settings.is_on("analysis-closed"):
        reason = phrase("The server's owner has closed the explorer and analysis for now.")
        raise NolipanError("analysis-closed", reason)
    if await _plays_in_lesson(connection):
        raise NolipanError("in-live-game", phrase("This is closed while your class is playing."))
    if await _plays_a_person(connection):
        reason = phrase("This is closed while you have a game going on against a person. Finish it first.")
        raise NolipanError("in-live-game", reason)


async def _plays_in_lesson(connection: HTTPConnection) -> bool:
    if (lesson := await lesson_of(connection)) is None:
        return False
    if seated := lesson.game_of(visitor_of(connection)):
        return not seated[1].finished
    return lesson.live_activity is not None and not lesson.live_activity.finished


async def _plays_a_person(connection: HTTPConnection) -> bool:
    hub = site_of(connection).games
    for room_id in await hub.log.rooms(visitor_of(connection).id, finished=False, limit=_GAMES_LOOKED_AT):
        room = await hub.read(room_id)
        if time.time() - room.updated > _LIVE_SECONDS:
            break
        if room.begun and len(room.people) > 1:
            return True
    return False
