"""What a seat may see of a Pharaoh game. Scarabs, verdicts and solutions wait for the round's end."""

from collections.abc import Collection

from nolipan.pharaoh.deal import Deal
from nolipan.pharaoh.game import SOLO_ROUNDS, Game
from nolipan.pharaoh.round import Claim, Countdown, Round
from nolipan.pharaoh.tiles import ROWS, SLOTS
from nolipan.runtime.referee import View

_WAYS_SHOWN = 3


def game_view(game: Game, mine: Collection[int], now: float, *, covered: bool) -> View:
    # A finished game shows every round, to be stepped through.
    shown = game.rounds if game.finished else game.rounds[-1:]
    return {
        "expert": game.rules.expert,
        "sharedScreen": game.rules.shared_screen,
        "roundLimit": SOLO_ROUNDS if game.solo else None,
        "faces": game.rules.tile_set.dice,
        "operations": game.rules.tile_set.operations,
        "slots": SLOTS,
        "rounds": [_round_view(game, round_, mine, now, covered=covered) for round_ in shown],
    }


def _round_view(game: Game, round_: Round, mine: Collection[int], now: float, *, covered: bool) -> View:
    over = round_.phase == "over"
    piles = round_.deal.pyramid.left_in_piles(game.rules.tile_set)
    return {
        "number": round_.number,
        "phase": round_.phase,
        "dice": None if covered else round_.deal.dice,
        "tiles": None if covered else [tile.number for tile in round_.deal.tiles],
        "piles": {colour: piles[colour] for colour in ROWS},
        "hourglass": countdown_view(round_.hourglass, now) if round_.phase == "taking" else None,
        "seats": [
            {
                "total": total,
                "gain": round_.gain(seat),
                "passed": seat in round_.passed,
                "proofClock": countdown_view(round_.proof_clocks.get(seat), now)
                if round_.unproved(seat)
                else None,
            }
            for seat, total in enumerate(game.totals(round_.number))
        ],
        "claims": [_claim_view(round_, claim, mine, covered=covered) for claim in round_.claims.values()],
        "ways": ways_view(round_.deal) if over else [],
    }


def ways_view(deal: Deal) -> list[View]:
    return [{"slot": slot, "ways": list(map(str, ways[:_WAYS_SHOWN]))} for slot, ways in deal.ways.items()]


def _claim_view(round_: Round, claim: Claim, mine: Collection[int], *, covered: bool) -> View:
    over = round_.phase == "over"
    return {
        "seat": claim.seat,
        "slot": claim.slot,
        "answered": claim.verdict is not None,
        "proof": claim.proof if over or (claim.seat in mine and not covered) else None,
        "result": {"verdict": claim.verdict, "why": round_.explain(claim), "scarabs": claim.scarabs}
        if over
        else None,
    }


def countdown_view(countdown: Countdown | None, now: float) -> View | None:
    """Time left travels as a duration, since the browser's clock may be wrong."""
    if countdown is None:
        return None
    return {"seconds": countdown.seconds, "left": round(max(0, countdown.ends - now), 2)}
