"""How well the engine plays: against another program, and each level against the one below.

Games come in pairs with the colours swapped, from two random moves. Intervals are 95%, taken over pairs.
"""

import argparse
import json
import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from multiprocessing import get_context

from nolipan import tusks
from nolipan.simulation.estimates import share_of
from nolipan.tusks import Move, Position
from nolipan.tusks.engine.levels import LEVELS, choose_move, makes_herd
from nolipan.tusks.pieces import PLAYERS
from positions import after_random_moves, warm_up
from rival import running

Player = Callable[[Position, random.Random], Move]
LEAST_SHARES = {"savanna": 0.85, "great-herd": 0.85, "meadow": 0.75, "shuffled": 0.75}
MOST_OVERRUN, MOST_LEVEL_SECONDS = 0.02, 3.0
STEP_SHARES, LEAST_BEGINNER_LOSSES = (0.6, 0.85), 0.4


@dataclass(frozen=True)
class Match:
    """All as the first player sees it. `slowest` is its longest move, in seconds."""

    wins: int
    draws: int
    losses: int
    share: float
    low: float
    high: float
    slowest: float


def play_pair(ours: Player, theirs: Player, board: str, seed: str) -> tuple[list[float], float]:
    """The first player's points with each colour, and its longest move."""
    source, slowest, points = random.Random(seed), 0.0, []
    start = Position.start(seed=source.getrandbits(64)) if board == "shuffled" else Position.start(board)
    opening = after_random_moves(start, start.stack_count - 2, source)
    for colour in PLAYERS:
        position = opening
        while not (outcome := position.outcome()):
            began = time.perf_counter()
            move = (ours if position.turn == colour else theirs)(position, source)
            if position.turn == colour:
                slowest = max(slowest, time.perf_counter() - began)
            position = position.play(move)
        points.append(0.5 if outcome.winner is None else float(outcome.winner == colour))
    return points, slowest


def pair_against(program: str, seconds: float, board: str, seed: str) -> tuple[list[float], float]:
    with running(program) as rival:
        return play_pair(
            lambda position, _: tusks.best_move(position, seconds),
            lambda position, _: rival.move(position, seconds),
            board,
            seed,
        )


def play_match(
    pool: Executor, pair: Callable[[str], tuple[list[float], float]], games: int, seed: str
) -> Match:
    played = list(pool.map(pair, [f"{seed} {number}" for number in range(max(2, games // 2))]))
    points, times = [one for both, _ in played for one in both], [slowest for _, slowest in played]
    pairs = [(first + second) / 2 for first, second in zip(points[::2], points[1::2], strict=True)]
    wins, draws, losses = map(points.count, (1, 0.5, 0))
    share = share_of(pairs)
    return Match(wins, draws, losses, share.mean, share.low, share.high, max(times))


def at_level(level: int, position: Position, source: random.Random) -> Move:
    return choose_move(position, level, source.getrandbits(32))


def herd_maker(position: Position, source: random.Random) -> Move:
    moves = position.legal_moves()
    return source.choice([move for move in moves if makes_herd(position, move)] or moves)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PROGRAM")
    parser.add_argument(
        "--boards", choices=LEAST_SHARES, nargs="*", default=LEAST_SHARES, help="for --against"
    )
    parser.add_argument("--levels", type=int, choices=LEVELS, nargs="*", default=LEVELS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--jobs", type=int, default=1, help="games at a time, at most one a core")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    warm_up()
    results: dict[str, dict[str, float]] = {}

    def report(name: str, match: Match, met: bool) -> None:
        results[name] = {**asdict(match), "met": met}
        print(
            f"{name:12} {match.share:6.1%} ({match.low:.1%} to {match.high:.1%})"
            f"  +{match.wins} ={match.draws} -{match.losses}"
            f"  slowest move {match.slowest:.3f} s{'' if met else '  MISSED'}",
            file=sys.stderr if options.json else sys.stdout,
            flush=True,
        )

    with ProcessPoolExecutor(options.jobs, get_context("spawn"), warm_up) as pool:
        for board in options.boards if options.against else ():
            pair = partial(pair_against, options.against, options.seconds, board)
            match = play_match(pool, pair, options.games, f"{options.seed} {board}")
            in_time = match.slowest <= options.seconds + MOST_OVERRUN
            report(board, match, match.share >= LEAST_SHARES[board] and in_time)
        for level in options.levels:
            below = partial(at_level, level - 1) if level > 1 else herd_maker
            pair = partial(play_pair, partial(at_level, level), below, "savanna")
            match = play_match(pool, pair, options.games, f"{options.seed} {level}")
            if level == 1:
                met = match.losses >= LEAST_BEGINNER_LOSSES * (match.wins + match.draws + match.losses)
            else:
                met = STEP_SHARES[0] <= match.share <= STEP_SHARES[1] and match.slowest <= MOST_LEVEL_SECONDS
            report(f"level {level}", match, met)
    if options.json:
        print(json.dumps(results))
    sys.exit(not all(result["met"] for result in results.values()))


if __name__ == "__main__":
    main()
