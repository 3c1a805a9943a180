"""Tusks puzzles. The page sends the whole line with each move, so the server keeps only the notes."""

from dataclasses import replace
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.learning import daily, engine_jobs
from nolipan.learning.profiles import has_ended
from nolipan.tusks import Record, puzzles
from nolipan.tusks.errors import GameOverError
from nolipan.tusks.puzzles import GRADES, Puzzle
from nolipan.web.common.rendering import data, go_to, page
from nolipan.web.common.site import CurrentSite
from nolipan.web.learn.challenges import Challenge, on_day
from nolipan.web.learn.learner import CurrentLearner, Learner
from nolipan.web.learn.lines import MoveTexts, line_view, played

router = APIRouter()


class _Attempt(BaseModel):
    """For a daily challenge, `day` is its date and `opened` the day on which the page was opened."""

    moves: MoveTexts
    day: date | None = None
    opened: date | None = None


async def solved_numbers(learner: Learner) -> set[str]:
    numbers = {str(puzzle.number) for puzzle in puzzles.shipped()}
    return await learner.summarize(
        lambda notes: {
            note.subject for note in notes if note.outcome == "solved" and note.subject in numbers
        },
        "puzzle",
    )


@router.get("/tusks/puzzles")
async def grades(request: Request, learner: CurrentLearner) -> Response:
    solved = await solved_numbers(learner)
    numbers = {
        grade: {str(one.number) for one in puzzles.shipped() if one.grade == grade} for grade in GRADES
    }
    counts = {grade: (len(all_of & solved), len(all_of)) for grade, all_of in numbers.items()}
    return page(request, "learn/puzzles.html", counts=counts, learner=learner)


@router.get("/tusks/puzzles/next")
async def next_puzzle(
    learner: CurrentLearner,
    grade: Annotated[int, Query(ge=GRADES[0], le=GRADES[-1])] = GRADES[0],
    after: int = 0,
) -> Response:
    solved = await solved_numbers(learner)
    of_grade = (one for one in puzzles.shipped() if one.grade == grade)
    chosen = min(of_grade, key=lambda one: (str(one.number) in solved, one.number <= after, one.number))
    return go_to(f"/tusks/puzzles/{chosen.number}")


@router.get("/tusks/puzzles/{number}")
async def puzzle_page(request: Request, learner: CurrentLearner, number: int) -> Response:
    puzzle = puzzles.numbered(number)
    return await _page(request, puzzle, _challenge(learner, puzzle, None), None)


@router.get("/daily/{day}/tusks")
async def daily_page(request: Request, learner: CurrentLearner, day: date) -> Response:
    challenge = on_day(learner, "daily-tusks", day)
    return await _page(request, daily.puzzle_for(day), challenge, day)


@router.post("/tusks/puzzles/{number}/move")
async def move(
    request: Request, site: CurrentSite, learner: CurrentLearner, number: int, attempt: _Attempt
) -> Response:
    puzzle = puzzles.numbered(number)
    challenge, line = (
        _challenge(learner, puzzle, attempt.day, attempt.opened),
        played(puzzle.position, attempt.moves),
    )
    before = line.positions()[-2] if line.moves else None
    if before is None or before.turn != line.start.turn:
        raise NolipanError("not-your-turn", phrase("It is not your turn."))
    kept, replies = await site.tusks_jobs.answer(
        engine_jobs.puzzle_answer, before, line.moves[-1], puzzle.value, visitor=learner.visitor
    )
    step, line = " ".join(map(str, line.moves)), replace(line, moves=(*line.moves, *replies))
    if not kept:
        await challenge.note(step, "wrong")
    elif line.positions()[-1].turn is None:
        await challenge.end("solved")
    return data(request, {"kept": kept, "line": line_view(line), "result": await challenge.result()})


@router.post("/tusks/puzzles/{number}/hint")
async def hint(
    request: Request, site: CurrentSite, learner: CurrentLearner, number: int, attempt: _Attempt
) -> Response:
    puzzle = puzzles.numbered(number)
    challenge, position = (
        _challenge(learner, puzzle, attempt.day, attempt.opened),
        played(puzzle.position, attempt.moves).positions()[-1],
    )
    if position.turn is None:
        raise GameOverError.new()
    found = await site.tusks_jobs.answer(
        engine_jobs.puzzle_hint, position, puzzle.value, visitor=learner.visitor
    )
    await challenge.note(f"hint {len(attempt.moves)}", "hint")
    return data(request, {"move": found and str(found)})


def _challenge(learner: Learner, puzzle: Puzzle, day: date | None, opened: date | None = None) -> Challenge:
    if day is None or daily.puzzle_for(day) != puzzle:
        return Challenge(learner, "puzzle", str(puzzle.number))
    return on_day(learner, "daily-tusks", day, opened)


async def _page(request: Request, puzzle: Puzzle, challenge: Challenge, day: date | None) -> Response:
    notes = await challenge.notes()
    task = {
        "number": puzzle.number,
        "day": day and day.isoformat(),
        "wins": puzzle.value > 0,
        "line": line_view(Record(puzzle.position)),
        "opened": date.today().isoformat(),
        "solvedBy": str(puzzle.move) if has_ended(notes) else None,
        "result": await challenge.result(notes),
    }
    return page(
        request, "learn/puzzle.html", task=task, grade=puzzle.grade, day=day, learner=challenge.learner
    )
