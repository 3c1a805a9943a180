"""What every request passes through: the visitor's cookie, the origin check and the safety headers."""

import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nolipan.errors import NolipanError
from nolipan.learning.profiles import MAX_FILE_MEGABYTES
from nolipan.phrases import phrase
from nolipan.web.context import VISITOR_COOKIE, remember
from nolipan.web.rendering import error_page

_MEGABYTES = {"/profiles/import": MAX_FILE_MEGABYTES}  # any other post is at most 1 MB
_FORM_BYTES = 64 * 1024  # around a file of the largest size
_TOKEN = re.compile(r"[0-9a-f]{48}")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Scripts have no version in their names, so the browser must ask whether they changed.
    "Cache-Control": "private, no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        token = connection.cookies.get(VISITOR_COOKIE, "")
        connection.state.visitor_token = token if _TOKEN.fullmatch(token) else secrets.token_hex(24)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(MutableHeaders(scope=message), connection.state.visitor_token)
            await send(message)

        refusal = _refusal(connection)
        if refusal is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await error_page(Request(scope), refusal)(scope, receive, send_with_headers)


def _add_headers(headers: MutableHeaders, token: str) -> None:
    headers.update(_HEADERS)
    # Renewed with every page, so a visitor who keeps coming never expires.
    if "location" in headers or headers.get("content-type", "").startswith("text/html"):
        carrier = Response()
        remember(carrier, VISITOR_COOKIE, token)
        headers.append("set-cookie", carrier.headers["set-cookie"])


def _refusal(connection: HTTPConnection) -> NolipanError | None:
    headers = connection.headers
    if connection.scope.get("method") in ("GET", "HEAD"):
        return None
    # Browsers always name the origin of a post or a socket; other programs have no cookie to misuse.
    if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
        return NolipanError("foreign-origin", phrase("That request came from another site."))
    megabytes = _MEGABYTES.get(connection.url.path, 1)
    most = megabytes * 1024 * 1024 + _FORM_BYTES
    if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > most:
        return NolipanError(
            "too-large", phrase("That is too large to send. The limit is {most} MB.", most=megabytes)
        )
    return None
