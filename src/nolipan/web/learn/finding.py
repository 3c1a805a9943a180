"""Find them all, by a seed or as a day's challenge. What has been found is in the learner's notes."""

import asyncio
import secrets
from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from nolipan.i18n.phrases import phrase
from nolipan.learning import finding
from nolipan.learning.finding import Hunt, Quarry
from nolipan.learning.profiles import has_ended
from nolipan.pharaoh.shapes import tidy
from nolipan.runtime.referee import View
from nolipan.web.common.rendering import data, go_to, page
from nolipan.web.learn.challenges import Challenge, on_day
from nolipan.web.learn.deals import Offer, deal_view, verdict_view
from nolipan.web.learn.learner import CurrentLearner, Learner

router = APIRouter()
_SEEDS = 10**9


class _Which(BaseModel):
    """A day's challenge, or else the hunt of a seed."""

    quarry: Quarry = "tiles"
    seed: int | None = Field(None, ge=0, lt=_SEEDS)
    day: date | None = None
    opened: date | None = None  # the day on which the page was opened

    async def load(self, learner: Learner) -> tuple[Hunt, Challenge]:
        if self.day:
            challenge = on_day(learner, "daily-pharaoh", self.day, self.opened)
        else:
            challenge = Challenge(
                learner, "find-tiles" if self.quarry == "tiles" else "find-ways", str(self.seed)
            )
        return await asyncio.to_thread(
            finding.hunt, "tiles" if self.day else self.quarry, challenge.subject
        ), challenge


class _Proof(_Which, Offer):
    pass


@router.get("/pharaoh/find")
async def hunt_page(request: Request, learner: CurrentLearner, which: Annotated[_Which, Query()]) -> Response:
    if which.seed is None and which.day is None:
        return go_to(f"/pharaoh/find?quarry={which.quarry}&seed={secrets.randbelow(_SEEDS)}")
    hunt, challenge = await which.load(learner)
    which.opened = date.today()
    task = {"which": which.model_dump(mode="json"), "deal": deal_view(hunt.deal), "slot": hunt.slot}
    state = await _state(hunt, challenge)
    return page(request, "learn/find.html", task=task | {"state": state}, day=which.day, learner=learner)


@router.get("/daily/{day}/pharaoh")
async def daily_page(request: Request, learner: CurrentLearner, day: date) -> Response:
    return await hunt_page(request, learner, _Which(seed=None, day=day))


@router.post("/pharaoh/find/proof")
async def proof(request: Request, learner: CurrentLearner, offer: _Proof) -> Response:
    hunt, challenge = await offer.load(learner)
    verdict, notes = hunt.deal.judge(offer.slot, offer.text), await challenge.notes()
    view = verdict_view(hunt.deal, offer, verdict)
    if verdict.correct and not has_ended(notes):
        name, text, found = hunt.name_of(offer.slot, offer.text), tidy(offer.text)[:200], hunt.found(notes)
        # If the answer to a sum was lost on the way, the page sends the same sum again.
        is_resent = learner.delay is not None and found.get(name) == text
        if name in hunt.wanted.keys() - found.keys():
            await challenge.note(name, "right", text)
        elif not is_resent:
            view |= {"correct": False, "final": False, "why": phrase("Right, but that is no new way.")}
        if hunt.wanted.keys() <= {name, *found}:
            await challenge.end("solved")
    elif verdict.final and not has_ended(notes):
        await challenge.note(f"{offer.slot} {tidy(offer.text)[:200]}", "wrong")
    return data(request, view | {"state": await _state(hunt, challenge)})


@router.post("/pharaoh/find/give-up")
async def give_up(request: Request, learner: CurrentLearner, which: _Which) -> Response:
    hunt, challenge = await which.load(learner)
    await challenge.end("gave-up", counts=bool(hunt.found(await challenge.notes())))
    return data(request, {"state": await _state(hunt, challenge)})


async def _state(hunt: Hunt, challenge: Challenge) -> View:
    notes, wanted = await challenge.notes(), hunt.wanted
    found, ended = hunt.found(notes), has_ended(notes)
    return {
        "total": len(wanted),
        "found": [{"slot": wanted[name][0], "sum": text} for name, text in found.items()],
        "missed": [
            {"slot": slot, "sum": text}
            for name, (slot, text) in wanted.items()
            if ended and name not in found
        ],
        "ended": ended,
        "result": await challenge.result(notes),
    }
