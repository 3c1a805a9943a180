"""The two tutorials."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from nolipan.games.tusks.view import frame_views
from nolipan.learning.tutorials import TUSKS_STEPS, TutorialStep, pharaoh_deal
from nolipan.runtime.referee import View
from nolipan.tusks import Record
from nolipan.web.common.rendering import data, page
from nolipan.web.learn.deals import Offer, deal_view, verdict_view
from nolipan.web.learn.learner import CurrentLearner
from nolipan.web.learn.lines import line_view

router = APIRouter()


class _Proof(Offer):
    """A right sum for the `last` step earns the tick, even if the page is closed before it hears back."""

    last: bool = False


@router.get("/tusks/tutorial")
async def tusks_tutorial(request: Request, learner: CurrentLearner) -> Response:
    return page(
        request, "learn/tusks-tutorial.html", steps=list(map(_step_view, TUSKS_STEPS)), learner=learner
    )


@router.get("/pharaoh/tutorial")
async def pharaoh_tutorial(request: Request, learner: CurrentLearner) -> Response:
    deal = pharaoh_deal()
    tiles = [
        {"scarabs": tile.scarabs, "way": str(deal.ways[slot][0]) if slot in deal.ways else None}
        for slot, tile in enumerate(deal.tiles)
    ]
    task = {"deal": deal_view(deal), "tiles": tiles}
    return page(request, "learn/pharaoh-tutorial.html", task=task, learner=learner)


@router.post("/pharaoh/tutorial/proof")
async def proof(request: Request, learner: CurrentLearner, offer: _Proof) -> Response:
    deal = pharaoh_deal()
    verdict = deal.judge(offer.slot, offer.text)
    if offer.last and verdict.correct:
        await learner.note("tutorial", "pharaoh", "end", "solved")
    return data(request, verdict_view(deal, offer, verdict))


@router.post("/{game}/tutorial/done")
async def done(request: Request, learner: CurrentLearner, game: Literal["tusks", "pharaoh"]) -> Response:
    await learner.note("tutorial", game, "end", "solved")
    return data(request, {})


def _step_view(step: TutorialStep) -> View:
    position = step.position
    return {
        "title": step.title,
        "task": step.task,
        "praise": step.praise,
        "line": line_view(Record(position)),
        "tries": {
            str(move): {
                "right": step.is_right(position, move),
                "frame": frame_views([position, position.play(move)], [move])[1],
            }
            for move in position.legal_moves()
        },
    }
