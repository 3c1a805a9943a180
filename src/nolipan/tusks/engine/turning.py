"""Finds where a game turned, when its review proves no mistake."""

from collections.abc import Iterator, Sequence

from nolipan.tusks.ending import Ending
from nolipan.tusks.engine.findings import Assessment, Glance, ReviewedMove, TurningPoint
from nolipan.tusks.pieces import Player, opponent

_CLEAR_FALL = 0.1
_SLIP = 0.03
_LEAST_FALL = 0.01  # which still shows in whole percentages


def turning_point(moves: Sequence[ReviewedMove], ending: Ending | None = None) -> TurningPoint | None:
    """Return the move after which its player's estimated chance fell furthest, and did not recover.

    If the review's own estimates show no clear fall, as when the loser was lost all along, it goes by the
    practical chances. Gives None if a mistake is proved, or if nothing has turned.

    With the record's `ending`, it passes over the winner's moves: a game that they won on time or by
    resignation did not turn where they slipped.
    """
    if not moves or any(one.verdict == "mistake" for one in moves):
        return None
    deep, winner = [Glance(one.best.move, *one.chances) for one in moves], ending.winner if ending else None
    falls = list(_falls(moves, deep, winner, practical=False))
    clear = [one for one in falls if one.better and one.fall >= _CLEAR_FALL]
    if clear:
        return max(clear, key=lambda one: one.fall)
    glances = [one.glance for one in moves if one.glance]
    if len(glances) < len(moves):
        return None
    least = _LEAST_FALL if moves[-1].played.proven else _CLEAR_FALL
    falls = [one for one in _falls(moves, glances, winner, practical=True) if one.fall >= least]
    # The chances also fall as the end comes into view, but there is more to learn from a slip.
    return max(falls, key=lambda one: (one.better is not None and one.fall >= _SLIP, one.fall), default=None)


def winner_throughout(moves: Sequence[ReviewedMove]) -> Player | None:
    """Return the player who had a proved win at the start and at the end, with no proved mistake between."""
    if not moves or any(one.verdict == "mistake" for one in moves):
        return None
    first = _winner(moves[0], moves[0].best)
    return first if first == _winner(moves[-1], moves[-1].played) else None


def _winner(reviewed: ReviewedMove, known: Assessment) -> Player | None:
    mover = reviewed.position.turn or "yellow"
    return {1: mover, -1: opponent(mover)}.get(known.value or 0)


def _falls(
    moves: Sequence[ReviewedMove], chances: Sequence[Glance], winner: Player | None, *, practical: bool
) -> Iterator[TurningPoint]:
    """Yield for each move but the winner's its player's chance before it, and the most they had after it."""
    for ply, (one, chance) in enumerate(zip(moves, chances, strict=True)):
        if (player := one.position.turn) == winner:
            continue
        # A search favours whoever moves last in it, so only the player's own turns can be compared.
        later = [chances[at].before for at in range(ply + 1, len(moves)) if moves[at].position.turn == player]
        later.append(chances[-1].after if moves[-1].position.turn == player else 1 - chances[-1].after)
        better = one.best.move
        if one.best.best < 0:  # only where every move loses may a short search overrule the deeper one
            better = chance.move if chance.before - chance.after >= _LEAST_FALL else one.played.move
        if better == one.played.move:
            yield TurningPoint(ply, chance.before, max(later), None, practical)
        else:
            yield TurningPoint(ply, chance.before, max(chance.after, *later), better, practical)
