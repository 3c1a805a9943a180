"""How fast the engine solves: beside another program, on two threads, and as the stacks grow in number."""

import argparse
import json
import math
import random
import statistics
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from pathlib import Path

from nolipan import tusks
from nolipan.tusks import Position
from positions import after_random_moves, warm_up
from rival import running

CASES = Path(__file__).resolve().parent.parent / "tests" / "cases" / "tusks-solved.json"
LEAST_SPEED_UP, MOST_SECONDS_TO_CANCEL = 1.6, 0.1
LEAST_TIMES = {22: 20, 24: 70}  # as fast as the other program, by the number of stacks
LEAST_TIMES_ON_CASES = 10
Figures = dict[str, object]


def timed(position: Position, threads: int = 1, patience: float | None = None) -> tuple[int | None, float]:
    """The value, or None if it outlasted the patience, and the seconds taken."""
    cancel, value = threading.Event(), None
    timer = threading.Timer(patience or threading.TIMEOUT_MAX, cancel.set)
    timer.start()
    began = time.perf_counter()
    try:
        with suppress(tusks.StoppedError):
            value = tusks.solve(position, threads=threads, cancel=cancel, afresh=True).value
        return value, time.perf_counter() - began
    finally:
        timer.cancel()


def race(program: str | None, position: Position, expected: int | None) -> tuple[float, float, bool]:
    """Our seconds, the other program's, and whether any value differed."""
    value, seconds = timed(position)
    with running(program) if program else nullcontext() as rival:
        their_value, their_seconds = rival.solve(position) if rival else (value, 0.0)
    print(f"{position}  {value:+}  {seconds:.2f} s  against {their_seconds:.2f} s", file=sys.stderr)
    return seconds, their_seconds, value != their_value or expected not in (None, value)


def compare(cases: list[tuple[Position, int | None]], program: str | None, jobs: int, least: int) -> Figures:
    with ThreadPoolExecutor(jobs) as pool:
        races = list(pool.map(lambda case: race(program, *case), reversed(cases)))
    ours, theirs, wrong = (sum(column) for column in zip(*races, strict=True))
    times = theirs / ours if program else None
    met = not wrong and (times or least) >= least
    return {
        "positions": len(cases),
        "wrong": wrong,
        "seconds": ours,
        "theirs": theirs,
        "times": times,
        "met": met,
    }


def known_cases() -> list[tuple[Position, int | None]]:
    cases = json.loads(CASES.read_text(encoding="utf-8"))
    hard = [case for case in cases if case["stacks"] in (22, 24) and case["position"].startswith("savanna")]
    return [(Position.parse(case["position"]), case["value"]) for case in hard]


def fresh_cases(stacks: int, count: int, source: random.Random) -> list[tuple[Position, int | None]]:
    return [(after_random_moves(Position.start(), stacks, source), None) for _ in range(count)]


def two_threads(source: random.Random) -> Figures:
    """On the first random position of 26 stacks that keeps one thread busy for five seconds."""
    while timed(position := after_random_moves(Position.start(), 26, source), patience=5)[0] is not None:
        pass
    one, two = (statistics.median(timed(position, threads)[1] for _ in range(3)) for threads in (1, 2))
    return {
        "position": str(position),
        "one": one,
        "two": two,
        "speed_up": one / two,
        "met": one / two >= LEAST_SPEED_UP,
    }


def cancelling() -> Figures:
    waits = [timed(Position.start(), 1 + tenths % 2, tenths / 10)[1] - tenths / 10 for tenths in range(1, 13)]
    return {"slowest": max(waits), "met": max(waits) <= MOST_SECONDS_TO_CANCEL}


def median_seconds(sample: list[Position], patience: float, threads: int) -> float:
    """Infinite if most outlast the patience. A position is given up once it cannot be the median."""
    middle, times = len(sample) // 2, list[float]()
    for position in sample:
        limit = min(patience, sorted(times)[middle]) if len(times) > middle else patience
        value, seconds = timed(position, threads, limit)
        times.append(math.inf if value is None else seconds)
        print(f"{position}  {'over ' * (value is None)}{seconds:.2f} s", file=sys.stderr)
        if limit == patience and times.count(math.inf) >= len(sample) - middle:
            return math.inf
    return sorted(times)[middle]


def growth(board: str, count: int, patience: float, threads: int, source: random.Random) -> Figures:
    """Median seconds by stack count, until most outlast the patience, and their trend carried on."""
    start, medians = Position.start(board), dict[int, float]()
    for stacks in range(18, start.stack_count + 1):
        size = count if stacks < start.stack_count else 1
        median = median_seconds(
            [after_random_moves(start, stacks, source) for _ in range(size)], patience, threads
        )
        if median == math.inf:
            break
        medians[stacks] = median
    last = list(medians)[-6:]
    slope, intercept = statistics.linear_regression(last, [math.log(medians[stacks]) for stacks in last])
    estimate = math.exp(intercept + slope * start.stack_count)
    return {"medians": medians, "factor_a_stack": math.exp(slope), "start": estimate}


def main() -> None:
    parts = ["cases", "fresh", "threads", "cancel", "growth"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="PROGRAM")
    parser.add_argument(
        "--only", choices=parts, nargs="+", default=parts[:-1], help="default: all but growth"
    )
    parser.add_argument("--boards", nargs="+", default=["savanna", "meadow"], help="for growth")
    parser.add_argument("--count", type=int, default=5, help="random positions for each number of stacks")
    parser.add_argument("--patience", type=float, default=180, help="seconds a position, for growth")
    parser.add_argument("--threads", type=int, default=1, help="for growth")
    parser.add_argument("--jobs", type=int, default=1, help="positions at a time, for cases and fresh")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    warm_up()
    results: dict[str, Figures] = {}
    for part in options.only:
        source = random.Random(f"{options.seed} {part}")
        if part == "growth":
            results |= {
                name: growth(name, options.count, options.patience, options.threads, source)
                for name in options.boards
            }
        elif part == "cases":
            results[part] = compare(known_cases(), options.against, options.jobs, LEAST_TIMES_ON_CASES)
        elif part == "fresh":
            for stacks, least in LEAST_TIMES.items():
                cases = fresh_cases(stacks, options.count, source)
                results[f"{stacks} stacks"] = compare(cases, options.against, options.jobs, least)
        else:
            results[part] = two_threads(source) if part == "threads" else cancelling()
    print(json.dumps(results) if options.json else "\n".join(map(_line, results.items())))
    sys.exit(not all(figures.get("met", True) for figures in results.values()))


def _line(result: tuple[str, Figures]) -> str:
    shown = json.loads(json.dumps(result[1]), parse_float=lambda text: float(f"{float(text):.3g}"))
    return f"{result[0]}: " + ", ".join(f"{name} {value}" for name, value in shown.items())


if __name__ == "__main__":
    main()
