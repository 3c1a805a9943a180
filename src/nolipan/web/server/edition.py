"""The server's side of the routes that it shares with the pocket edition."""

import hashlib
from collections.abc import Iterable

from fastapi import Request
from starlette.requests import HTTPConnection

from nolipan.games.room import Room
from nolipan.homework_codes.hand_in import HandIn
from nolipan.homework_codes.link import Link
from nolipan.learning.profiles import Note
from nolipan.learning.study import Study
from nolipan.runtime.visitor import Visitor
from nolipan.web.common.cookies import OWNER_COOKIE
from nolipan.web.common.edition import Edition
from nolipan.web.play.joining import invitation_to_room
from nolipan.web.security import fair_play
from nolipan.web.server.site import Site
from nolipan.web.teach.homework import collecting
from nolipan.web.teach.own_lessons import own_lessons
from nolipan.workers.profile_import import read_upload


class ServerEdition(Edition):
    """An edition with many visitors, who are known by their cookies and may play each other."""

    has_server = True

    def __init__(self, site: Site) -> None:
        super().__init__(site.games, site.profiles, site.designs, site.tusks_jobs)
        self._site = site

    def visitor_of(self, connection: HTTPConnection) -> Visitor:
        # Only a hash is stored, so a copy of the database lets nobody take a seat.
        digest = hashlib.sha256(connection.state.visitor_token.encode()).hexdigest()[:32]
        return Visitor(digest, self._site.hosting.is_owner_token(connection.cookies.get(OWNER_COOKIE, "")))

    def invitation_to(self, request: Request, room: Room) -> object:
        return invitation_to_room(request, room)

    async def lesson_of(self, connection: HTTPConnection) -> str | None:
        lesson = await anext(own_lessons(connection), None)
        return lesson.id if lesson else None

    async def read_profile(self, content: bytes) -> tuple[str, Iterable[Note], list[Study]]:
        return await read_upload(content)

    async def hand_in(self, link: Link, work: HandIn) -> None:
        await collecting.hand_in(self._site, link, work)

    async def rolls_handed_in(self, link: Link) -> int:
        return await collecting.rolls_handed_in(self._site, link)

    async def check_may_analyse(self, connection: HTTPConnection) -> None:
        await fair_play.check_may_analyse(connection)

    async def check_may_have_hints(self, connection: HTTPConnection) -> None:
        await fair_play.check_may_have_hints(connection)

    async def check_may_play_computer(self, connection: HTTPConnection) -> None:
        await fair_play.check_may_play_computer(connection)

    def count_confirmation(self, seconds: float) -> None:
        self._site.metrics.confirmations.observe(seconds)

    def count_refusal(self, code: str) -> None:
        self._site.metrics.refusals.labels(code).inc()
