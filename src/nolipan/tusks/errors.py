"""What can be wrong with a board, a position, a move or a record."""

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase


class BoardError(NolipanError):
    """The board is unknown, or its file is wrong."""


class NotationError(NolipanError):
    """The text is not a position or a move."""


class IllegalMoveError(NolipanError):
    """The move can be read, but the rules forbid it."""


class GameOverError(IllegalMoveError):
    """A move was made, or asked for, after the end."""

    @classmethod
    def new(cls) -> "GameOverError":
        return cls("game-over", phrase("The game is over."))


class RecordError(NolipanError):
    """The text is not the record of a legal game."""
