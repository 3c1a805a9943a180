"""Turns templates into pages in the visitor's language."""

import json
import re
from datetime import date, datetime
from functools import cache, partial
from pathlib import Path
from urllib.parse import quote

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from nolipan.errors import NolipanError
from nolipan.locales import LANGUAGES, Language
from nolipan.pharaoh.operations import SCHOOL_SIGNS
from nolipan.phrases import Phrase, counted, phrase
from nolipan.rooms.pharaoh import PharaohRoom
from nolipan.rooms.seats import MAX_NAME_LENGTH
from nolipan.rooms.tusks import TusksRoom
from nolipan.tusks.picture import ELEPHANT
from nolipan.web.context import NAME_COOKIE, language_of, remember, remembered_name

_STATUS = {
    "no-such-room": 404,
    "no-such-page": 404,
    "analysis-closed": 403,
    "in-live-game": 403,
    "no-hints": 403,
    "busy": 503,
    "engine-failed": 503,
    "foreign-origin": 403,
    "not-owner": 403,
    "not-teacher": 403,
    "too-large": 413,
    "storage-failed": 503,
    "server-full": 503,
    "too-fast": 429,
    "needs-password": 403,
}


def page(request: Request, template: str, status: int = 200, **values: object) -> Response:
    here = f"{request.url.path}?{request.url.query}".rstrip("?") if request.method == "GET" else "/"
    html = (
        _environment(language_of(request))
        .get_template(template)
        .render(here=here, remembered_name=remembered_name(request), **values)
    )
    return HTMLResponse(html, status)


def data(request: Request, view: object, status: int = 200) -> Response:
    """JSON for a page's script, with its phrases in the visitor's language."""
    return Response(json.dumps(view, default=language_of(request).say), status, media_type="application/json")


def error_page(request: Request, error: NolipanError, status: int | None = None) -> Response:
    if request.headers.get("accept") == "application/json":
        return data(request, {"code": error.code, "message": error.reason}, status or status_of(error))
    return page(request, "error.html", status or status_of(error), problem=error.reason, code=error.code)


def status_of(error: NolipanError) -> int:
    return _STATUS.get(error.code, 400)


def download(content: bytes, name: str, media_type: str) -> Response:
    name = re.sub(r'[\\/:*?"<>|]', "_", name)
    plain = re.sub(r"[^ -~]+|%", "_", name)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name)}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


def go_to(path: str) -> Response:
    return RedirectResponse(path, 303)


def go_to_room(room_id: str, name: str = "") -> Response:
    """Send the browser to a game, remembering the name that it gave."""
    response = go_to(f"/play/{room_id}")
    if name:
        remember(response, NAME_COOKIE, name)
    return response


def _day_in_words(language: Language, day: date, form: str) -> str:
    """`form` is "full", or a skeleton of Unicode's such as "yMMMM"."""
    from babel import dates  # the first page does not wait for it

    if form == "full":
        return dates.format_date(day, "full", language.code)
    return dates.format_skeleton(form, datetime(day.year, day.month, day.day), locale=language.code)


@cache
def _environment(language: Language) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: language.say(value) if isinstance(value, Phrase) else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"default": language.say, "ensure_ascii": False}
    environment.filters["moment"] = lambda seconds: datetime.fromtimestamp(seconds).astimezone()
    environment.filters["day"] = partial(_day_in_words, language)
    environment.filters["school"] = lambda text: str(text).replace("-", "−")
    environment.filters["sign"] = SCHOOL_SIGNS.get
    environment.filters["percent"] = lambda share: "–" if share is None else f"{share:.0%}"
    environment.globals.update(
        _=phrase,
        counted=counted,
        language=language,
        languages=LANGUAGES,
        school_signs=SCHOOL_SIGNS,
        elephant=ELEPHANT,
        levels={"tusks": TusksRoom.level_names, "pharaoh": PharaohRoom.level_names},
        max_name_length=MAX_NAME_LENGTH,
    )
    return environment
