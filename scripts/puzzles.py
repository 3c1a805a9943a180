"""Makes the Tusks puzzles from a seed, or proves the shipped ones again: `python -m scripts.puzzles`."""

import argparse
import math
import random
import sys
from bisect import bisect
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from nolipan import tusks
from nolipan.tusks import Position, puzzles
from nolipan.tusks.engine.coaching import keeping_moves
from nolipan.tusks.engine.levels import choose_move
from nolipan.tusks.engine.searcher import Searcher
from nolipan.tusks.puzzles import FIRST_SET, GRADES, Puzzle

BOARDS = ("savanna", "great-herd")
EACH, SAVING_EACH = 60, 16  # for each board and grade
_BATCH = 50  # games
_MOST_LIVE_STACKS = 18
_LEAST_MOVES = 5
_JUDGES, _TRIES = (2, 3, 4, 5, 6), 10


def puzzle_in_game(board: str, seed: str) -> Puzzle | None:
    """One that comes up in a game between middling players, as yet without number or grade."""
    source = random.Random(seed)
    positions = _game(board, source)
    searcher = Searcher(positions[0].board, 4)
    fit = (one for one in source.sample(positions, len(positions)) if _has_puzzle_size(searcher, one))
    return next(filter(None, map(_as_puzzle, fit)), None)


def saving_puzzle_near_game(board: str, seed: str) -> Puzzle | None:
    """One whose answer saves a draw, after any move that a player could have made in such a game.

    The game's own positions are too few: on `great-herd` about one in a thousand is a draw.
    """
    source = random.Random(seed)
    positions = _game(board, source)
    searcher = Searcher(positions[0].board, 4)
    near = [
        one.play(move) for one in positions if _has_puzzle_size(searcher, one) for move in one.legal_moves()
    ]
    drawn = (
        one
        for one in source.sample(near, len(near))
        if _has_puzzle_size(searcher, one) and not searcher.reaches(one, 1) and searcher.reaches(one, 0)
    )
    return next(filter(None, map(_as_puzzle, drawn)), None)


def _game(board: str, source: random.Random) -> list[Position]:
    positions, level = [Position.start(board)], source.choice((3, 4, 5))
    while positions[-1].turn:
        positions.append(positions[-1].play(choose_move(positions[-1], level, source.getrandbits(32))))
    return positions


def _has_puzzle_size(searcher: Searcher, position: Position) -> bool:
    return len(position.legal_moves()) >= _LEAST_MOVES and searcher.live_stacks(position) <= _MOST_LIVE_STACKS


def _as_puzzle(position: Position) -> Puzzle | None:
    """The position with its measures of difficulty, if exactly one move wins, or else exactly one draws."""
    searcher = Searcher(position.board, 4)  # an empty table, so that its nodes are this position's alone
    value = int(searcher.reaches(position, 1))
    if len(moves := keeping_moves(searcher, position, value, 2)) != 1:
        return None
    tries = [choose_move(position, judge, judge * _TRIES + n) for judge in _JUDGES for n in range(_TRIES)]
    found_by = 100 * tries.count(moves[0]) // len(tries)
    return Puzzle(0, str(position), value, moves[0], found_by, searcher.nodes, 0)


def difficulty(puzzle: Puzzle) -> float:
    """In bits: how rarely the move is found, and a third of how much must be read to be sure of it."""
    return math.log2(100 / (puzzle.found_by + 1)) + math.log2(puzzle.nodes + 1) / 3


def make(board: str, seed: int, each: int, pool: ProcessPoolExecutor) -> list[Puzzle]:
    """The grades are equal shares, from the least difficult to the most."""
    seeds, made = (f"{seed} {board} {game}" for game in count()), list[Puzzle]()
    while len(made) < each * len(GRADES):
        made += filter(None, pool.map(puzzle_in_game, [board] * each, islice(seeds, each)))
        print(board, len(made), file=sys.stderr)
    ranked = sorted(made[: each * len(GRADES)], key=difficulty)
    return [replace(one, grade=GRADES[rank // each]) for rank, one in enumerate(ranked)]


def make_saving(board: str, seed: int, each: int, pool: ProcessPoolExecutor) -> list[Puzzle]:
    """Saving puzzles, `each` to a grade. A grade spans the difficulties that it has in the first set."""
    first = [one for one in puzzles.shipped()[:FIRST_SET] if one.position.board.name == board]
    floors = [min(difficulty(one) for one in first if one.grade == grade) for grade in GRADES[1:]]
    seeds = (f"{seed} {board} saving {game}" for game in count())
    graded: dict[int, list[Puzzle]] = {grade: [] for grade in GRADES}
    while min(map(len, graded.values())) < each:
        for one in filter(None, pool.map(saving_puzzle_near_game, [board] * _BATCH, islice(seeds, _BATCH))):
            grade = GRADES[bisect(floors, difficulty(one))]
            graded[grade].append(replace(one, grade=grade))
        print(board, *map(len, graded.values()), file=sys.stderr)
    return [one for found in graded.values() for one in found[:each]]


def write(made: list[Puzzle], path: Path) -> None:
    rows = [("number", "position", "value", "move", "found_by", "nodes", "grade")]
    rows += [
        (str(n), p.text, str(p.value), str(p.move), str(p.found_by), str(p.nodes), str(p.grade))
        for n, p in enumerate(made, 1)
    ]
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
    parser.add_argument("command", choices=["make", "add-saving", "prove"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--each", type=int, help="puzzles for each board and grade")
    parser.add_argument("--output", type=Path, default=Path(str(puzzles.FILE)))
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        if options.command != "prove":
            adding = options.command == "add-saving"
            maker, each = (make_saving, SAVING_EACH) if adding else (make, EACH)
            made = [one for board in BOARDS for one in maker(board, options.seed, options.each or each, pool)]
            kept = puzzles.shipped()[:FIRST_SET] if adding else ()
            write([*kept, *random.Random(options.seed).sample(made, len(made))], options.output)
            return
        shipped = puzzles.shipped()
        broken = [
            one.number for one, sound in zip(shipped, pool.map(holds, shipped), strict=True) if not sound
        ]
    print(f"{len(shipped) - len(broken)} of {len(shipped)} puzzles hold.")
    sys.exit(f"These do not: {broken}" if broken else 0)


if __name__ == "__main__":
    main()
