"""Practice for Pharaoh Code. A kind and a seed name a problem, and its first note decides how it counts."""

import asyncio
import random
import secrets
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from nolipan.games.pharaoh.view import ways_view
from nolipan.learning import practice
from nolipan.learning.practice import ADVICE, KINDS, Skill
from nolipan.learning.profiles import NoteOutcome
from nolipan.pharaoh.deal import Deal
from nolipan.web.common.rendering import data, page
from nolipan.web.learn.deals import Offer, deal_view, verdict_view
from nolipan.web.learn.learner import CurrentLearner, Learner

router = APIRouter(prefix="/pharaoh/practice")


class _Problem(BaseModel):
    kind: Skill
    seed: int = Field(ge=0, lt=2**48)

    async def dealt(self) -> Deal:
        return await asyncio.to_thread(practice.deal, self.kind, self.seed)

    async def note(self, learner: Learner, outcome: NoteOutcome) -> None:
        await learner.note("practice", str(self.seed), "", outcome, self.kind)


class _Next(BaseModel):
    """`resume` is the problem that a reloaded page was on."""

    resume: _Problem | None = None


class _Proof(_Problem, Offer):
    pass


class _Help(_Problem):
    """`slot` is the tile that the learner is on, if any."""

    why: Literal["hint", "late"]
    slot: int | None = None


@router.get("")
async def practice_page(request: Request, learner: CurrentLearner, clock: bool = False) -> Response:
    task = {"seconds": practice.SECONDS, "clock": clock}
    return page(request, "learn/practice.html", task=task, learner=learner)


@router.post("/next")
async def next_problem(request: Request, learner: CurrentLearner, wanted: _Next | None = None) -> Response:
    problem = wanted.resume if wanted else None
    if problem is None:
        kind = await learner.summarize(
            lambda notes: practice.next_kind(list(notes), random.Random()),
            "practice",
            latest=practice.ANSWERS_REMEMBERED,
        )
        problem = _Problem(kind=kind, seed=secrets.randbits(48))
    words = {"title": KINDS[problem.kind], "advice": ADVICE[problem.kind]}
    return data(request, {"problem": vars(problem), "deal": deal_view(await problem.dealt()), **words})


@router.post("/proof")
async def proof(request: Request, learner: CurrentLearner, offer: _Proof) -> Response:
    deal = await offer.dealt()
    verdict = deal.judge(offer.slot, offer.text)
    if verdict.final:
        await offer.note(learner, "right" if verdict.correct else "wrong")
    return data(
        request, verdict_view(deal, offer, verdict) | {"ways": ways_view(deal) if verdict.correct else []}
    )


@router.post("/help")
async def give_help(request: Request, learner: CurrentLearner, wanted: _Help) -> Response:
    deal = await wanted.dealt()
    easiest = min(deal.ways, key=lambda slot: deal.ways[slot][0].effort)
    slot = wanted.slot if wanted.slot in deal.ways and wanted.slot is not None else easiest
    await wanted.note(learner, wanted.why)
    return data(request, {"slot": slot, "hints": practice.hints(deal, slot), "ways": ways_view(deal)})
