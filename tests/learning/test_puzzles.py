import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from statistics import mean, median

import pytest

from nolipan.tusks import puzzles
from nolipan.tusks.engine.coaching import hardest_defence
from nolipan.tusks.engine.searcher import Searcher
from scripts.puzzles import holds
from tests.support.cases import ROOT
from tests.tusks.reference import value_after

SAMPLE = random.Random(0).sample(puzzles.shipped(), 30)


def test_there_are_600_different_ones_on_both_boards_in_rising_grades():
    shipped = puzzles.shipped()
    assert [one.number for one in shipped] == list(range(1, 601))
    assert len({one.text for one in shipped}) == 600
    assert Counter(one.position.board.name for one in shipped) == {"savanna": 300, "great-herd": 300}
    assert {one.value for one in shipped} == {0, 1}
    found_by = [mean(one.found_by for one in shipped if one.grade == grade) for grade in puzzles.GRADES]
    nodes = [median(one.nodes for one in shipped if one.grade == grade) for grade in puzzles.GRADES]
    assert (found_by, nodes) == (sorted(set(found_by), reverse=True), sorted(set(nodes)))


@pytest.mark.parametrize("puzzle", SAMPLE, ids=lambda puzzle: puzzle.number)
def test_a_puzzle_has_exactly_one_answer(puzzle):
    assert holds(puzzle)


def test_a_wrong_puzzle_does_not_hold():
    puzzle = SAMPLE[0]
    other = next(move for move in puzzle.position.legal_moves() if move != puzzle.move)
    assert not holds(replace(puzzle, move=other))
    assert not holds(replace(puzzle, value=1 - puzzle.value))


def test_the_defence_never_turns_a_draw_into_a_loss():
    positions = [one.position.play(one.move) for one in puzzles.shipped() if one.value == 0]
    for position in filter(lambda position: position.turn, positions):
        assert value_after(position, hardest_defence(Searcher(position.board, 2), position, 0)) == 0


def test_the_command_makes_puzzles(tmp_path):
    command = [sys.executable, "-m", "scripts.puzzles", "make", "--each", "1", "--output", tmp_path / "made"]
    subprocess.run(command, cwd=ROOT, check=True)
    rows = [line.split("\t") for line in (tmp_path / "made").read_text().splitlines()[1:]]
    assert sorted(row[6] for row in rows) == list("1122334455")
    assert {row[1] for row in rows} <= {one.text for one in puzzles.shipped()}
