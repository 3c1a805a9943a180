"""Whether the top level keeps every win of the shipped proofs, and what it takes from the level below.

Intervals are 95%, taken over pairs of games.
"""

import argparse
import json
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context

from nolipan import tusks
from nolipan.tusks import Move, Position, Record
from nolipan.tusks.engine.levels import TOP_LEVEL, TOP_LEVEL_SECONDS
from positions import warm_up
from rival import running
from strength import at_level, play_match, play_pair

LEAST_SHARE = 0.75
_MOST_RANDOM_DEFENCES = 2
_PROGRAM_SECONDS = 0.1


def at_the_top(seconds: float, position: Position, _source: random.Random) -> Move:
    return tusks.best_move(position, seconds, level=TOP_LEVEL)


def defended(board: str, defender: str, program: str, seconds: float, seed: str) -> Record:
    """Play the top level from the start. Blue's first move or two are random, so that the games differ."""
    source, start, moves = random.Random(seed), Position.start(board), list[Move]()
    position, whims = start, source.randint(1, _MOST_RANDOM_DEFENCES)
    with running(program) if defender == "program" else nullcontext() as rival:
        while position.turn:
            if position.turn == "yellow":
                move = at_the_top(TOP_LEVEL_SECONDS, position, source)
            elif len(moves) < 2 * whims:
                move = source.choice(position.legal_moves())
            elif rival:
                move = rival.move(position, _PROGRAM_SECONDS)
            elif defender == "itself":
                move = at_the_top(seconds, position, source)
            else:
                move = at_level(TOP_LEVEL - 1, position, source)
            moves.append(move)
            position = position.play(move)
    return Record(start, tuple(moves))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PROGRAM")
    parser.add_argument(
        "--wins", nargs="*", default=["savanna"], metavar="BOARD", help="boards that yellow wins"
    )
    parser.add_argument(
        "--defenders", choices=(names := ["level-7", "program", "itself"]), nargs="+", default=names
    )
    parser.add_argument("--shares", nargs="*", default=["savanna", "great-herd"], metavar="BOARD")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument(
        "--seconds", type=float, default=TOP_LEVEL_SECONDS, help="for shares, and for itself as blue"
    )
    parser.add_argument("--jobs", type=int, default=1, help="games at a time, at most one a core")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warm_up()
    met = True
    with ProcessPoolExecutor(options.jobs, get_context("spawn"), warm_up) as pool:
        for board in options.wins:
            for defender in [one for one in options.defenders if options.against or one != "program"]:
                play = partial(defended, board, defender, options.against, options.seconds)
                games = list(pool.map(play, [f"{options.seed} {number}" for number in range(options.games)]))
                outcomes = [list(game.positions())[-1].outcome() for game in games]
                won = sum(outcome is not None and outcome.winner == "yellow" for outcome in outcomes)
                different = len({game.moves for game in games})
                figures = {"board": board, "against": defender, "games": len(games), "different": different}
                print(json.dumps({**figures, "won": won}), flush=True)
                met &= won == len(games)
        for board in options.shares:
            pair = partial(
                play_pair, partial(at_the_top, options.seconds), partial(at_level, TOP_LEVEL - 1), board
            )
            match = play_match(pool, pair, options.games, f"{options.seed} {TOP_LEVEL}")
            print(json.dumps({"board": board, **asdict(match)}), flush=True)
            met &= match.share >= LEAST_SHARE
    sys.exit(not met)


if __name__ == "__main__":
    main()
