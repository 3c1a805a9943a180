"""The routes for learning alone. Each calls one function in `nolipan.learning` and renders its result."""

import asyncio
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from nolipan.learning import daily, explorer, find_all, progress, puzzles, tutorials
from nolipan.learning.learner import Learner
from nolipan.runtime.referee import View
from nolipan.tusks.puzzles import GRADES
from nolipan.web.common.edition import CurrentHub, check_may_analyse
from nolipan.web.common.rendering import data, go_to, page, status_of
from nolipan.web.learn import (
    analysis,
    expedition,
    expedition_map,
    homework,
    practice,
    profiles,
    solved,
    studies,
    trail,
)
from nolipan.web.learn.learner import CurrentLearner
from nolipan.web.workshop.library import CurrentLibrary

router = APIRouter()
router.include_router(analysis.router)
router.include_router(expedition.router)
router.include_router(expedition_map.router)
router.include_router(practice.router)
router.include_router(homework.router)
router.include_router(profiles.router)
router.include_router(solved.router)
router.include_router(studies.router)
router.include_router(trail.router)


def _page(request: Request, learner: Learner, template: str, values: View) -> Response:
    return page(request, template, 200, learner=learner, **values)


@router.get("/learn")
async def progress_page(request: Request, hub: CurrentHub, learner: CurrentLearner) -> Response:
    return _page(request, learner, "learn/progress.html", await progress.progress_page(hub, learner))


@router.get("/tusks/tutorial")
async def tusks_tutorial(request: Request, learner: CurrentLearner) -> Response:
    return _page(request, learner, "learn/tusks-tutorial.html", tutorials.tusks_page())


@router.get("/pharaoh/tutorial")
async def pharaoh_tutorial(request: Request, learner: CurrentLearner) -> Response:
    return _page(request, learner, "learn/pharaoh-tutorial.html", tutorials.pharaoh_page())


@router.post("/pharaoh/tutorial/proof")
async def tutorial_proof(request: Request, learner: CurrentLearner, proof: tutorials.Proof) -> Response:
    return data(request, await tutorials.judge_proof(learner, proof))


@router.post("/{game}/tutorial/done")
async def tutorial_done(request: Request, learner: CurrentLearner, game: tutorials.Game) -> Response:
    await tutorials.finish(learner, game)
    return data(request, {})


@router.get("/tusks/puzzles")
async def puzzle_grades(request: Request, learner: CurrentLearner) -> Response:
    return _page(request, learner, "learn/puzzles.html", await puzzles.grades_page(learner))


@router.get("/tusks/puzzles/next")
async def next_puzzle(
    learner: CurrentLearner,
    grade: Annotated[int, Query(ge=GRADES[0], le=GRADES[-1])] = GRADES[0],
    after: int = 0,
) -> Response:
    return go_to(f"/tusks/puzzles/{await puzzles.next_number(learner, grade, after)}")


@router.get("/tusks/puzzles/{number}")
async def puzzle_page(request: Request, learner: CurrentLearner, number: int) -> Response:
    return _page(request, learner, "learn/puzzle.html", await puzzles.puzzle_page(learner, number))


@router.post("/tusks/puzzles/{number}/move")
async def puzzle_move(
    request: Request, learner: CurrentLearner, number: int, attempt: puzzles.Attempt
) -> Response:
    return data(request, await puzzles.answer_move(learner, number, attempt))


@router.post("/tusks/puzzles/{number}/hint")
async def puzzle_hint(
    request: Request, learner: CurrentLearner, number: int, attempt: puzzles.Attempt
) -> Response:
    return data(request, await puzzles.give_hint(learner, number, attempt))


@router.get("/pharaoh/find")
async def find_all_page(
    request: Request, learner: CurrentLearner, choice: Annotated[find_all.FindAllChoice, Query()]
) -> Response:
    if choice.seed is None and choice.day is None:
        return go_to(f"/pharaoh/find?quarry={choice.quarry}&seed={find_all.new_seed()}")
    return _page(request, learner, "learn/find.html", await find_all.find_all_page(learner, choice))


@router.post("/pharaoh/find/proof")
async def find_all_proof(request: Request, learner: CurrentLearner, proof: find_all.Proof) -> Response:
    return data(request, await find_all.judge_proof(learner, proof))


@router.post("/pharaoh/find/give-up")
async def give_up_find_all(
    request: Request, learner: CurrentLearner, choice: find_all.FindAllChoice
) -> Response:
    return data(request, await find_all.give_up(learner, choice))


@router.get("/daily")
@router.get("/daily/{day}")
async def daily_calendar(request: Request, learner: CurrentLearner, day: date | None = None) -> Response:
    return _page(request, learner, "learn/daily.html", await daily.calendar_page(learner, day))


@router.get("/daily/{day}/tusks")
async def daily_puzzle(request: Request, learner: CurrentLearner, day: date) -> Response:
    return _page(request, learner, "learn/puzzle.html", await puzzles.daily_page(learner, day))


@router.get("/daily/{day}/pharaoh")
async def daily_find_all(request: Request, learner: CurrentLearner, day: date) -> Response:
    return await find_all_page(request, learner, find_all.FindAllChoice(seed=None, day=day))


@router.get("/pharaoh/explorer", dependencies=[Depends(check_may_analyse)])
async def explorer_page(
    request: Request, library: CurrentLibrary, asked: Annotated[explorer.Question, Query()]
) -> Response:
    values, fault = await explorer.explorer_page(
        asked, await library.tile_set(asked.tiles), asyncio.to_thread
    )
    status, tile_sets = status_of(fault) if fault else 200, await library.titles("tiles")
    return page(request, "learn/explorer.html", status, tile_sets=tile_sets, **values)
