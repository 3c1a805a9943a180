"""The engine's work for learners: analysis, reviews, hints and the replies in a puzzle.

Each job is a generator that yields what a page shows. The edition decides where it runs: a server uses a
worker process. The edition passes a `JobControl` as the job's last argument.
"""

from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from typing import Literal, NotRequired, Protocol, TypedDict, TypeVar

from nolipan.games.tusks.view import FrameView, frame_views
from nolipan.i18n.phrases import Phrase
from nolipan.tusks import Analysis, Assessment, Move, Position, Record, engine, turning_point
from nolipan.tusks.engine.findings import ReviewedMove
from nolipan.tusks.engine.limits import Signal, Watch
from nolipan.tusks.explaining import how_it_turned, what_it_cost, why, won_throughout
from nolipan.tusks.known import defences, known

_Item = TypeVar("_Item")
Delay = Literal["warming", "busy"]  # why a job has to wait

_ANALYSIS_SECONDS = 60
_HINT_SECONDS = 1
_MEMORY = 64
_PUZZLE_MEMORY = 2


class JobControl(Signal, Protocol):
    """The edition's hold on a running job: it is set to stop the job, and it limits the job's memory."""

    def allowed_memory(self, wanted: float) -> float:
        """Return how many of the wanted megabytes the job may use for its table."""


class EngineJobs(Protocol):
    """The edition's way of running the jobs in this module."""

    async def answer(self, job: Callable[..., Iterator[_Item]], *arguments: object, visitor: str) -> _Item:
        """Run a job on behalf of the visitor with that id, and return the first thing that it yields."""

    def follow(
        self,
        delayed: Callable[[Delay], Awaitable[None]],
        job: Callable[..., Iterator[_Item]],
        *arguments: object,
        visitor: str,
    ) -> AsyncGenerator[_Item, None]:
        """Yield the results of a long job. Closing the generator stops the job."""


class AssessmentView(TypedDict):
    """What the engine knows of a move. The result is proved when `worst` and `best` are equal."""

    move: str
    chance: float  # of winning, with a draw counted as half
    worst: int  # 1 for a win, 0 for a draw, -1 for a loss
    best: int
    practical: float  # the chance by a short search alone, which tells equally lost moves apart


class AnalysisView(TypedDict):
    depth: int
    moves: list[AssessmentView]


class ReviewedMoveView(TypedDict):
    played: AssessmentView
    best: AssessmentView
    verdict: Literal["mistake", "doubtful"] | None
    # Only a move with a verdict has these two.
    cost: NotRequired[Phrase]
    why: NotRequired[Phrase]
    # Play after the "better" move, and the "punishment" of this one. The turning point has them too.
    lines: NotRequired[dict[str, list[FrameView]]]


class TurningView(TypedDict):
    """Where a game with no proved mistake turned."""

    ply: int
    better: str | None
    practical: bool  # whether it goes by the practical chances
    sentences: list[Phrase]


class ReviewView(TypedDict):
    moves: list[ReviewedMoveView]
    summary: Phrase | None  # if one player was winning throughout
    turning: TurningView | None


def analysis(position: Position, control: JobControl) -> Iterator[AnalysisView]:
    def view(found: Analysis) -> AnalysisView:
        return {"depth": found.depth, "moves": [_assessment_view(one) for one in found.moves]}

    if position.turn:
        yield from map(
            view,
            engine.analyse(
                position, _ANALYSIS_SECONDS, memory=control.allowed_memory(_MEMORY), cancel=control
            ),
        )


def analysis_by_proof(position: Position) -> AnalysisView | None:
    """Return what a shipped proof says without the engine: the move that wins, or that every move loses."""
    found = known(position)
    if found.move and found.worst > 0:
        proved = [Assessment(found.move, 1, 1, 1)]
    else:
        proved = [Assessment(move, 0, -1, -1, 0) for move in defences(position) if found.best < 0]
    return {"depth": 0, "moves": [*map(_assessment_view, proved)]} if proved else None


def review(record: Record, control: JobControl) -> Iterator[ReviewView]:
    for moves in engine.review(record, memory=control.allowed_memory(_MEMORY), cancel=control):
        yield {
            "moves": [_reviewed_view(one) for one in moves],
            "summary": won_throughout(moves),
            "turning": _turning_view(moves, record),
        }


def hint(position: Position, control: JobControl) -> Iterator[Move]:
    """Yield the toughest defence to a shipped proof, or else the engine's best move."""
    memory = control.allowed_memory(_MEMORY)
    if known(position).best < 0:
        *_, ranked = engine.analyse(position, _HINT_SECONDS, memory=memory, cancel=control)
        yield ranked.moves[0].move
    else:
        yield engine.best_move(position, _HINT_SECONDS, memory=memory, cancel=control)


def puzzle_hint(position: Position, need: int, control: JobControl) -> Iterator[Move | None]:
    from nolipan.tusks.engine.coaching import keeping_moves
    from nolipan.tusks.engine.searcher import Searcher

    searcher = Searcher(position.board, _PUZZLE_MEMORY, watch=Watch(cancel=control))
    yield next(iter(keeping_moves(searcher, position, need, 1)), None)


def puzzle_answer(
    position: Position, move: Move, need: int, control: JobControl
) -> Iterator[tuple[bool, list[Move]]]:
    """Yield whether the move keeps the result, and the replies: the best defence or the refutation."""
    from nolipan.tusks.engine.coaching import gets, hardest_defence, keeping_moves
    from nolipan.tusks.engine.searcher import Searcher

    searcher = Searcher(position.board, _PUZZLE_MEMORY, watch=Watch(cancel=control))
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


def _assessment_view(one: Assessment) -> AssessmentView:
    return {
        "move": str(one.move),
        "chance": round(one.chance, 3),
        "worst": one.worst,
        "best": one.best,
        "practical": round(one.practical, 3),
    }


def _turning_view(moves: Sequence[ReviewedMove], record: Record) -> TurningView | None:
    if not (turn := turning_point(moves, record.ending())):
        return None
    return {
        "ply": turn.ply,
        "better": str(turn.better) if turn.better else None,
        "practical": turn.practical,
        "sentences": how_it_turned(turn, moves[turn.ply]),
    }


def _reviewed_view(one: ReviewedMove) -> ReviewedMoveView:
    view: ReviewedMoveView = {
        "played": _assessment_view(one.played),
        "best": _assessment_view(one.best),
        "verdict": one.verdict,
    }
    if one.glance:
        view["best"]["practical"] = round(one.glance.before, 3)
        view["played"]["practical"] = round(one.glance.after, 3)
    if one.verdict:
        view |= {"cost": what_it_cost(one), "why": why(one)}
    if one.verdict or one.line:
        lines = {"better": one.line or (one.best.move,), "punishment": one.punishment or (one.played.move,)}
        view["lines"] = {
            name: frame_views(Record(one.position, line).positions(), line)[1:]
            for name, line in lines.items()
        }
    return view
