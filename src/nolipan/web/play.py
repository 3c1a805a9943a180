"""A game's page, its socket and its record."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response, WebSocket

from nolipan.errors import NolipanError
from nolipan.learning import studies
from nolipan.phrases import phrase
from nolipan.rooms.room import Room
from nolipan.rooms.tusks import TusksRoom
from nolipan.web import sockets
from nolipan.web.context import CurrentHub, CurrentSite, CurrentVisitor, site_of
from nolipan.web.invitations import Invitation, invitation_to, qr_code
from nolipan.web.rendering import data, download, page

router = APIRouter(prefix="/play/{room_id}")


@router.get("")
async def room_page(request: Request, hub: CurrentHub, room_id: str) -> Response:
    room = await hub.read(room_id)
    if isinstance(room, TusksRoom):
        site_of(request).studies.prepare()
    template = f"{room.opened.setup.game}/play.html"
    return page(request, template, room=room, invitation=_invitation(request, room), screen=None)


@router.websocket("/socket")
async def room_socket(socket: WebSocket, hub: CurrentHub, visitor: CurrentVisitor, room_id: str) -> None:
    await sockets.serve(socket, hub, room_id, visitor)


@router.post("/hint")
async def hint(
    request: Request,
    site: CurrentSite,
    visitor: CurrentVisitor,
    room_id: str,
    ply: Annotated[int, Body(embed=True)],
) -> Response:
    room = await site.games.read(room_id)
    if not isinstance(room, TusksRoom):
        raise NolipanError("no-hints", phrase("This game has no hints."))
    move = await site.studies.answer(studies.hint, room.position_to_hint(visitor, ply))
    return data(request, {"move": str(move)})


@router.get("/qr.svg")
async def picture(request: Request, hub: CurrentHub, room_id: str) -> Response:
    return qr_code(_invitation(request, await hub.read(room_id)).link)


@router.get("/record")
async def record(hub: CurrentHub, room_id: str) -> Response:
    room = await hub.read(room_id)
    if not isinstance(room, TusksRoom):
        raise NolipanError("wrong-game", phrase("Only a game of Tusk Tactics has a text record."))
    return record_file(room, room.updated)


def record_file(room: TusksRoom, played: float) -> Response:
    name = f"{room.board.name}-{datetime.fromtimestamp(played):%Y%m%d-%H%M}.tusks"
    return download(str(room.record()).encode(), name, "text/plain; charset=utf-8")


def _invitation(request: Request, room: Room) -> Invitation:
    return invitation_to(request, f"/join/{room.opened.code}" if room.opened.code else f"/play/{room.id}")
