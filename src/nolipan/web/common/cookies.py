"""The cookies that the server sets."""

from urllib.parse import quote, unquote

from fastapi import Response
from starlette.requests import HTTPConnection

VISITOR_COOKIE = "nolipan-visitor"
OWNER_COOKIE = "nolipan-owner"
LANGUAGE_COOKIE = "nolipan-language"
NAME_COOKIE = "nolipan-name"
LESSON_COOKIE = "nolipan-lesson"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def remember(response: Response, cookie: str, value: str) -> None:
    # Scripts keep the name up to date, so they may see that one.
    response.set_cookie(cookie, quote(value), max_age=_COOKIE_SECONDS, httponly=cookie != NAME_COOKIE)


def remembered_name(connection: HTTPConnection) -> str:
    return unquote(connection.cookies.get(NAME_COOKIE, ""))
