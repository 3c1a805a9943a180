"""A game's page, and its record."""

from dataclasses import dataclass
from datetime import datetime

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from nolipan.errors import NolipanError
from nolipan.phrases import phrase
from nolipan.rooms.room import Room
from nolipan.rooms.tusks import TusksRoom
from nolipan.web import network
from nolipan.web.context import CurrentHub, site_of
from nolipan.web.rendering import page

router = APIRouter(prefix="/play/{room_id}")


@dataclass(frozen=True)
class _Invitation:
    link: str
    reaches_phones: bool


@router.get("")
async def room_page(request: Request, hub: CurrentHub, room_id: str) -> Response:
    room = await hub.read(room_id)
    return page(
        request, f"{room.opened.setup.game}/play.html", room=room, invitation=_invitation(request, room)
    )


@router.get("/qr.svg")
async def qr_code(request: Request, hub: CurrentHub, room_id: str) -> Response:
    code = segno.make_qr(_invitation(request, await hub.read(room_id)).link)
    picture = code.svg_inline(omitsize=True, light="white", border=3)
    return Response(
        picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), media_type="image/svg+xml"
    )


@router.get("/record")
async def record(hub: CurrentHub, room_id: str) -> Response:
    room = await hub.read(room_id)
    if not isinstance(room, TusksRoom):
        raise NolipanError("wrong-game", phrase("Only a game of Tusk Tactics has a text record."))
    name = f"{room.board.name}-{datetime.fromtimestamp(room.updated):%Y%m%d-%H%M}.tusks"
    return PlainTextResponse(
        str(room.record()), headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


def _invitation(request: Request, room: Room) -> _Invitation:
    """A link to the loopback address is no use to a phone, so the LAN address takes its place."""
    url = request.base_url.replace(
        path=f"/join/{room.opened.code}" if room.opened.code else f"/play/{room.id}"
    )
    if not network.is_loopback(url.hostname or ""):
        return _Invitation(str(url), reaches_phones=True)
    addresses = network.lan_addresses() if site_of(request).lan else []
    return _Invitation(str(url.replace(hostname=addresses[0]) if addresses else url), bool(addresses))
