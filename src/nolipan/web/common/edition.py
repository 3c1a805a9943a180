"""What the routes for playing and learning need from the edition that runs them: a server, or the pocket."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from nolipan.games.room import Room
from nolipan.homework_codes.hand_in import HandIn
from nolipan.homework_codes.link import Link
from nolipan.learning.engine_jobs import EngineJobs
from nolipan.learning.profiles import Note, Profiles, read_profile
from nolipan.learning.study import Study
from nolipan.runtime.hub import Hub
from nolipan.runtime.visitor import Visitor
from nolipan.workshop.designs import Designs

_VIEWS_AT_ONCE = 8


@dataclass(frozen=True)
class Edition:
    """The games, stores and engine behind the pages.

    The methods are those of one device on its own, where there is nobody to invite, to cheat or to hold up.
    `web.server.edition` overrides them for a server.
    """

    has_server: ClassVar[bool] = False  # templates leave out what needs one

    games: Hub[Room]
    profiles: Profiles
    designs: Designs
    tusks_jobs: EngineJobs
    view_semaphore: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_VIEWS_AT_ONCE))

    def visitor_of(self, connection: HTTPConnection) -> Visitor:
        """Return who is asking."""
        return Visitor("pocket")

    def invitation_to(self, request: Request, room: Room) -> object:
        """Return how another device can reach the room, or None if none can."""
        return None

    async def lesson_of(self, connection: HTTPConnection) -> str | None:
        """Return the id of the open lesson in which the visitor has a seat."""
        return None

    async def read_profile(self, content: bytes) -> tuple[str, Iterable[Note], list[Study]]:
        """Return an uploaded profile's name, notes and studies. Raises NolipanError if it is not one."""
        return read_profile(content)

    async def hand_in(self, link: Link, work: HandIn) -> None:
        """Give a pupil's finished rolls to the teacher, if the homework was set here."""

    async def rolls_handed_in(self, link: Link) -> int:
        """Return how many of a link's rolls the teacher is known to have."""
        return 0

    async def check_may_analyse(self, connection: HTTPConnection) -> None:
        """Raise NolipanError if the explorer, analysis and reviews are closed to this visitor."""

    async def check_may_have_hints(self, connection: HTTPConnection) -> None:
        """Raise NolipanError if hints are closed to this visitor."""

    async def check_may_play_computer(self, connection: HTTPConnection) -> None:
        """Raise NolipanError if this visitor may not play Tusks against the computer just now."""

    def count_confirmation(self, seconds: float) -> None:
        """Note for the metrics how long an action took to be stored."""

    def count_refusal(self, code: str) -> None:
        """Note for the metrics that an action was refused."""


def edition_of(connection: HTTPConnection) -> Edition:
    edition: Edition = connection.app.state.edition
    return edition


# FastAPI would run plain functions in a thread.
async def _edition(connection: HTTPConnection) -> Edition:
    return edition_of(connection)


async def _hub(connection: HTTPConnection) -> Hub[Room]:
    return edition_of(connection).games


async def check_may_analyse(connection: HTTPConnection) -> None:
    """The dependency of every route that gives answers away."""
    await edition_of(connection).check_may_analyse(connection)


CurrentEdition = Annotated[Edition, Depends(_edition)]
CurrentHub = Annotated[Hub[Room], Depends(_hub)]
