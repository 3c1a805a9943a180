"""What a request tells us: who is asking, in which language, and of which server."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from nolipan.classroom.classes import Classes, SchoolClass
from nolipan.classroom.lesson.lesson import Lesson
from nolipan.errors import NolipanError
from nolipan.games.room import Room
from nolipan.i18n import languages
from nolipan.i18n.phrases import phrase
from nolipan.learning.profiles import Profiles
from nolipan.learning.settings import Settings
from nolipan.runtime.hub import Hub
from nolipan.runtime.seats import Visitor
from nolipan.web.security.rate_limits import RateLimits
from nolipan.web.server.hosting import Hosting
from nolipan.web.server.metrics import Metrics
from nolipan.web.teach.report.workers import ReportWorkers
from nolipan.workers.engine import EngineWorkers
from nolipan.workers.jobs import JobRunner
from nolipan.workshop.designs import Designs

VISITOR_COOKIE = "nolipan-visitor"
OWNER_COOKIE = "nolipan-owner"
LANGUAGE_COOKIE = "nolipan-language"
NAME_COOKIE = "nolipan-name"
LESSON_COOKIE = "nolipan-lesson"
_LANGUAGE = "nolipan.language"
_VIEWS_AT_ONCE = 8
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


@dataclass(frozen=True)
class Site:
    hosting: Hosting
    games: Hub[Room]
    lessons: Hub[Lesson]
    classes: Classes
    profiles: Profiles
    settings: Settings
    designs: Designs
    can_store: Callable[[], Awaitable[bool]]
    engine: EngineWorkers
    tusks_jobs: JobRunner
    pharaoh_jobs: JobRunner  # for Pharaoh Code, which never waits for the engine to compile
    reports: ReportWorkers
    metrics: Metrics
    rate_limits: RateLimits = field(default_factory=RateLimits)
    view_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_VIEWS_AT_ONCE))

    async def own_class(self, visitor: Visitor, class_id: str) -> SchoolClass:
        """The one gate to all that is a teacher's."""
        for school_class in await self.classes.taught_by(None if visitor.owner else visitor.id, class_id):
            return school_class
        raise not_teacher()


def not_teacher() -> NolipanError:
    return NolipanError(
        "not-teacher",
        phrase(
            "Only this class's teacher can open this. If that is you, use your private link or the owner's."
        ),
    )


def not_owner() -> NolipanError:
    return NolipanError(
        "not-owner", phrase("This needs the owner's link, which the server prints at each start.")
    )


def remember(response: Response, cookie: str, value: str) -> None:
    # Scripts keep the name up to date, so they may see that one.
    response.set_cookie(cookie, quote(value), max_age=_COOKIE_SECONDS, httponly=cookie != NAME_COOKIE)


def remembered_name(connection: HTTPConnection) -> str:
    return unquote(connection.cookies.get(NAME_COOKIE, ""))


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def address_of(connection: HTTPConnection) -> str:
    """Behind a trusted proxy, uvicorn has put the browser's own here."""
    return connection.client.host if connection.client else ""


def language_of(connection: HTTPConnection) -> languages.Language:
    if _LANGUAGE not in connection.scope:  # a socket asks with every message
        ranges = connection.headers.get("accept-language", "").split(",")
        accepted = sorted((entry for entry in ranges if _quality(entry) > 0), key=_quality, reverse=True)
        wishes = [connection.cookies.get(LANGUAGE_COOKIE), *(entry.partition(";")[0] for entry in accepted)]
        connection.scope[_LANGUAGE] = languages.choose(wishes)
    language: languages.Language = connection.scope[_LANGUAGE]
    return language


def _quality(language_range: str) -> float:
    try:
        return float(language_range.lower().partition("q=")[2] or 1)
    except ValueError:
        return 0


def visitor_of(connection: HTTPConnection) -> Visitor:
    # Only a hash is stored, so a copy of the database lets nobody take a seat.
    digest = hashlib.sha256(connection.state.visitor_token.encode()).hexdigest()[:32]
    return Visitor(
        digest, site_of(connection).hosting.is_owner_token(connection.cookies.get(OWNER_COOKIE, ""))
    )


# FastAPI would run plain functions in a thread.
async def _site(connection: HTTPConnection) -> Site:
    return site_of(connection)


async def _hub(connection: HTTPConnection) -> Hub[Room]:
    return site_of(connection).games


async def _own_class(connection: HTTPConnection, class_id: str) -> SchoolClass:
    return await site_of(connection).own_class(visitor_of(connection), class_id)


async def _visitor(connection: HTTPConnection) -> Visitor:
    return visitor_of(connection)


CurrentSite = Annotated[Site, Depends(_site)]
CurrentHub = Annotated[Hub[Room], Depends(_hub)]
OwnClass = Annotated[SchoolClass, Depends(_own_class)]
CurrentVisitor = Annotated[Visitor, Depends(_visitor)]
