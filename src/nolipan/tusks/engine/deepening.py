"""Finds the best move by iterative deepening, and by proof where one may be within reach."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from nolipan.tusks.engine.findings import Assessment
from nolipan.tusks.engine.layout import UNLIMITED, WIN
from nolipan.tusks.engine.limits import StoppedError
from nolipan.tusks.engine.searcher import OutOfNodesError, Searcher, chance_of
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

_PROOF_NODES = 4  # take as long as one node of the search, so the two share the time
_FIRST_SEARCH_NODES = 1000  # more nodes than one ply can take, and too few to be watched


def proof_in_reach(stacks: int, nodes: int) -> bool:
    """Tell whether a lucky proof could fit in `nodes`. Each live stack nearly trebles the cost."""
    return 2.8 ** (stacks - 12) <= nodes


def deepen(searcher: Searcher, position: Position, moves: Sequence[Move], nodes: int = UNLIMITED) -> Move:
    """Return the best of `moves`, once the nodes are spent, the search is stopped or the result is proved."""
    if len(moves) == 1:
        return moves[0]
    *_, last = deepenings(searcher, position, moves, nodes)
    return last.move


def deepenings(
    searcher: Searcher, position: Position, moves: Sequence[Move], nodes: int = UNLIMITED
) -> Iterator[Assessment]:
    """Yield the best of `moves` after each deeper search. Its bounds are those of the best result of any."""
    limit = searcher.nodes + nodes
    best, score = searcher.choose(position, moves, 1, None, _FIRST_SEARCH_NODES)
    stacks, searched, depth, may_win = searcher.live_stacks(position), 0, 1, True
    while abs(score) < WIN:
        yield Assessment(best, chance_of(score), best=int(may_win))
        if searcher.nodes >= limit:
            return
        depth += 1
        before = searcher.nodes
        try:
            best, score = searcher.choose(position, moves, depth, best, limit - before)
        except (OutOfNodesError, StoppedError):
            yield Assessment(searcher.interrupted_choice(), chance_of(score), best=int(may_win))
            return
        searched += searcher.nodes - before
        # Past the end of the game the search learns nothing more, so all that is left goes to the proof.
        share = UNLIMITED if depth >= stacks else _PROOF_NODES * searched
        budget = min(limit - searcher.nodes, share)
        if abs(score) == WIN or not proof_in_reach(stacks, budget):
            continue
        with suppress(OutOfNodesError, StoppedError):
            if may_win and (winner := searcher.move_reaching(position, moves, 1, best, budget)):
                best, score = winner, WIN
                break
            may_win = False
            if saver := searcher.move_reaching(position, moves, 0, best, min(budget, limit - searcher.nodes)):
                yield Assessment(saver, 0.5, 0, 0)
                return
            score = -WIN
    value = score // WIN
    yield Assessment(best, (value + 1) / 2, value, value)
