"""The routes that start a game of Tusk Tactics, from the form or from a record."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from nolipan.errors import NolipanError
from nolipan.games.tusks.new_game import NewGame, open_new, open_recorded, seats_for
from nolipan.runtime.names import checked_name
from nolipan.tusks import Position
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.errors import RecordError
from nolipan.tusks.pieces import Player
from nolipan.web.common.edition import CurrentEdition
from nolipan.web.common.rendering import go_to_room, page
from nolipan.web.learn.learner import CurrentLearner
from nolipan.web.play.record_form import read_record, record_form
from nolipan.web.security.visitors import CurrentVisitor
from nolipan.web.workshop.library import CurrentLibrary, in_background

router = APIRouter(prefix="/tusks")


@router.get("/new")
async def form(
    request: Request, library: CurrentLibrary, learner: CurrentLearner, board: str = "savanna"
) -> Response:
    boards = await library.board_pictures()
    chosen = board if board in boards else "savanna"
    render = partial(page, request, "play/tusks/new.html", learner=learner, boards=boards, chosen=chosen)
    # The pictures of a full library take long enough to hold up a live game.
    return await in_background(render) if len(boards) > len(BUILT_IN) else render()


@router.post("/new")
async def create(
    request: Request,
    edition: CurrentEdition,
    visitor: CurrentVisitor,
    library: CurrentLibrary,
    learner: CurrentLearner,
    choices: Annotated[NewGame, Form()],
) -> Response:
    board = await library.board(choices.board)
    if choices.position:
        await edition.check_may_analyse(request)  # the computer would show its moves, and its hints
    if choices.opponent == "computer":
        await edition.check_may_play_computer(request)
    # A guest who has nothing stored yet leaves the game to the first profile that is.
    profile = learner.profile.id if learner.profile in learner.kept else None
    room_id = await open_new(edition.games, visitor, choices, board, profile)
    return go_to_room(room_id, checked_name(choices.name))


@router.get("/open")
async def open_form(request: Request) -> Response:
    return record_form(request)


@router.post("/open")
async def open_record(
    request: Request,
    edition: CurrentEdition,
    visitor: CurrentVisitor,
    file: UploadFile | None = None,
    text: Annotated[str, Form()] = "",
    warn: Annotated[bool, Form()] = False,
    friend: Annotated[Player | None, Form()] = None,
) -> Response:
    """Open a record as a game. With `warn`, first offer the analysis board if it has annotations.

    `friend` is the colour that a friend will play by link, if the game is unfinished.
    """
    try:
        record = await read_record(file, text)
    except NolipanError as error:
        return record_form(request, text, error, friend=friend)
    if warn and record.annotations:
        return record_form(request, await in_background(str, record), annotated=True, friend=friend)
    if any(seat.level for seat in seats_for(record, visitor, friend)):
        await edition.check_may_play_computer(request)
        if not record.ending() or record.start != Position.start(record.start.board):
            # The computer would play from a chosen position, now or in a rematch.
            await edition.check_may_analyse(request)
    try:
        return go_to_room(await open_recorded(edition.games, visitor, record, friend))
    except RecordError as error:  # its clocks are unreadable
        return record_form(request, text, error, friend=friend)
