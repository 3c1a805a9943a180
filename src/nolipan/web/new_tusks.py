"""Starting a game of Tusk Tactics, from the form or from a record."""

import secrets
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel, Field

from nolipan.errors import NolipanError
from nolipan.phrases import excerpt
from nolipan.rooms import events
from nolipan.rooms.games import open_game
from nolipan.rooms.seats import MAX_NAME_LENGTH, Seat, checked_name
from nolipan.rooms.tusks import ending_events, move_events, setup_for
from nolipan.tusks import Position, Record
from nolipan.tusks.engine.levels import LEVELS
from nolipan.web.context import CurrentHub, CurrentVisitor
from nolipan.web.diagrams import diagram
from nolipan.web.fair_play import check_may_analyse
from nolipan.web.rendering import go_to_room, page, status_of
from nolipan.web.shelf import CurrentShelf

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
    boards = {key: diagram(one) for key, one in (await shelf.boards()).items()}
    return page(request, "tusks/new.html", boards=boards, chosen=board if board in boards else "savanna")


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
    mine = Seat(checked_name(choices.name), visitor.id)
    if choices.opponent == "screen":
        seats = [mine, Seat(checked_name(choices.second_name), visitor.id)]
    else:
        seats = [mine, Seat(level=choices.level) if choices.opponent == "computer" else Seat()]
        if choices.colour == "blue" or (choices.colour == "either" and secrets.randbits(1)):
            seats.reverse()
    hints = choices.hints and choices.opponent != "computer"
    setup = setup_for(start, shuffled=choices.shuffled, hints=hints)
    return go_to_room(await open_game(hub, visitor, setup, seats, ending_events(start)), mine.name)


@router.get("/open")
async def record_form(request: Request) -> Response:
    return page(request, "tusks/open.html", text="", problem=None)


@router.post("/open")
async def open_record(
    request: Request,
    hub: CurrentHub,
    visitor: CurrentVisitor,
    file: UploadFile | None = None,
    text: Annotated[str, Form()] = "",
) -> Response:
    try:
        record = Record.parse(await file.read() if file and file.filename else text)
    except NolipanError as error:
        return page(request, "tusks/open.html", status_of(error), text=text, problem=error.reason)
    played = ending_events(record.start)
    for position, move in zip(record.positions(), record.moves, strict=False):
        played += move_events(position, move)
    if record.resigned:
        played.append(events.Resigned(record.resigned))
    seats = [Seat(excerpt(name, MAX_NAME_LENGTH), visitor.id) for name in (record.yellow, record.blue)]
    return go_to_room(await open_game(hub, visitor, setup_for(record.start), seats, played))
