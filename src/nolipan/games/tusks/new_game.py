"""Opens a game of Tusk Tactics, from the choices on the form or from a record."""

import secrets
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from nolipan.games.opening import open_game
from nolipan.games.room import Room
from nolipan.games.seats import Seat
from nolipan.games.tusks.clock_tags import with_clocks_of
from nolipan.games.tusks.room import ending_events, record_events, setup_for
from nolipan.i18n.phrases import excerpt
from nolipan.runtime.hub import Hub
from nolipan.runtime.names import MAX_NAME_LENGTH, checked_name
from nolipan.runtime.visitor import Visitor
from nolipan.tusks import Board, Position, Record
from nolipan.tusks.engine.levels import LEVELS
from nolipan.tusks.pieces import PLAYERS, Player


class NewGame(BaseModel):
    """The choices on the form for a new game."""

    opponent: Literal["computer", "screen", "friend"] = "computer"
    level: int = Field(1, ge=LEVELS[0], le=LEVELS[-1])
    colour: Literal["yellow", "blue", "either"] = "yellow"
    board: str = "savanna"
    shuffled: bool = False
    position: str = ""  # to begin from, in place of the board's start
    hints: bool = False
    minutes: int = Field(0, ge=0, le=60)  # on each clock, between people; 0 for no clock
    name: str = ""
    second_name: str = ""


async def open_new(
    hub: Hub[Room], visitor: Visitor, choices: NewGame, board: Board, profile: str | None = None
) -> str:
    """Open the chosen game and return its room's id.

    `board` is the one that the choices name. A game against the computer belongs to `profile`.
    """
    start = Position.start(board, seed=secrets.randbits(64) if choices.shuffled else None)
    if choices.position:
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
    if choices.opponent == "computer":
        setup = replace(setup, profile=profile)
    else:
        setup = replace(setup, seconds=60 * choices.minutes or None)
    # A finished game seats nobody, so a friend's game ends only once it has begun.
    played = [] if choices.opponent == "friend" else ending_events(start)
    return await open_game(hub, visitor, setup, seats, played)


async def open_recorded(
    hub: Hub[Room], visitor: Visitor, record: Record, friend: Player | None = None
) -> str:
    """Open a game in which the record's moves have been played, and return its room's id.

    If the game is unfinished, the seat of the colour `friend` is left for someone who has the link.
    """
    seats, setup = seats_for(record, visitor, friend), setup_for(record.start)
    if not any(seat.level for seat in seats):
        setup = with_clocks_of(record, setup)
    return await open_game(hub, visitor, setup, seats, record_events(record))


def seats_for(record: Record, visitor: Visitor, friend: Player | None = None) -> list[Seat]:
    """Seat the visitor against the friend, or the computer if it played a person, or else on both sides."""
    levels = [record.computer_level(player) for player in PLAYERS]
    names = [excerpt(name, MAX_NAME_LENGTH) for name in (record.yellow, record.blue)]
    if friend and not record.ending():
        return [
            Seat("" if level else name, None if player == friend else visitor.id)
            for player, name, level in zip(PLAYERS, names, levels, strict=True)
        ]
    return [
        Seat(level=level) if level and not all(levels) else Seat(name, visitor.id)
        for name, level in zip(names, levels, strict=True)
    ]
