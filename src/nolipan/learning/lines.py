"""Reads a line of Tusks moves from a page, and describes one for analysis, a review or a puzzle."""

from dataclasses import replace
from typing import Annotated, TypedDict

from pydantic import Field

from nolipan.games.tusks.view import BoardView, EndingView, FrameView, board_view, frame_views
from nolipan.i18n.phrases import phrase
from nolipan.tusks import Board, Move, Position, Record, words
from nolipan.tusks.board import MAX_POINTS
from nolipan.tusks.ending import Cause, Ending
from nolipan.tusks.pieces import Player, opponent
from nolipan.tusks.position import start_or_position

_MAX_MOVE_LENGTH = 40
MoveTexts = Annotated[list[Annotated[str, Field(max_length=_MAX_MOVE_LENGTH)]], Field(max_length=MAX_POINTS)]


class LineView(TypedDict):
    """A sequence of moves from some position, as the pages for one player get it."""

    board: BoardView
    frames: list[FrameView]  # the start, then one for each move
    positions: list[str]  # each frame in the notation of links
    legalMoves: list[str]  # at the end of the line
    ending: EndingView | None


class ReviewedGameView(LineView):
    player: Player | None  # the reader's colour; None for a spectator or a shared screen
    computer: Player | None  # the computer's colour


def read_line(position: str, moves: str, board: Board | None = None) -> Record:
    """Read the line in a link. `position` may be a board's name, and `board` is needed unless built in."""
    return played(start_or_position(position or (board.word if board else "savanna"), board), moves.split())


def played(start: Position, moves: list[str]) -> Record:
    """Return the record of these moves from `start`. Raises NolipanError if one is illegal."""
    record = Record(start, tuple(map(Move.parse, moves)))
    record.positions()
    return record


def line_view(record: Record) -> LineView:
    """Describe every position of a line, and the moves that are legal at its end."""
    positions = record.positions()
    ending = record.ending()
    return {
        "board": board_view(record.start.board),
        "frames": frame_views(positions, record.moves),
        "positions": [str(position) for position in positions],
        "legalMoves": [str(move) for move in positions[-1].legal_moves()],
        "ending": _ending_view(ending) if ending else None,
    }


def ended(record: Record, cause: Cause | None, winner: Player | None) -> Record:
    """Give a line the ending that a link names. Without a winner, the player to move is the one who lost."""
    mover = record.positions()[-1].turn
    if mover is None:
        return record
    loser = opponent(winner) if winner else mover
    return replace(
        record,
        resigned=loser if cause == "resigned" else None,
        out_of_time=loser if cause == "out-of-time" else None,
        counted=cause == "counted",
    )


def review_view(record: Record, player: Player | None, *, against_computer: bool) -> ReviewedGameView:
    """Describe a game for the reader who played the colour `player`, or who played both or neither."""
    computer = opponent(player) if player and against_computer else None
    ending = record.ending()
    return {
        **line_view(record),
        "player": player,
        "computer": computer,
        "ending": _ending_view(ending, player, computer) if ending else None,
    }


def _ending_view(ending: Ending, player: Player | None = None, computer: Player | None = None) -> EndingView:
    headline = words.headline(ending.winner)
    if player and ending.winner == player:
        headline = phrase("You win!")
    elif computer and ending.winner == computer:
        headline = phrase("{name} wins!", name=phrase("Computer"))
    why = words.how_it_ended(ending, player)
    return {"winner": ending.winner, "cause": ending.cause, "headline": headline, "why": why}
