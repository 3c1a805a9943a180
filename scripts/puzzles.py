"""Makes the Tusks puzzles from a seed, or proves the shipped ones again: `python -m scripts.puzzles`."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from nolipan import tusks
from nolipan.tusks import Position, puzzles
from nolipan.tusks.engine.coaching import keeping_moves
from nolipan.tusks.engine.levels import choose_move
from nolipan.tusks.engine.searcher import Searcher
from nolipan.tusks.puzzles import GRADES, Puzzle

BOARDS = ("savanna", "great-herd")
EACH = 60  # for each board and grade
_LIVE_STACKS = range(6, 19)
_LEAST_MOVES = 5
_JUDGES, _TRIES = (2, 3, 4, 5, 6), 10
_LEAST_FOUND_BY = (56, 46, 36, 21, 0)  # by grade
_BATCH = 40


def puzzles_in_game(board: str, seed: str) -> list[Puzzle]:
    """Those that come up in one game between middling players, as yet unnumbered."""
    source, position, found = random.Random(seed), Position.start(board), []
    searcher, level = Searcher(position.board, 4), source.choice((3, 4, 5))
    while position.turn:
        if searcher.live_stacks(position) in _LIVE_STACKS and len(position.legal_moves()) >= _LEAST_MOVES:
            for value in 1, 0:
                if moves := keeping_moves(searcher, position, value, 2):
                    found += [_graded(Puzzle(0, str(position), value, moves[0], 0, 0))] * (len(moves) == 1)
                    break
        position = position.play(choose_move(position, level, source.getrandbits(32)))
    return source.sample(found, len(found))


def _graded(puzzle: Puzzle) -> Puzzle:
    position = puzzle.position
    tries = [choose_move(position, level, level * _TRIES + seed) for level in _JUDGES for seed in range(_TRIES)]
    found_by = 100 * tries.count(puzzle.move) // len(tries)
    grade = next(grade for grade, least in zip(GRADES, _LEAST_FOUND_BY, strict=True) if found_by >= least)
    return replace(puzzle, found_by=found_by, grade=grade)


def make(board: str, seed: int, each: int, pool: ProcessPoolExecutor) -> Iterator[Puzzle]:
    """At most one from a game, since those of one game are alike."""
    seeds, made = (f"{seed} {board} {game}" for game in count()), Counter[int]()
    while True:
        for found in pool.map(puzzles_in_game, [board] * _BATCH, islice(seeds, _BATCH)):
            if found and made[(rarest := min(found, key=lambda one: made[one.grade])).grade] < each:
                made[rarest.grade] += 1
                yield rarest
            if made.total() == each * len(GRADES):
                return
        print(board, *(made[grade] for grade in GRADES), file=sys.stderr)


def write(made: list[Puzzle], path: Path) -> None:
    rows = [("number", "position", "value", "move", "found_by", "grade")]
    rows += [(str(n), p.text, str(p.value), str(p.move), str(p.found_by), str(p.grade)) for n, p in enumerate(made, 1)]
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8", newline="\n")


def holds(puzzle: Puzzle) -> bool:
    """Solves the position after each move afresh: the puzzle's move gets its value, and every other less."""
    position, values = puzzle.position, {}
    for move in position.legal_moves():
        after = position.play(move)
        values[move] = tusks.solve(after).value * (1 if (after.turn or "yellow") == position.turn else -1)
    return values.pop(puzzle.move, None) == puzzle.value > max(values.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["make", "prove"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, default=EACH, help="puzzles for each board and grade")
    parser.add_argument("--output", type=Path, default=Path(str(puzzles.FILE)))
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        if options.command == "make":
            made = [puzzle for board in BOARDS for puzzle in make(board, options.seed, options.each, pool)]
            write(random.Random(options.seed).sample(made, len(made)), options.output)
            return
        shipped = puzzles.shipped()
        broken = [one.number for one, sound in zip(shipped, pool.map(holds, shipped), strict=True) if not sound]
    print(f"{len(shipped) - len(broken)} of {len(shipped)} puzzles hold.")
    sys.exit(f"These do not: {broken}" if broken else 0)


if __name__ == "__main__":
    main()
