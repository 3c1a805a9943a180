"""What the proofs that ship with Nolipan say about a position.

A proof's file is read when its board is first asked about. It is trusted, and is searched as it stands: most
positions are listed only as a move from another, so they are found by taking a move back. This needs neither
the engine nor pydantic.
"""

import gzip
import json
from collections.abc import Iterator
from functools import cache
from importlib import resources
from typing import NamedTuple

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.tusks.board import BUILT_IN, Board
from nolipan.tusks.pieces import Move, Player, opponent
from nolipan.tusks.position import Position
from nolipan.tusks.symmetry import Symmetry, move_back, symmetries

FOLDER = resources.files("nolipan.tusks") / "proofs"

_Cells = list[str]  # each point as a position's text spells it


class Known(NamedTuple):
    """The mover's result is proved to lie from `worst` to `best`. `move`, if any, gets at least `worst`."""

    worst: int = -1
    best: int = 1
    move: Move | None = None

    @property
    def proven(self) -> bool:
        return self.worst == self.best


def proved_boards() -> list[Board]:
    """Return the built-in boards whose start has a proof."""
    return [board for board in map(Board.named, BUILT_IN) if has_proof(board)]


def has_proof(board: Board) -> bool:
    return board.is_built_in and (FOLDER / f"{board.name}.proof").is_file()


def check_has_proof(board: Board) -> None:
    if not has_proof(board):
        raise NolipanError(
            "no-proof", phrase("Nolipan has no proof for the board {board}.", board=board.name)
        )


def proof_file(board: Board) -> bytes:
    """Return the content of the file of a board's proof. Raises `NolipanError` if it has none."""
    check_has_proof(board)
    return (FOLDER / f"{board.name}.proof").read_bytes()


def known(position: Position) -> Known:
    """Look up a position, or any turn or reflection of it. One that no proof holds gives `Known()`."""
    found = Known()
    if position.turn is None or not position.board.is_built_in:
        return found
    for strategy in _strategies(position.board.name):
        if entry := strategy.entry(position):
            if strategy.player == position.turn:
                found = found._replace(worst=strategy.need, move=entry if isinstance(entry, Move) else None)
            else:
                found = found._replace(best=-strategy.need)
    return found


def defences(position: Position) -> list[Move]:
    """Return the legal moves if a proof answers them all, with those that it takes longest over first."""
    strategies = _strategies(position.board.name) if position.board.is_built_in else []
    for strategy in strategies:
        if (listed := strategy.defences(position)) is not None:
            return list(dict.fromkeys([*listed, *position.legal_moves()]))
    return []


class _Strategy:
    """One player's part of a proof, which gets them at least `need`."""

    def __init__(self, board: Board, player: Player, need: int, listed: dict[str, str]) -> None:
        self.player, self.need = player, need
        self._board, self._listed = board, listed
        self._rows = "/".join("%s" * len(row) for row in board.rows)
        self._letters = "YBN" if board.has_neutrals else "YB"
        # A defence and its answer may follow the emptiest position that is written out.
        self._most_empty = max(text.count(".") for text in listed) + 2

    def entry(self, position: Position) -> Move | bool:
        """Return the player's move, or else whether the strategy holds the position."""
        if position.stacks.count(None) > self._most_empty:
            return False
        images, mover = _images(position), position.turn or self.player
        for symmetry, image in images.items():
            if text := self._listing(image, mover):
                return "-" not in text or move_back(self._board, Move.parse(text), symmetry)
        return _may_follow(position, self.player) and any(
            self._listing(before, self.player) == move
            for image in images.values()
            for before, move in self._taken_back(image, self.player)
        )

    def defences(self, position: Position) -> list[Move] | None:
        """Return the defences that are listed under the position, or None if it is no branch."""
        for symmetry, image in _images(position).items():
            mark, *pairs = self._written_out(image, position.turn or self.player).split(" ")
            if mark == "branch":
                moves = (Move.parse(pair.partition(":")[0]) for pair in pairs)
                return [move_back(self._board, move, symmetry) for move in moves]
        return None

    def _listing(self, cells: _Cells, mover: Player) -> str | None:
        """Return the move or the mark that is listed for a position, by itself or under a branch."""
        if text := self._written_out(cells, mover):
            return text.partition(" ")[0]
        if mover == self.player:
            other = opponent(mover)
            for before, move in self._taken_back(cells, other):
                if answer := self._written_out(before, other).partition(f" {move}:")[2]:
                    return answer.partition(" ")[0]
        return None

    def _written_out(self, cells: _Cells, mover: Player) -> str:
        return self._listed.get(f"{self._rows % tuple(cells)} {mover[0]}", "")

    def _taken_back(self, cells: _Cells, mover: Player) -> Iterator[tuple[_Cells, str]]:
        """Yield each move by which `mover` could have left these cells, with the cells before it."""
        points, movable = self._board.points, (mover[0].upper(), "N")
        for target, cell in enumerate(cells):
            if len(cell) == 1 or cell[0] not in movable:
                continue
            total = int(cell[1:])
            for ray in self._board.rays[target]:
                for height, origin in enumerate(ray[: total - 1], 1):
                    if cells[origin] != ".":
                        continue
                    for covered in self._letters:
                        before = cells.copy()
                        before[origin], before[target] = (
                            _cell(cell[0], height),
                            _cell(covered, total - height),
                        )
                        yield before, f"{points[origin].name}-{points[target].name}"


def _images(position: Position) -> dict[Symmetry, _Cells]:
    cells = [str(stack or ".") for stack in position.stacks]
    return {symmetry: [cells[point] for point in symmetry] for symmetry in symmetries(position.board)}


def _cell(letter: str, height: int) -> str:
    return f"{letter}{height}" if height > 1 else letter


def _may_follow(position: Position, player: Player) -> bool:
    """Tell whether `player` may have just moved: it is the other's turn, or the other is stuck."""
    other = Position(position.board, position.stacks, opponent(player))
    return position.turn != player or not other.legal_moves()


@cache
def _strategies(name: str) -> list[_Strategy]:
    if not has_proof(board := Board.named(name)):
        return []
    data = json.loads(gzip.decompress(proof_file(board)))
    need = 1 if data["winner"] else 0
    return [_Strategy(board, player, need, listed) for player, listed in data["strategies"].items()]
