"""Chooses the language in which a request is answered."""

from starlette.requests import HTTPConnection

from nolipan.i18n import languages
from nolipan.web.common.cookies import LANGUAGE_COOKIE

_LANGUAGE = "nolipan.language"


def language_of(connection: HTTPConnection) -> languages.Language:
    """Return the language that the visitor chose with the switch, or else by Accept-Language."""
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
