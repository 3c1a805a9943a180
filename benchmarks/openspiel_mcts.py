"""Each level against OpenSpiel's Python MCTSBot with random rollouts, on savanna. Intervals are 95%."""

import argparse
import json
import sys
from dataclasses import asdict

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from nolipan.adapters.openspiel import TusksBot
from nolipan.estimates import share_of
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
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--json", action="store_true")
    options, results = parser.parse_args(), {}
    for level in options.levels:
        played = [points(level, options.simulations, number) for number in range(options.games)]
        share = share_of(played)
        results[level] = asdict(share)
        print(
            f"level {level}  {share.mean:4.0%} ({share.low:.0%} to {share.high:.0%})"
            f"  +{played.count(1)} ={played.count(0.5)} -{played.count(0)}",
            file=sys.stderr if options.json else sys.stdout,
            flush=True,
        )
    if options.json:
        print(json.dumps(results))


if __name__ == "__main__":
    main()
