"""Starting a game of Pharaoh Code."""

from itertools import zip_longest
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from nolipan.games.events import PharaohSetup
from nolipan.games.opening import open_game
from nolipan.games.seats import Seat
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.pharaoh.game import MAX_SEATS, Rules
from nolipan.runtime.names import checked_name
from nolipan.runtime.visitor import Visitor
from nolipan.web.common.cookies import remembered_name
from nolipan.web.common.rendering import go_to_room, page
from nolipan.web.common.site import CurrentHub
from nolipan.web.learn.learner import learner_of
from nolipan.web.security.visitors import CurrentVisitor
from nolipan.web.workshop.shelf import shelf_of

router = APIRouter(prefix="/pharaoh")


class _NewGame(BaseModel):
    """`seat` and `seat_name` describe the seats after the visitor's own. A number is a computer level."""

    table: Literal["devices", "screen", "alone"] = "devices"
    seat: list[Literal["", "person", "1", "2", "3"]] = Field([], max_length=MAX_SEATS - 1)
    seat_name: list[str] = Field([], max_length=MAX_SEATS - 1)
    expert: bool = False
    tiles: str = "standard"
    name: str = ""


@router.get("/new")
async def form(request: Request, tiles: str = "standard") -> Response:
    return await _form_page(
        request, _NewGame(seat=["person"], seat_name=[], tiles=tiles, name=remembered_name(request))
    )


@router.post("/new")
async def create(
    request: Request, hub: CurrentHub, visitor: CurrentVisitor, choices: Annotated[_NewGame, Form()]
) -> Response:
    mine = Seat(checked_name(choices.name), visitor.id)
    others = [] if choices.table == "alone" else _other_seats(choices, visitor)
    if not others and choices.table != "alone":
        return await _form_page(
            request, choices, phrase("Fill at least one more seat, or choose to play alone.")
        )
    shared = any(seat.visitor for seat in others)
    rules = Rules(
        await shelf_of(request).tile_set(choices.tiles), expert=choices.expert, shared_screen=shared
    )
    setup = PharaohSetup(rules, profile=None if others else await _kept_profile(request))
    return go_to_room(await open_game(hub, visitor, setup, [mine, *others]), mine.name)


async def _kept_profile(request: Request) -> str:
    """Return the id of the profile that the form showed, even if another tab has switched since."""
    learner = await learner_of(request, request.query_params.get("profile"))
    await learner.keep()
    return learner.profile.id


async def _form_page(request: Request, choices: _NewGame, problem: Phrase | None = None) -> Response:
    status, tile_sets = 400 if problem else 200, await shelf_of(request).titles("tiles")
    return page(
        request,
        "play/pharaoh/new.html",
        status,
        max_seats=MAX_SEATS,
        learner=await learner_of(request),
        choices=choices,
        problem=problem,
        tile_sets=tile_sets,
    )


def _other_seats(choices: _NewGame, visitor: Visitor) -> list[Seat]:
    seats = []
    for kind, name in zip_longest(choices.seat, choices.seat_name, fillvalue=""):
        if kind == "person":
            seats.append(Seat(checked_name(name), visitor.id) if choices.table == "screen" else Seat())
        elif kind:
            seats.append(Seat(level=int(kind)))
    return seats
