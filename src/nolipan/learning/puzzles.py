"""The pages of Tusks puzzles. A page sends the whole line with each move, so only notes are stored."""

from dataclasses import replace
from datetime import date
from typing import NotRequired, TypedDict

from pydantic import BaseModel

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.learning import daily, engine_jobs
from nolipan.learning.challenges import Challenge, DailyResultView, on_day
from nolipan.learning.endings import what_is_next
from nolipan.learning.learner import Learner
from nolipan.learning.lines import LineView, MoveTexts, line_view, played
from nolipan.learning.profiles import has_ended
from nolipan.runtime.referee import View
from nolipan.tusks import Move, Position, Record, puzzles
from nolipan.tusks.errors import GameOverError
from nolipan.tusks.puzzles import GRADES, Puzzle


class Attempt(BaseModel):
    """The moves so far. For a daily challenge, `day` is its date and `opened` the day the page was opened."""

    moves: MoveTexts
    day: date | None = None
    opened: date | None = None


class IdeaView(TypedDict):
    title: Phrase
    task: Phrase
    moral: Phrase


class PuzzleTaskView(TypedDict):
    """What a puzzle page's script starts with."""

    path: str  # to which its moves are sent
    idea: NotRequired[IdeaView]  # what a puzzle on the savanna trail teaches
    day: str | None  # the date of a daily challenge
    wins: bool  # false if the best result is a draw
    line: LineView
    opened: str  # today's date
    solvedBy: str | None  # the first move, once the puzzle has been solved
    result: DailyResultView | None


class PuzzleAnswerView(TypedDict):
    kept: bool  # the move keeps the puzzle's result
    line: LineView  # with the engine's replies
    result: DailyResultView | None


async def grades_page(learner: Learner) -> View:
    """Count, for each grade, the puzzles that the learner has solved and all that there are."""
    solved = await _times_solved(learner)
    grades = {grade: puzzles.of_grade(grade) for grade in GRADES}
    counts = {
        grade: (sum(one.number in solved for one in all_of), len(all_of)) for grade, all_of in grades.items()
    }
    return {"counts": counts}


async def next_number(learner: Learner, grade: int, after: int) -> int:
    """Return the grade's next unsolved puzzle, wrapping round. If all are solved, return simply the next.

    Unless `after` is of this grade, it goes on from the one that was solved last.
    """
    solved = await _times_solved(learner)
    order = [one.number for one in puzzles.of_grade(grade)]
    if after not in order:
        # The first unsolved ones would be all the later set's, for one who began before that was added.
        after = max(solved.keys() & order, key=solved.__getitem__, default=order[-1])
    cut = order.index(after) + 1
    return min(order[cut:] + order[:cut], key=solved.__contains__)


async def puzzle_page(learner: Learner, number: int) -> View:
    puzzle = puzzles.numbered(number)
    return await _page(puzzle, _challenge(learner, puzzle, None), None)


async def daily_page(learner: Learner, day: date) -> View:
    challenge = on_day(learner, "daily-tusks", day)
    return await _page(daily.puzzle_for(day), challenge, day)


async def answer_move(learner: Learner, number: int, attempt: Attempt) -> PuzzleAnswerView:
    puzzle = puzzles.numbered(number)
    challenge = _challenge(learner, puzzle, attempt.day, attempt.opened)
    return await judge_line(challenge, puzzle.position, puzzle.value, attempt.moves)


async def give_hint(learner: Learner, number: int, attempt: Attempt) -> View:
    puzzle = puzzles.numbered(number)
    challenge = _challenge(learner, puzzle, attempt.day, attempt.opened)
    return await hint_for_line(challenge, puzzle.position, puzzle.value, attempt.moves)


async def judge_line(challenge: Challenge, start: Position, need: int, moves: list[str]) -> PuzzleAnswerView:
    """Judge the last move, note a mistake or a solution, and add the engine's replies.

    `need` is the result to keep: 1 for a win, or 0 for a draw.
    """
    learner, line = challenge.learner, played(start, moves)
    before = line.positions()[-2] if line.moves else None
    if before is None or before.turn != line.start.turn:
        raise NolipanError("not-your-turn", phrase("It is not your turn."))
    kept, replies = await learner.services.engine.answer(
        engine_jobs.puzzle_answer, before, line.moves[-1], need, visitor=learner.visitor
    )
    step, line = " ".join(map(str, line.moves)), replace(line, moves=(*line.moves, *replies))
    if not kept:
        await challenge.note(step, "wrong")
    elif line.positions()[-1].turn is None:
        await challenge.end("solved")
    return {"kept": kept, "line": line_view(line), "result": await challenge.result()}


async def hint_for_line(challenge: Challenge, start: Position, need: int, moves: list[str]) -> View:
    """Find a move that keeps the result, and note that the learner asked for it."""
    learner, position = challenge.learner, played(start, moves).positions()[-1]
    if position.turn is None:
        raise GameOverError.new()
    found = await learner.services.engine.answer(
        engine_jobs.puzzle_hint, position, need, visitor=learner.visitor
    )
    await challenge.note(f"hint {len(moves)}", "hint")
    return {"move": found and str(found)}


async def task_view(
    challenge: Challenge, path: str, start: Position, need: int, answer: Move
) -> PuzzleTaskView:
    notes = await challenge.notes()
    return {
        "path": path,
        "day": challenge.subject if challenge.activity in daily.ACTIVITIES else None,
        "wins": need > 0,
        "line": line_view(Record(start)),
        "opened": date.today().isoformat(),
        "solvedBy": str(answer) if has_ended(notes) else None,
        "result": await challenge.result(notes),
    }


async def _times_solved(learner: Learner) -> dict[int, float]:
    """Return when the learner solved each puzzle, by its number."""
    numbers = {str(puzzle.number) for puzzle in puzzles.shipped()}
    return await learner.summarize(
        lambda notes: {
            int(note.subject): note.at
            for note in notes
            if note.outcome == "solved" and note.subject in numbers
        },
        "puzzle",
    )


def _challenge(learner: Learner, puzzle: Puzzle, day: date | None, opened: date | None = None) -> Challenge:
    if day is None or daily.puzzle_for(day) != puzzle:
        return Challenge(learner, "puzzle", str(puzzle.number))
    return on_day(learner, "daily-tusks", day, opened)


async def _page(puzzle: Puzzle, challenge: Challenge, day: date | None) -> View:
    path = f"/tusks/puzzles/{puzzle.number}"
    task = await task_view(challenge, path, puzzle.position, puzzle.value, puzzle.move)
    onward = await what_is_next(challenge.learner, after_tusks=True) if day else None
    return {"task": task, "number": puzzle.number, "grade": puzzle.grade, "day": day, "onward": onward}
