"""Plays a function of the caller's own against one of the computer's levels."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.simulation.estimates import share_of
from nolipan.tusks.board import Board
from nolipan.tusks.engine.levels import check_level, choose_move
from nolipan.tusks.pieces import PLAYERS, Move, Player
from nolipan.tusks.position import Position
from nolipan.tusks.record import Record, computer_name

_OPENING_MOVES = 2  # random ones, so that players who always choose alike still meet in different games


@dataclass(frozen=True)
class Match:
    """The games of a match, and the caller's share of their points, counting a draw as half a win.

    The caller plays yellow in the first record of each pair, and blue in the second. `interval` is the 95%
    interval of `score`, taken over the pairs, since the two games of a pair are not independent.
    """

    records: tuple[Record, ...]
    score: float
    interval: tuple[float, float]


def match(
    player: Callable[[Position], Move | str],
    level: int,
    *,
    pairs: int = 50,
    board: str | Board = "savanna",
    seed: int | None = None,
) -> Match:
    """Play `player`, which returns a move for a position, against a level.

    The games of a pair begin with the same two random moves, and have the colours swapped. Raises
    `IllegalMoveError` or `NotationError` for a bad move, and `NolipanError` for a bad level or too few pairs.
    """
    check_level(level)
    if pairs < 1:
        raise NolipanError("bad-pairs", phrase("A match has at least one pair of games."))
    start, source = Position.start(board), random.Random(seed)
    # Each pair has its own seed, so that two players who meet a level under one seed get the same openings.
    seeds = [source.getrandbits(64) for _ in range(pairs)]
    played = [[_play(start, player, colour, level, one) for colour in PLAYERS] for one in seeds]
    share = share_of([sum(map(_points, pair, PLAYERS)) / 2 for pair in played])
    return Match(tuple(record for pair in played for record in pair), share.mean, (share.low, share.high))


def _play(
    start: Position, player: Callable[[Position], Move | str], colour: Player, level: int, seed: int
) -> Record:
    source, position = random.Random(seed), start
    moves: list[Move] = []
    while position.turn:
        if len(moves) < _OPENING_MOVES:
            move = source.choice(position.legal_moves())
        elif position.turn == colour:
            # By its text, so that a forgotten `return` is refused as any other unreadable move is.
            move = Move.parse(str(player(position)))
        else:
            move = choose_move(position, level, source.getrandbits(32))
        position = position.play(move)
        moves.append(move)
    yellow, blue = ("" if side == colour else computer_name(level) for side in PLAYERS)
    return Record(start, tuple(moves), yellow, blue)


def _points(record: Record, colour: Player) -> float:
    ending = record.ending()
    assert ending
    return 0.5 if ending.winner is None else float(ending.winner == colour)
