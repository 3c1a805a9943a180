"""A game's page, its socket and its record."""

import time
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Form, Request, Response, WebSocket
from starlette.requests import HTTPConnection

from nolipan.errors import NolipanError
from nolipan.games.actions import PlayMove, Prove, Rematch
from nolipan.games.pharaoh.room import PharaohRoom
from nolipan.games.room import Room
from nolipan.games.tusks.room import TusksRoom
from nolipan.i18n.phrases import phrase
from nolipan.learning import engine_jobs
from nolipan.learning.endings import with_ways_on
from nolipan.learning.game_lists import remove_game
from nolipan.learning.missed_rolls import note_game_proof
from nolipan.learning.personal_best import is_personal, profile_of, with_active_profile, with_best
from nolipan.runtime.message import Message
from nolipan.runtime.referee import View
from nolipan.tusks.known import known
from nolipan.web.common import sockets
from nolipan.web.common.edition import CurrentEdition, CurrentHub, edition_of
from nolipan.web.common.rendering import data, download, go_to, page
from nolipan.web.learn.learner import CurrentLearner, learner_of
from nolipan.web.security.visitors import CurrentVisitor, visitor_of

router = APIRouter(prefix="/play/{room_id}")


@router.get("")
async def room_page(request: Request, hub: CurrentHub, learner: CurrentLearner, room_id: str) -> Response:
    room = await hub.read(room_id)
    await _check_may_play(request, room)
    template = f"play/{room.opened.setup.game}/play.html"
    profile = profile_of(room, learner) if is_personal(room, learner.visitor) else learner.profile
    invitation = edition_of(request).invitation_to(request, room)
    return page(
        request,
        template,
        room=room,
        invitation=invitation,
        screen=None,
        profile=profile,
        profiles=learner.kept,
    )


@router.websocket("/socket")
async def room_socket(socket: WebSocket, hub: CurrentHub, visitor: CurrentVisitor, room_id: str) -> None:
    async def complete(action: Message) -> Message:
        if isinstance(action, PlayMove):
            await _check_may_play(socket, await hub.read(room_id))
        if isinstance(action, Rematch):
            return await with_active_profile(await hub.read(room_id), await learner_of(socket), action)
        return action

    async def amend(view: View) -> View:
        # Only a solo or finished game of Pharaoh Code needs a look at the store.
        if not (view.get("roundLimit") or view.get("whyItEnded")):
            return view
        room, learner = await hub.read(room_id), await learner_of(socket)
        return await with_ways_on(room, learner, await with_best(hub.log, room, learner, view))

    async def confirmed(action: Message) -> None:
        if isinstance(action, Prove) and isinstance(room := await hub.read(room_id), PharaohRoom):
            await note_game_proof(room, await learner_of(socket), action)

    await sockets.serve(socket, hub, room_id, visitor, complete=complete, amend=amend, confirmed=confirmed)


@router.post("/remove")
async def remove(
    hub: CurrentHub,
    visitor: CurrentVisitor,
    room_id: str,
    back: Annotated[Literal["/", "/games"], Form()] = "/",
) -> Response:
    await remove_game(hub, visitor, room_id)
    # On a phone the home page's list is two screens down.
    return go_to("/#games" if back == "/" else back)


@router.post("/hint")
async def hint(
    request: Request,
    edition: CurrentEdition,
    visitor: CurrentVisitor,
    room_id: str,
    ply: Annotated[int, Body(embed=True)],
) -> Response:
    await edition.check_may_have_hints(request)
    room = await edition.games.read(room_id)
    if not isinstance(room, TusksRoom):
        raise NolipanError("no-hints", phrase("This game has no hints."))
    position = room.position_to_hint(visitor, ply)
    # A proof's move need not wait for the engine to start.
    move = known(position).move or await edition.tusks_jobs.answer(
        engine_jobs.hint, position, visitor=visitor.id
    )
    return data(request, {"move": str(move)})


@router.get("/record")
async def record(hub: CurrentHub, room_id: str) -> Response:
    room = await hub.read(room_id)
    if not isinstance(room, TusksRoom):
        raise NolipanError("wrong-game", phrase("Only a game of Tusk Tactics has a text record."))
    return record_file(room, room.updated)


def record_file(room: TusksRoom, played: float) -> Response:
    name = f"{room.board.name}-{datetime.fromtimestamp(played):%Y%m%d-%H%M}.tusks"
    return download(str(room.record(time.time())).encode(), name, "text/plain; charset=utf-8")


async def _check_may_play(connection: HTTPConnection, room: Room) -> None:
    """Ask the edition, if this is the visitor's unfinished game of Tusks against the computer."""
    against_computer = isinstance(room, TusksRoom) and any(seat.level for seat in room.seats)
    if against_computer and not room.finished and room.seats_of(visitor_of(connection)):
        await edition_of(connection).check_may_play_computer(connection)
