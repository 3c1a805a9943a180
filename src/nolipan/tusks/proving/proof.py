"""A proof and its file."""

import gzip
import io
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, StrictInt

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.tusks.board import Board
from nolipan.tusks.board_file import board_from_data, board_to_data
from nolipan.tusks.pieces import PLAYERS, Move, Player
from nolipan.tusks.position import Position
from nolipan.tusks.symmetry import identity, move_back, seen_through, symmetries

FORMAT = 2
MAX_BYTES = 64 * 2**20

# What a strategy lists for a position, if not a move.
Mark = Literal["branch", "leaf"]
_GZIP = b"\x1f\x8b"


class _Versioned(BaseModel):
    format: StrictInt = Field(alias="nolipan-proof", ge=1)


class _File(BaseModel):
    board: dict[str, Any]
    start: str
    winner: Player | None
    strategies: dict[Player, dict[str, str]]


@dataclass(frozen=True)
class Proof:
    """The result of `start` under perfect play, with the strategies that force it.

    A win has the winner's strategy. A draw, whose `winner` is None, has one for each player. A strategy maps
    the `short_text` of a position to one of these:

    - The player's move. The position after it is a leaf, unless it is listed too.
    - `branch`: the opponent is to move, and the position after each of their moves is listed or finished.
    - `leaf`: it is left to a solver.
    """

    start: Position
    winner: Player | None
    strategies: Mapping[Player, Mapping[str, str]]

    @property
    def need(self) -> int:
        """What each strategy gets its player at least: 1 for a win, or 0 for a draw."""
        return 1 if self.winner else 0

    def entry(self, player: Player, position: Position) -> Move | Mark | None:
        """Return what the player's strategy lists for the position, or for a turn or reflection of it."""
        if position.board != self.start.board:
            return None
        for symmetry in symmetries(position.board):
            match self.strategies.get(player, {}).get(short_text(seen_through(position, symmetry))):
                case "branch" | "leaf" as mark:
                    return mark
                case str(text):
                    move = Move.parse(text)
                    if not {move.origin, move.target} <= position.board.index_of.keys():
                        raise _damaged()
                    return move_back(position.board, move, symmetry)
        return None

    @classmethod
    def parse(cls, content: bytes) -> Self:
        """Read a proof's file, compressed or not. Raises `NolipanError`. It does not check the proof."""
        try:
            if content.startswith(_GZIP):
                with gzip.open(io.BytesIO(content)) as packed:
                    content = packed.read(MAX_BYTES)
            data = json.loads(content)
            file = _File.model_validate(data) if _Versioned.model_validate(data).format <= FORMAT else None
        except (ValueError, OSError, EOFError, RecursionError, zlib.error) as error:
            raise _damaged() from error
        if file is None:
            raise NolipanError("newer-format", phrase("This proof was made by a newer version of Nolipan."))
        if set(file.strategies) != ({file.winner} if file.winner else set(PLAYERS)):
            raise _damaged()
        board = board_from_data(file.board)
        strategies = {player: _unfolded(board, player, listed) for player, listed in file.strategies.items()}
        return cls(Position.parse(file.start, board=board), file.winner, strategies)

    def __bytes__(self) -> bytes:
        data = {
            "nolipan-proof": FORMAT,
            "board": board_to_data(self.start.board),
            "start": str(self.start),
            "winner": self.winner,
            "strategies": {
                player: _folded(self.start.board, player, listed)
                for player, listed in self.strategies.items()
            },
        }
        return gzip.compress(json.dumps(data, indent=0).encode(), mtime=0)


def short_text(position: Position) -> str:
    """Return a position's text without the board's name."""
    return str(position).partition(" ")[2]


def _folded(board: Board, player: Player, listed: Mapping[str, str]) -> dict[str, str]:
    """Write each of the player's positions as a defence under a branch, which is shorter than its text.

    The defences with the most below them come first, and make the proof's main lines.
    """
    # Sorting puts similar positions together, where they compress well.
    folded = dict(sorted(listed.items()))
    sizes: dict[str, int] = {}
    branches = [text for text, entry in folded.items() if entry == "branch"]
    for text in sorted(branches, key=lambda text: -text.count(".")):
        branch, below = Position.parse(f"{board.word} {text}", board=board), dict[str, int]()
        for move in branch.legal_moves() if branch.turn != player else ():
            after = branch.play(move)
            if after.turn == player and folded.get(key := short_text(after), "branch") != "branch":
                answer = folded.pop(key)
                below[f"{move}:{answer}"] = _size_after(after, answer, sizes)
        folded[text] = " ".join(["branch", *sorted(below, key=lambda pair: -below[pair])])
        sizes[identity(branch)] = len(branch.legal_moves()) + sum(below.values())
    return folded


def _size_after(position: Position, answer: str, sizes: Mapping[str, int]) -> int:
    try:
        return sizes.get(identity(position.play(answer)), 0)
    except NolipanError:  # a leaf, or a wrong move, which is the verifier's to report
        return 0


def _unfolded(board: Board, player: Player, folded: Mapping[str, str]) -> dict[str, str]:
    listed = {text: entry for text, entry in folded.items() if not entry.startswith("branch ")}
    for text in [text for text in folded if text not in listed]:
        if text in listed:
            raise _damaged()
        listed[text] = "branch"
        try:
            branch = Position.parse(f"{board.word} {text}", board=board)
            for pair in folded[text].split()[1:]:
                defence, _, answer = pair.partition(":")
                after = branch.play(defence)
                # A second entry for one position would escape the verifier.
                if not answer or after.turn != player or (key := short_text(after)) in listed:
                    raise _damaged()
                listed[key] = answer
        except NolipanError as error:
            raise _damaged() from error
    return listed


def _damaged() -> NolipanError:
    return NolipanError("bad-proof", phrase("This file is not a proof, or is damaged."))
