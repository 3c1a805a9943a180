"""Assesses each move of a game, in rounds that go from its end to its start and each look further."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from nolipan.tusks.engine.analysis import PRACTICAL_DEPTH, clamped, from_proofs, improved, with_score
from nolipan.tusks.engine.deepening import deepen, proof_in_reach
from nolipan.tusks.engine.findings import Assessment, Glance, ReviewedMove
from nolipan.tusks.engine.layout import UNLIMITED
from nolipan.tusks.engine.limits import StoppedError
from nolipan.tusks.engine.searcher import OutOfNodesError, Searcher, chance_of
from nolipan.tusks.engine.turning import turning_point
from nolipan.tusks.known import known as look_up
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position
from nolipan.tusks.record import Record

_FIRST_DEPTH = 3
_FIRST_BUDGET = 10_000
_GROWTH = 4
_LINE_LENGTH = 5
_LINE_NODES = 3000
_LINE_PROOF_NODES = 5_000_000
_REPORT_SECONDS = 0.5
_UNSTEADY_STACKS = 23  # with this many or fewer, a short search's estimate swings with its depth


def rounds(searcher: Searcher, record: Record) -> Iterator[Sequence[ReviewedMove]]:
    """Yield ever deeper reviews of the game, until every position is proved or the searcher is stopped."""
    found = [_begun(searcher, *pair) for pair in zip(record.positions(), record.moves, strict=False)]
    depth, budget = _FIRST_DEPTH, _FIRST_BUDGET
    with suppress(StoppedError):
        # This comes first, while the table holds no proofs.
        for ply, one in enumerate(found):
            searcher.watch.check()
            found[ply] = replace(one, glance=_glance(searcher, one))
        while not all(one.played.proven and one.best.proven for one in found):
            reported = time.monotonic()
            for ply in reversed(range(len(found))):
                searcher.watch.check()
                later = found[ply + 1] if ply + 1 < len(found) else None
                found[ply] = _reviewed(searcher, found[ply], later, depth, budget)
                if found[ply].verdict and not found[ply].line:
                    found[ply] = _with_lines(searcher, found[ply], found[ply].best.move)
                if time.monotonic() - reported >= _REPORT_SECONDS:
                    yield tuple(found)
                    reported = time.monotonic()
            yield tuple(found)
            depth, budget = depth + 1, min(_GROWTH * budget, UNLIMITED // _GROWTH)
    if (turn := turning_point(found, record.ending())) and turn.better:
        found[turn.ply] = _with_lines(searcher, found[turn.ply], turn.better)
    yield tuple(found)


def _begun(searcher: Searcher, position: Position, move: Move) -> ReviewedMove:
    """Return what the shipped proofs and the briefest search say of a move."""
    listed = look_up(position)
    played = improved(searcher, position, from_proofs(position, move, listed.best), 0, 0)
    best = replace(played, best=listed.best)
    if listed.move and listed.worst > played.worst:
        best = replace(best, move=listed.move, worst=listed.worst)
    return ReviewedMove(position, played, clamped(best))


def _glance(searcher: Searcher, known: ReviewedMove) -> Glance:
    position, played, depth = known.position, known.played.move, PRACTICAL_DEPTH + 1
    after = searcher.choose(position, [played], depth, played, UNLIMITED)[1]
    choice, before = searcher.choose(position, position.legal_moves(), depth, played, UNLIMITED)
    if before > after and position.stack_count <= _UNSTEADY_STACKS:
        # A move that looks better only until its refutation comes into view is no harder to beat.
        before = min(before, searcher.choose(position, [choice], depth + 2, choice, UNLIMITED)[1])
    return Glance(choice if before > after else played, chance_of(max(before, after)), chance_of(after))


def _reviewed(
    searcher: Searcher, known: ReviewedMove, later: ReviewedMove | None, depth: int, budget: int
) -> ReviewedMove:
    position, played, best = known.position, known.played, known.best
    if later:
        played = _by_what_followed(played, later.best, again=later.position.turn == position.turn)
    elif not played.proven:
        played = improved(searcher, position, played, depth, budget)
    if len(position.legal_moves()) == 1:
        return replace(known, played=played, best=played)
    if played.worst > best.worst:
        best = clamped(replace(played, best=best.best))
    if not best.proven:
        best = _best_of(searcher, position, best, depth, budget)
    played = clamped(replace(played, best=min(played.best, best.best)))
    best = played if played.worst >= best.best else best
    same_lines = _proofs(best) == _proofs(known.best) and _proofs(played) == _proofs(known.played)
    known = replace(known, played=played, best=best)
    return known if same_lines else replace(known, line=(), punishment=())


def _proofs(known: Assessment) -> tuple[Move, int, int]:
    return known.move, known.worst, known.best


def _by_what_followed(played: Assessment, after: Assessment, *, again: bool) -> Assessment:
    if not again:
        after = Assessment(after.move, 1 - after.chance, -after.best, -after.worst)
    worst, best = max(played.worst, after.worst), min(played.best, after.best)
    return clamped(replace(played, chance=after.chance, worst=worst, best=best))


def _best_of(
    searcher: Searcher, position: Position, known: Assessment, depth: int, budget: int
) -> Assessment:
    """Assess the position's best move.

    The bounds are the position's, and the move is proved to get the lower.
    """
    moves = position.legal_moves()
    choice, score = searcher.choose(position, moves, depth, known.move, UNLIMITED)
    guessed = with_score(known, score)
    known = replace(guessed, move=choice) if known.worst < 0 or guessed.worst > known.worst else guessed
    for need in (1, 0) if score > 0 else (0, 1):
        if known.worst < need <= known.best and proof_in_reach(searcher.live_stacks(position), budget):
            with suppress(OutOfNodesError):
                move = searcher.move_reaching(position, moves, need, choice, budget)
                known = replace(known, move=move, worst=need) if move else replace(known, best=need - 1)
    return clamped(known)


def _with_lines(searcher: Searcher, known: ReviewedMove, better: Move) -> ReviewedMove:
    firsts = replace(known.best, move=better), known.played
    line, punishment = (_line(searcher, known.position, first) for first in firsts)
    return replace(known, line=line, punishment=punishment)


def _line(searcher: Searcher, position: Position, first: Assessment) -> tuple[Move, ...]:
    """Return a likely continuation.

    In a line that is proved to get a result, no move throws that result away. It ends early if such a move
    takes too long to find.
    """
    player, line = position.turn, [first.move]
    while len(line) < _LINE_LENGTH and (position := position.play(line[-1])).turn:
        moves, need = position.legal_moves(), first.worst if position.turn == player else -first.best
        if (listed := look_up(position)).move and listed.worst >= need:
            line.append(listed.move)
            continue
        try:
            move = deepen(searcher, position, moves, _LINE_NODES)
            keeping = need >= 0 and searcher.move_reaching(position, moves, need, move, _LINE_PROOF_NODES)
        except (OutOfNodesError, StoppedError):
            break
        line.append(keeping or move)
    return tuple(line)
