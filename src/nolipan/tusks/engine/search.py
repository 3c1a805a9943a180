"""Alpha-beta to a depth, with a table. A score is exact when no guess went into it."""

from numba import int64

from nolipan.tusks.engine.evaluation import evaluate
from nolipan.tusks.engine.moves import final_result, list_moves, make, unmake
from nolipan.tusks.engine.table import (
    AT_LEAST,
    AT_MOST,
    TABLE,
    TO_THE_END,
    Table,
    look_up,
    remember,
    with_turn,
)
from nolipan.tusks.engine.workspace import WORKSPACE, Workspace, entry_point, inlined

WIN = 30_000  # beyond any guess, so a score of ±WIN is a proof at any depth
_TRY_FIRST = 1 << 30
_MAX_HISTORY = 1 << 28


@inlined
def _rank_moves(space: Workspace, side: int, depth: int, ply: int, count: int, favourite: int) -> None:
    for index in range(count):
        move = space.moves[ply, index]
        if move == favourite:
            space.ranks[ply, index] = _TRY_FIRST
        elif depth > 2 and count > 2:
            covered = make(space, move)
            space.ranks[ply, index] = -evaluate(space, 1 - side)
            unmake(space, move, covered)
        else:
            space.ranks[ply, index] = space.history[side, move]


@inlined
def _take_best_ranked(space: Workspace, ply: int, tried: int, count: int) -> int:
    best = tried
    for index in range(tried + 1, count):
        if space.ranks[ply, index] > space.ranks[ply, best]:
            best = index
    move: int = int64(space.moves[ply, best])
    space.moves[ply, best], space.ranks[ply, best] = space.moves[ply, tried], space.ranks[ply, tried]
    return move


@entry_point(int64, WORKSPACE, TABLE, int64, int64, int64, int64, int64)
def search(space: Workspace, table: Table, side: int, depth: int, ply: int, alpha: int, beta: int) -> int:
    """The score for `side`, whether or not it can move. Meaningless once `space.stop` is set.

    The best move so far at ply 0 is left in `space.root_move`, and `space.guesses` grows whenever the
    score leans on `evaluate`.
    """
    if depth == 0:
        space.guesses += 1
        return evaluate(space, side)
    count = list_moves(space, side, ply)
    if count == 0:
        if list_moves(space, 1 - side, ply) == 0:
            return WIN * final_result(space, side)
        return -search(space, table, 1 - side, depth, ply, -beta, -alpha)

    key = with_turn(space.key, side)
    score, known_depth, bound, favourite = look_up(table, key)
    settled = bound == AT_LEAST | AT_MOST or (score >= beta if bound == AT_LEAST else score <= alpha)
    if ply > 0 and known_depth >= depth and settled:
        space.guesses += known_depth != TO_THE_END
        return score

    _rank_moves(space, side, depth, ply, count, favourite)
    guesses_before = space.guesses
    best, floor = -WIN - 1, alpha
    for tried in range(count):
        move = _take_best_ranked(space, ply, tried, count)
        covered = make(space, move)
        # After the first move, only ask whether another is better, and search in full if it is.
        ceiling = beta if tried == 0 or depth == 1 else floor + 1
        score = -search(space, table, 1 - side, depth - 1, ply + 1, -ceiling, -floor)
        if ceiling <= score < beta:
            score = -search(space, table, 1 - side, depth - 1, ply + 1, -beta, -floor)
        unmake(space, move, covered)
        if space.stop:
            return 0
        if score > best:
            best = score
            if score > floor or tried == 0:
                favourite = move
                if ply == 0:
                    space.root_move = move
            floor = max(floor, score)
            if floor >= beta:
                space.history[side, move] = min(space.history[side, move] + depth * depth, _MAX_HISTORY)
                break

    if abs(best) == WIN:
        space.guesses = guesses_before
    bound = (AT_LEAST if best > alpha else 0) | (AT_MOST if best < beta else 0)
    remember(table, key, best, TO_THE_END if space.guesses == guesses_before else depth, bound, favourite)
    return best
