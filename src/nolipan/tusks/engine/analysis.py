"""Assesses every move of a position, in rounds that each look further."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count

from nolipan.tusks.engine.deepening import proof_in_reach
from nolipan.tusks.engine.findings import Analysis, Assessment
from nolipan.tusks.engine.layout import WIN
from nolipan.tusks.engine.limits import StoppedError
from nolipan.tusks.engine.searcher import OutOfNodesError, Searcher, chance_of
from nolipan.tusks.known import known as look_up
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position

PRACTICAL_DEPTH = 3  # moves past the one that is assessed, which is about what a good player sees
_REPORT_SECONDS = 0.25
_FIRST_SEARCH_NODES = 1000
_FIRST_BUDGET = 500
_DOUBT = 0.01  # an estimate never claims to be certain


def rounds(searcher: Searcher, position: Position) -> Iterator[Analysis]:
    """Yield ever deeper analyses, until every move is proved or the searcher is stopped."""
    listed = look_up(position)
    found = {
        move: improved(searcher, position, from_proofs(position, move, listed.best), 0, 0)
        for move in position.legal_moves()
    }
    depth, budget = 1, _FIRST_BUDGET

    def report() -> Analysis:
        ranked = sorted(found.values(), key=lambda one: (-one.chance, -one.worst, -one.practical, one.move))
        return Analysis(tuple(ranked), depth, searcher.nodes)

    try:
        for number in count(1):
            latest, ranking = report(), number <= PRACTICAL_DEPTH
            # Moves that are proved to lose are still searched for a while, to find the toughest.
            if not (wanted := [one for one in latest.moves if not one.proven or (ranking and one.best < 0)]):
                break
            yield latest
            reported, before = time.monotonic(), searcher.nodes
            for one in wanted:
                searcher.watch.check()
                found[one.move] = improved(searcher, position, one, depth, budget)
                if time.monotonic() - reported >= _REPORT_SECONDS:
                    yield report()
                    reported = time.monotonic()
            depth = min(depth + 1, position.stack_count)
            budget = max(2 * budget, (searcher.nodes - before) // len(wanted))
    except StoppedError:
        pass
    yield report()


def from_proofs(position: Position, move: Move, ceiling: int) -> Assessment:
    """Return what the shipped proofs say of a move, where they give its mover at most `ceiling`."""
    if ceiling < 0:
        return Assessment(move, 0, -1, -1)
    found = look_up(after := position.play(move))
    worst, best = (found.worst, found.best) if after.turn == position.turn else (-found.best, -found.worst)
    return clamped(Assessment(move, 0.5, worst, min(best, ceiling)))


def improved(
    searcher: Searcher, position: Position, known: Assessment, depth: int, budget: int
) -> Assessment:
    """Return a better assessment of one move.

    It searches `depth` moves past this one, then spends up to `budget` nodes on each proof that it lacks.
    """
    after = position.play(known.move)
    if outcome := after.outcome():
        value = 0 if outcome.winner is None else 1 if outcome.winner == position.turn else -1
        return Assessment(known.move, (value + 1) / 2, value, value, (value + 1) / 2)
    again = after.turn == position.turn
    score = searcher.score(after, depth) if depth else searcher.score(after, 0, _FIRST_SEARCH_NODES)
    score = score if again else -score
    known = with_score(known, score)
    if depth <= PRACTICAL_DEPTH:
        known = replace(known, practical=known.chance)
    for need in (1, 0) if score > 0 else (0, 1):
        if known.worst < need <= known.best and proof_in_reach(searcher.live_stacks(after), budget):
            with suppress(OutOfNodesError):
                reached = searcher.reaches(after, need if again else 1 - need, budget) == again
                known = replace(known, worst=need) if reached else replace(known, best=need - 1)
    return clamped(known)


def with_score(known: Assessment, score: int) -> Assessment:
    """Return the assessment updated with a search's score. A certain win or loss also sets its bounds."""
    proved = replace(known, worst=score // WIN, best=score // WIN) if abs(score) == WIN else known
    return replace(proved, chance=chance_of(score))


def clamped(known: Assessment) -> Assessment:
    """Return the assessment with its chance clamped to the bounds that are proved."""
    doubt = 0 if known.proven else _DOUBT
    floor, ceiling = (known.worst + 1) / 2 + doubt, (known.best + 1) / 2 - doubt
    return replace(known, chance=max(floor, min(known.chance, ceiling)))
