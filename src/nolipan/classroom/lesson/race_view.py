"""A race as the projector, the console and a pupil see it. Others' proofs wait for the round's end."""

from collections import Counter
from collections.abc import Iterable

from nolipan.classroom.lesson import events
from nolipan.classroom.lesson.race import Race, RaceRound
from nolipan.games.pharaoh.view import countdown_view, ways_view
from nolipan.pharaoh.deal import Deal
from nolipan.pharaoh.shapes import shape, tidy
from nolipan.pharaoh.tiles import SLOTS
from nolipan.runtime.referee import View


def for_pupil(race: Race, pupil: int, now: float, *, covered: bool) -> View:
    view = _for_everyone(race, now, covered=covered)
    if not race.rounds:
        return view
    round_ = race.rounds[-1]
    own = [answer for answer, _ in round_.answers if answer.entrant == pupil]
    return view | {
        "answer": _answer_view(round_, own[-1]) if own and not covered else None,
        "satOut": pupil in round_.sat_out,
        "ways": ways_view(round_.deal) if round_.closed else [],
    }


def for_teacher(race: Race, now: float, *, covered: bool, private: bool) -> View:
    view = _for_everyone(race, now, covered=covered) | {
        "teams": [race.name(team) for team in range(len(race.plan.teams))]
    }
    if not race.rounds:
        return view
    round_ = race.rounds[-1]
    right = [(answer.slot, answer.proof) for answer, _ in round_.answers if answer.verdict == "correct"]
    latest = {answer.entrant: answer for answer, _ in round_.answers if private or race.plan.teams}
    # On the projector, a right proof could be copied by the next team.
    hides = not private and not round_.closed
    claims = [
        {
            "entrant": entrant,
            **_answer_view(round_, answer, with_proof=not (hides and answer.verdict == "correct")),
        }
        for entrant, answer in latest.items()
    ]
    return view | {
        "done": len((round_.finals.keys() | round_.sat_out) & set(race.entrants())),
        "entrants": len(race.entrants()),
        "claims": claims,
        "satOutBy": sorted(round_.sat_out) if private else [],
        "discussion": discussion(round_.deal, right) if round_.closed else None,
    }


def discussion(deal: Deal, right: Iterable[tuple[int, str]]) -> View:
    """The different proofs that were found for each slot, without names, and the best tile nobody saw."""
    found: dict[int, dict[str, Counter[str]]] = {}
    for slot, proof in right:
        found.setdefault(slot, {}).setdefault(shape(proof), Counter())[tidy(proof)] += 1
    unseen = min(
        deal.ways.keys() - found.keys(), key=lambda slot: (-deal.tiles[slot].scarabs, slot), default=None
    )
    return {
        "found": [
            {
                **_tile_view(deal, slot),
                "proofs": [
                    {"text": spellings.most_common(1)[0][0], "count": spellings.total()}
                    for spellings in sorted(found[slot].values(), key=Counter.total, reverse=True)
                ],
            }
            for slot in sorted(found)
        ],
        "unseen": None if unseen is None else {**_tile_view(deal, unseen), "way": str(deal.ways[unseen][0])},
    }


def _tile_view(deal: Deal, slot: int) -> View:
    return {"slot": slot, **vars(deal.tiles[slot])}


def _for_everyone(race: Race, now: float, *, covered: bool) -> View:
    plan = race.plan
    view: View = {
        "way": "teams" if plan.teams else "class",
        "faces": plan.tile_set.dice,
        "operations": plan.tile_set.operations,
        "slots": SLOTS,
        "winners": plan.winners,
        "penalty": plan.penalty,
        "number": len(race.counted),
        "total": plan.rounds,
        "phase": "ready",
    }
    if not race.rounds:
        return view
    round_ = race.rounds[-1]
    return view | {
        "phase": "closed" if round_.closed else "open",
        "practice": round_.practice,
        "dice": None if covered else round_.deal.dice,
        "tiles": None if covered else [tile.number for tile in round_.deal.tiles],
        "gone": race.gone(round_),
        "clock": None if round_.closed else countdown_view(round_.clock, now),
    }


def _answer_view(round_: RaceRound, answer: events.Answered, *, with_proof: bool = True) -> View:
    return {
        "slot": answer.slot,
        "proof": answer.proof if with_proof else None,
        "verdict": answer.verdict,
        "why": round_.deal.explain(answer.slot, answer.proof, answer.verdict),
        "late": answer.late,
        "scarabs": answer.scarabs if round_.closed else None,
    }
