"""Stops a browser that keeps no cookies, which would be a new visitor with every request."""

from starlette.requests import HTTPConnection

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.web.common.cookies import VISITOR_COOKIE

COOKIES_NEEDED = phrase(
    "Nolipan needs a cookie to remember your seat and your work. Allow cookies for this site, then reload."
)


def check_keeps_cookies(connection: HTTPConnection) -> None:
    """Refuse a browser's post or socket that comes without the cookie that its page was sent with.

    Other programs are let through, since they may act once without keeping a cookie.
    """
    headers = connection.headers
    from_browser = "origin" in headers and headers.get("user-agent", "").startswith("Mozilla/")
    if from_browser and VISITOR_COOKIE not in connection.cookies:
        raise NolipanError("no-cookies", COOKIES_NEEDED)
