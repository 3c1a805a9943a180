"""Each level against OpenSpiel's Python MCTSBot with random rollouts, on savanna. Intervals are 95%."""

import argparse
import json
import math
import sys
import time
from dataclasses import asdict

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from nolipan.adapters.openspiel import TusksBot
from nolipan.simulation.estimates import share_of
from nolipan.tusks.engine.levels import LEVELS

_EXPLORATION = 2  # as in OpenSpiel's own example


def points(level: int, simulations: int, number: int) -> float:
    """Ours in one game. Odd games are played as blue."""
    game, source = pyspiel.load_game("nolipan_tusks"), np.random.RandomState(1000 * level + number)
    rollouts = mcts.RandomRolloutEvaluator(random_state=source)
    bots = [
        TusksBot(level, number),
        mcts.MCTSBot(game, _EXPLORATION, simulations, rollouts, random_state=source),
    ]
    seat = number % 2
    return float(evaluate_bots(game.new_initial_state(), bots[::-1] if seat else bots, source)[seat] + 1) / 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, choices=LEVELS, nargs="*", default=LEVELS)
    parser.add_argument("--games", type=int, default=30, help="for each level, in pairs")
    parser.add_argument("--minutes", type=float, default=math.inf, help="start no more pairs after this long")
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    end = time.monotonic() + 60 * options.minutes
    played: dict[int, list[float]] = {level: [] for level in options.levels}
    # The levels take turns, so that a run cut short has as many games for each.
    for first in range(0, options.games, 2):
        for level, results in played.items():
            results += [points(level, options.simulations, first + seat) for seat in (0, 1)]
            print(row(level, results), file=sys.stderr, flush=True)
        if time.monotonic() > end:
            break
    if options.json:
        print(json.dumps({level: asdict(share_of(results)) for level, results in played.items()}))
    else:
        print("\n".join(row(level, results) for level, results in played.items()))


def row(level: int, results: list[float]) -> str:
    share = share_of(results)
    return (
        f"level {level}  {share.mean:4.0%} ({share.low:.0%} to {share.high:.0%})"
        f"  +{results.count(1)} ={results.count(0.5)} -{results.count(0)}"
    )


if __name__ == "__main__":
    main()
