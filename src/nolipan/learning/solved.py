"""The page of the solved boards: each result, and the lines of its proof."""

from nolipan.i18n.phrases import Phrase, phrase
from nolipan.learning.lines import LineView, line_view, played
from nolipan.runtime.referee import View
from nolipan.tusks import Board, Move, Position, Record
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.known import check_has_proof, defences, has_proof, known, proof_file, proved_boards
from nolipan.tusks.words import board_name

_MAIN_LINES = 3


class ProofLineView(LineView):
    """A line of a proof, from the start to where the proof leaves off."""

    defences: list[list[str]]  # for each frame, the moves that may be tried against the proof


def chosen_board(name: str) -> Board:
    """Return the board of this name, or the first that has a proof. Raises `NolipanError` if it has none."""
    board = Board.named(name) if name else proved_boards()[0]
    check_has_proof(board)
    return board


def solved_page(board: Board, moves: str) -> View:
    """Describe every board's result, and one board's proof."""
    size, start = len(proof_file(board)), Position.start(board)
    first = [move] if (move := known(start).move) else []
    fork = Record(start, tuple(first)).positions()[-1]
    return {
        "boards": [
            {"name": one.name, "title": board_name(one), "result": _result(Position.start(one))}
            for one in sorted(map(Board.named, BUILT_IN), key=has_proof, reverse=True)
        ],
        "chosen": board.name,
        "kilobytes": -(-size // 1000),
        "main_lines": [
            [str(move) for move in (*first, defence, *_proof_moves(fork.play(defence)))]
            for defence in defences(fork)[:_MAIN_LINES]
        ],
        "task": proof_line(board, moves),
    }


def proof_line(board: Board, moves: str) -> ProofLineView:
    """Follow the moves for as long as the proof does, and go on by its main line."""
    asked = played(Position.start(board), moves.split())
    kept = []
    for position, move in zip(asked.positions(), asked.moves, strict=False):
        if move != known(position).move and not defences(position):
            break
        kept.append(move)
    record = Record(asked.start, (*kept, *_proof_moves(asked.positions()[len(kept)])))
    return {**line_view(record), "defences": [[*map(str, defences(one))] for one in record.positions()]}


def _proof_moves(position: Position) -> list[Move]:
    """Return the main line from a position: the proof's moves, against the defences that take it longest."""
    move = known(position).move or next(iter(defences(position)), None)
    return [move, *_proof_moves(position.play(move))] if move else []


def _result(start: Position) -> Phrase | None:
    found, mover = known(start), start.turn or "yellow"
    if not found.proven:
        return None
    if found.worst == 0:
        return phrase("A draw")
    return phrase("Yellow wins") if (mover == "yellow") == (found.worst > 0) else phrase("Blue wins")
