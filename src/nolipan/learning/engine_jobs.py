"""The engine's work for learners. Each job runs in the study process, and yields what a page shows."""

from collections.abc import Iterator

from nolipan.games.tusks.view import frame_views
from nolipan.runtime.referee import View
from nolipan.tusks import Analysis, Assessment, Move, Position, Record, engine
from nolipan.tusks.engine.findings import ReviewedMove
from nolipan.tusks.engine.limits import Signal, Watch
from nolipan.tusks.explaining import what_it_cost, why
from nolipan.workers.process import allowed_memory

_ANALYSIS_SECONDS = 60
_HINT_SECONDS = 1
_MEMORY = 64
_PUZZLE_MEMORY = 2


def analysis(position: Position, cancel: Signal) -> Iterator[View]:
    def view(found: Analysis) -> View:
        return {"depth": found.depth, "moves": [_assessment_view(one) for one in found.moves]}

    if position.turn:
        yield from map(
            view, engine.analyse(position, _ANALYSIS_SECONDS, memory=allowed_memory(_MEMORY), cancel=cancel)
        )


def review(record: Record, cancel: Signal) -> Iterator[View]:
    for moves in engine.review(record, memory=allowed_memory(_MEMORY), cancel=cancel):
        yield {"moves": [_reviewed_view(one) for one in moves]}


def hint(position: Position, cancel: Signal) -> Iterator[Move]:
    yield engine.best_move(position, _HINT_SECONDS, memory=allowed_memory(_MEMORY), cancel=cancel)


def puzzle_hint(position: Position, need: int, cancel: Signal) -> Iterator[Move | None]:
    from nolipan.tusks.engine.coaching import keeping_moves
    from nolipan.tusks.engine.searcher import Searcher

    searcher = Searcher(position.board, _PUZZLE_MEMORY, watch=Watch(cancel=cancel))
    yield next(iter(keeping_moves(searcher, position, need, 1)), None)


def puzzle_answer(
    position: Position, move: Move, need: int, cancel: Signal
) -> Iterator[tuple[bool, list[Move]]]:
    """Whether the move keeps the result, and the replies: the hardest defence, or else the refutation."""
    from nolipan.tusks.engine.coaching import gets, hardest_defence, keeping_moves
    from nolipan.tusks.engine.searcher import Searcher

    searcher = Searcher(position.board, _PUZZLE_MEMORY, watch=Watch(cancel=cancel))
    player, position, replies = position.turn, position.play(move), []
    kept = gets(searcher, position, player, need)
    while position.turn not in (None, player):
        best = (
            hardest_defence(searcher, position, need)
            if kept
            else keeping_moves(searcher, position, 1 - need, 1)[0]
        )
        replies.append(best)
        position = position.play(best)
    yield kept, replies


def _assessment_view(one: Assessment) -> View:
    return {"move": str(one.move), "chance": round(one.chance, 3), "worst": one.worst, "best": one.best}


def _reviewed_view(one: ReviewedMove) -> View:
    view: View = {
        "played": _assessment_view(one.played),
        "best": _assessment_view(one.best),
        "verdict": one.verdict,
    }
    if one.verdict:
        lines = {"better": one.line or (one.best.move,), "sequel": one.punishment or (one.played.move,)}
        frames = {
            name: frame_views(Record(one.position, line).positions(), line)[1:]
            for name, line in lines.items()
        }
        view |= {"cost": what_it_cost(one), "why": why(one), "lines": frames}
    return view
