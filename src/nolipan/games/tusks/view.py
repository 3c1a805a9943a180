"""What a page gets of a game of Tusk Tactics: the board, its positions, and what the reader may do."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NotRequired, TypedDict

from nolipan.games.view import RoomView
from nolipan.i18n.phrases import Phrase
from nolipan.tusks import words
from nolipan.tusks.board import Board
from nolipan.tusks.board_file import board_code
from nolipan.tusks.ending import Cause
from nolipan.tusks.grid import Grid
from nolipan.tusks.pieces import Move, Player, opponent
from nolipan.tusks.position import Position


class PointView(TypedDict):
    name: str
    row: int
    column: int  # neighbours in a row are two columns apart


class BoardView(TypedDict):
    name: str | Phrase
    code: str  # the whole board for a link, or "" for a built-in one
    grid: Grid
    herd: int | None  # the size of a herd, or None where the tallest stack wins
    neutrals: bool  # the board starts with neutral elephants
    points: list[PointView]
    paths: Sequence[tuple[int, int]]  # pairs of indexes into `points`
    cuts: list[tuple[int, int]]  # neighbours that no path joins


class HeightsView(TypedDict):
    """The heights of each player's stacks that count towards the score, tallest first."""

    yellow: Sequence[int]
    blue: Sequence[int]


class FrameView(TypedDict):
    """One position of a game, as the board draws it."""

    stacks: list[str]  # for each point, the letters of its elephants from the bottom up
    move: str | None  # the move that led here
    turn: Player | None  # None when nobody can move
    stuck: Phrase | None  # says so, if the same player moves again
    heights: HeightsView


class ClockView(TypedDict):
    left: float  # in seconds
    startsIn: float | None  # the seconds until it runs, or None while it is stopped


class EndingView(TypedDict):
    winner: Player | None
    cause: NotRequired[Cause]  # absent if a lesson's game went unplayed
    headline: Phrase
    why: Phrase


class AnimalView(TypedDict):
    """The face of the computer's animal, and its remark on the last moves."""

    mood: Literal["calm", "thinking", "right", "wrong", "won", "lost"]
    says: Phrase | None


class NextView(TypedDict):
    label: Phrase
    stop: str  # its id on the page of the savanna trail


class TusksView(RoomView, TypedDict):
    """Everything that the page of a Tusk Tactics room gets."""

    board: BoardView
    frames: list[FrameView]  # the start, then one for each move
    legalMoves: list[str]  # empty unless it is the reader's turn
    start: str  # the first position, in the notation of links
    level: int | None  # the computer's, if it plays
    offersHints: bool
    canUndo: bool
    clocks: dict[Player, ClockView]  # only for the players who are timed
    clockNews: Phrase | None  # why the clocks of a game between friends are stopped
    undoAskedBy: Player | None
    undoDeclinedFor: Player | None
    ending: EndingView | None
    animal: AnimalView | None  # if the computer plays
    # A player gets these once the game is over.
    wentWell: Phrase | None
    mark: Phrase | None  # says so, if the win earns a mark on the savanna trail
    next: NextView | None


def board_view(board: Board) -> BoardView:
    return {
        "name": words.board_name(board),
        "code": board_code(board),
        "grid": board.grid,
        "herd": board.variant.herd,
        "neutrals": board.has_neutrals,
        "points": [{"name": name, "row": row, "column": column} for name, row, column in board.points],
        "paths": board.paths,
        "cuts": sorted(board.cuts),
    }


def frame_views(positions: Sequence[Position], moves: Sequence[Move] = ()) -> list[FrameView]:
    """Return a frame for each position. `moves` lead from each position to the next."""
    start = positions[0]
    layers = [str(stack)[0] * stack.height if stack else "" for stack in start.stacks]
    frames = [_frame(start, layers, None, None)]
    for (before, after), move in zip(pairwise(positions), moves, strict=True):
        origin, target = start.board.index_of[move.origin], start.board.index_of[move.target]
        layers = list(layers)
        layers[origin], layers[target] = "", layers[target] + layers[origin]
        frames.append(_frame(after, layers, move, before))
    return frames


def _frame(position: Position, layers: list[str], move: Move | None, before: Position | None) -> FrameView:
    turn, variant = position.turn, position.board.variant
    return {
        "stacks": layers,
        "move": str(move) if move else None,
        "turn": turn,
        "stuck": words.goes_on_alone(opponent(turn), turn)
        if turn and before and before.turn == turn
        else None,
        "heights": {
            "yellow": variant.heights(position.stacks, "yellow"),
            "blue": variant.heights(position.stacks, "blue"),
        },
    }
