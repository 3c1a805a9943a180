"""The computer's three levels."""

import random

from nolipan.tusks.engine import best_move
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

LEVELS = (1, 2, 3)
_TOP_LEVEL_SECONDS = 2.0
_BEGINNER_ALERTNESS = 0.4
_CLUB_DEPTH = 2
_CLUB_NOISE = 12


def choose_move(position: Position, level: int, seed: int) -> Move:
    """Levels 1 and 2 repeat under a seed. Level 3 searches by the clock."""
    source = random.Random(seed)
    if level == 1:
        return _beginner(position, source)
    if level == 2:
        return _club_player(position, source)
    return best_move(position, _TOP_LEVEL_SECONDS)


def _beginner(position: Position, source: random.Random) -> Move:
    """Moves on a whim, now and then notices a herd to be made, and never looks at the reply."""
    moves = position.legal_moves()

    def makes_herd(move: Move) -> bool:
        stack = position.play(move)[move.target]
        return stack is not None and stack.colour == position.turn and stack.height >= position.board.herd

    tempting = list(filter(makes_herd, moves)) if source.random() < _BEGINNER_ALERTNESS else []
    return source.choice(tempting or moves)


def _club_player(position: Position, source: random.Random) -> Move:
    """Looks three moves ahead, with imperfect judgement."""
    from nolipan.tusks.engine.search import WIN
    from nolipan.tusks.engine.searcher import Searcher

    def appeal(move: Move) -> float:
        after = position.play(move)
        if outcome := after.outcome():
            return 0 if outcome.winner is None else WIN if outcome.winner == position.turn else -WIN
        score = Searcher(after, seconds=0).score(_CLUB_DEPTH)
        return (score if after.turn == position.turn else -score) + source.gauss(0, _CLUB_NOISE)

    return max(position.legal_moves(), key=appeal)
