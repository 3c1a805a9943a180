"""Starting a game of Tusk Tactics, from the form or from a record."""

import secrets
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel, Field

from nolipan.errors import NolipanError
from nolipan.games.opening import open_game
from nolipan.games.seats import Seat
from nolipan.games.tusks.room import ending_events, record_events, setup_for
from nolipan.i18n.phrases import excerpt
from nolipan.runtime.names import MAX_NAME_LENGTH, checked_name
from nolipan.runtime.visitor import Visitor
from nolipan.tusks import Position, Record
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.engine.levels import LEVELS
from nolipan.tusks.pieces import PLAYERS
from nolipan.tusks.record import MAX_BYTES
from nolipan.web.common.rendering import go_to_room, page, status_of
from nolipan.web.common.site import CurrentHub
from nolipan.web.security.fair_play import check_may_analyse, check_may_play_computer
from nolipan.web.security.visitors import CurrentVisitor
from nolipan.web.workshop.shelf import CurrentShelf, in_background

router = APIRouter(prefix="/tusks")


class _NewGame(BaseModel):
    opponent: Literal["computer", "screen", "friend"] = "computer"
    level: int = Field(1, ge=LEVELS[0], le=LEVELS[-1])
    colour: Literal["yellow", "blue", "either"] = "yellow"
    board: str = "savanna"
    shuffled: bool = False
    position: str = ""  # to begin from, in place of the board's start
    hints: bool = False
    name: str = ""
    second_name: str = ""


@router.get("/new")
async def form(request: Request, shelf: CurrentShelf, board: str = "savanna") -> Response:
    boards = await shelf.board_pictures()
    chosen = board if board in boards else "savanna"
    render = partial(page, request, "play/tusks/new.html", boards=boards, chosen=chosen)
    # The pictures of a full shelf take long enough to hold up a live game.
    return await in_background(render) if len(boards) > len(BUILT_IN) else render()


@router.post("/new")
async def create(
    request: Request,
    hub: CurrentHub,
    visitor: CurrentVisitor,
    shelf: CurrentShelf,
    choices: Annotated[_NewGame, Form()],
) -> Response:
    board = await shelf.board(choices.board)
    start = Position.start(board, seed=secrets.randbits(64) if choices.shuffled else None)
    if choices.position:
        await check_may_analyse(request)  # the computer would show its moves, and its hints
        start = Position.parse(choices.position, board=board)
    if choices.opponent == "computer":
        await check_may_play_computer(request)
    mine = Seat(checked_name(choices.name), visitor.id)
    if choices.opponent == "screen":
        seats = [mine, Seat(checked_name(choices.second_name), visitor.id)]
    else:
        seats = [mine, Seat(level=choices.level) if choices.opponent == "computer" else Seat()]
        if choices.colour == "blue" or (choices.colour == "either" and secrets.randbits(1)):
            seats.reverse()
    hints = choices.hints and choices.opponent != "computer"
    setup = setup_for(start, shuffled=choices.shuffled, hints=hints)
    # A finished game seats nobody, so a friend's game ends only once it has begun.
    played = [] if choices.opponent == "friend" else ending_events(start)
    return go_to_room(await open_game(hub, visitor, setup, seats, played), mine.name)


@router.get("/open")
async def record_form(request: Request) -> Response:
    return page(request, "play/tusks/open.html", text="", problem=None)


@router.post("/open")
async def open_record(
    request: Request,
    hub: CurrentHub,
    visitor: CurrentVisitor,
    file: UploadFile | None = None,
    text: Annotated[str, Form()] = "",
) -> Response:
    try:
        content = await file.read(MAX_BYTES + 1) if file and file.filename else text
        record = await in_background(partial(Record.parse, content))
    except NolipanError as error:
        return page(request, "play/tusks/open.html", status_of(error), text=text, problem=error.reason)
    seats = _seats_for(record, visitor)
    if any(seat.level for seat in seats):
        await check_may_play_computer(request)
        if not record.ending() or record.start != Position.start(record.start.board):
            # The computer would play from a chosen position, now or in a rematch.
            await check_may_analyse(request)
    return go_to_room(await open_game(hub, visitor, setup_for(record.start), seats, record_events(record)))


def _seats_for(record: Record, visitor: Visitor) -> list[Seat]:
    """Seat the computer where it played against a person, and the visitor in every other seat."""
    levels = [record.computer_level(player) for player in PLAYERS]
    return [
        Seat(level=level) if level and not all(levels) else Seat(excerpt(name, MAX_NAME_LENGTH), visitor.id)
        for name, level in zip((record.yellow, record.blue), levels, strict=True)
    ]
