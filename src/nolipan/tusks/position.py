"""The rules of moving, in readable form.

The engine has its own fast copy, which is tested against this one.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from nolipan.i18n.phrases import Phrase, counted, excerpt, phrase
from nolipan.tusks import notation
from nolipan.tusks.board import Board
from nolipan.tusks.errors import GameOverError, IllegalMoveError, NotationError
from nolipan.tusks.notation import Stacks
from nolipan.tusks.picture import picture
from nolipan.tusks.pieces import Move, Player, Stack, opponent
from nolipan.tusks.scoring import Outcome


@dataclass(frozen=True, repr=False)
class Position:
    """An immutable position: a board, the stack on each of its points, and whose turn it is.

    `turn` always names a player who can move, or is None once the game is over. `str()` gives the text that
    `parse` reads.
    """

    board: Board
    stacks: Stacks
    turn: Player | None

    @classmethod
    def start(cls, board: str | Board = "savanna", *, seed: int | None = None) -> Self:
        """Return a board's starting position. With a `seed`, the same elephants are shuffled.

        Raises `BoardError` if `board` is a name that no built-in board has.
        """
        if isinstance(board, str):
            board = Board.named(board)
        stacks = list(board.start)
        if seed is not None:
            # Only random() is promised to give the same numbers in every Python version.
            source = random.Random(seed)
            stacks.sort(key=lambda _: source.random())
        return cls._offered_to("yellow", board, tuple(stacks))

    @classmethod
    def parse(cls, text: str, *, board: Board | None = None) -> Self:
        """Read a position written as `BOARD ROWS TURN`. Pass `board` if it is not a built-in one.

        Raises `NotationError` for wrong text, and `BoardError` for an unknown board.
        """
        board, stacks, turn = notation.read(text, board)
        position = cls._offered_to(turn or "yellow", board, stacks)
        if turn is None and position.turn is not None:
            raise NotationError(
                "game-not-over", phrase("The turn “-” marks a finished game, but a stack can still move.")
            )
        return position

    @classmethod
    def _offered_to(cls, player: Player, board: Board, stacks: Stacks) -> Self:
        """Return the position with `player` to move.

        A stuck player passes; if both are stuck, the game is over.
        """
        able = (side for side in (player, opponent(player)) if any(_moves(board, stacks, side)))
        return cls(board, stacks, next(able, None))

    @property
    def stack_count(self) -> int:
        return sum(stack is not None for stack in self.stacks)

    def legal_moves(self) -> list[Move]:
        """Return the moves of the player whose turn it is. A finished game has none."""
        return list(_moves(self.board, self.stacks, self.turn)) if self.turn else []

    def play(self, move: Move | str) -> Self:
        """Return the position after a move.

        Raises `NotationError` if the text is not a move, `GameOverError` if the game has ended, and
        `IllegalMoveError` if the rules forbid the move.
        """
        if isinstance(move, str):
            move = Move.parse(move)
        if self.turn is None:
            raise GameOverError.new()
        origin, target = self._index(move.origin), self._index(move.target)
        moving, covered = self.stacks[origin], self.stacks[target]
        if moving is None:
            raise IllegalMoveError("no-stack", phrase("There is no stack on {point}.", point=move.origin))
        if moving.colour == opponent(self.turn):
            raise IllegalMoveError(
                "not-your-stack", phrase("The stack on {point} is the other player's.", point=move.origin)
            )
        if target not in self.board.reach(origin, moving.height):
            raise IllegalMoveError(*self._why_out_of_reach(move, moving.height))
        if covered is None:
            raise IllegalMoveError(
                "empty-target",
                phrase("A stack must land on another stack, and {point} is empty.", point=move.target),
            )
        stacks = list(self.stacks)
        stacks[origin], stacks[target] = None, Stack(moving.colour, moving.height + covered.height)
        return self._offered_to(opponent(self.turn), self.board, tuple(stacks))

    def outcome(self) -> Outcome | None:
        """Return who won and why, or None while the game is in play."""
        return None if self.turn else self.board.variant.score(self.stacks)

    def __getitem__(self, point: str) -> Stack | None:
        """Return the stack on a point, as in `position["d3"]`, or None if the point is empty."""
        return self.stacks[self._index(point)]

    def __str__(self) -> str:
        return notation.write(self.board, self.stacks, self.turn)

    def __repr__(self) -> str:
        board = "" if self.board.is_built_in else f", board={self.board!r}"
        return f"Position.parse({str(self)!r}{board})"

    def _repr_svg_(self) -> str:
        return picture(self.board, self.stacks, str(self))

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def _index(self, point: str) -> int:
        if point not in self.board.index_of:
            raise IllegalMoveError(
                "no-such-point", phrase("This board has no point {point}.", point=excerpt(point))
            )
        return self.board.index_of[point]

    def _why_out_of_reach(self, move: Move, height: int) -> tuple[str, Phrase]:
        origin, target = self._index(move.origin), self._index(move.target)
        if origin != target and not any(target in ray for ray in self.board.rays[origin]):
            return "not-in-line", phrase(
                "No straight line joins {origin} and {target}.", origin=move.origin, target=move.target
            )
        return "wrong-distance", counted(
            "The stack on {point} is {count} high, so it moves exactly {count} point.",
            "The stack on {point} is {count} high, so it moves exactly {count} points.",
            height,
            point=move.origin,
        )


def start_or_position(text: str, board: Board | None = None) -> Position:
    """Read a position's text, or return the start of the board that a single word names."""
    if len(text.split()) > 1:
        return Position.parse(text, board=board)
    return Position.start(board if board and board.word == text.strip() else text)


def _moves(board: Board, stacks: Stacks, player: Player) -> Iterator[Move]:
    for origin, stack in enumerate(stacks):
        if stack and stack.colour in (player, "neutral"):
            for target, move in board.reach(origin, stack.height).items():
                if stacks[target]:
                    yield move
