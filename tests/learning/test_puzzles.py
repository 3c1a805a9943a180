import hashlib
import random
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from datetime import date
from statistics import mean, median

import pytest

from nolipan.learning import daily
from nolipan.tusks import puzzles
from nolipan.tusks.engine.coaching import hardest_defence
from nolipan.tusks.engine.searcher import Searcher
from scripts.puzzles import holds, saving_puzzle_near_game
from tests.support.cases import ROOT
from tests.tusks.reference import value_after

SAMPLE = random.Random(0).sample(puzzles.shipped(), 30)


def test_there_are_760_different_ones_on_both_boards_in_rising_grades():
    shipped = puzzles.shipped()
    assert [one.number for one in shipped] == list(range(1, 761))
    assert len({one.text for one in shipped}) == 760
    assert Counter(one.position.board.name for one in shipped) == {"savanna": 380, "great-herd": 380}
    assert Counter(one.value for one in shipped) == {0: 192, 1: 568}
    found_by = [mean(one.found_by for one in shipped if one.grade == grade) for grade in puzzles.GRADES]
    nodes = [median(one.nodes for one in shipped if one.grade == grade) for grade in puzzles.GRADES]
    assert (found_by, nodes) == (sorted(set(found_by), reverse=True), sorted(set(nodes)))


def test_the_first_600_and_the_daily_ones_are_as_they_were_released():
    released = b"".join(puzzles.FILE.read_bytes().splitlines(keepends=True)[:601])
    assert hashlib.sha256(released).hexdigest()[:16] == "79910389edf7087e"
    assert [daily.puzzle_for(date(2027, 8, day)).number for day in (23, 24)] == [600, 1]


@pytest.mark.parametrize("grade", puzzles.GRADES)
def test_saving_puzzles_are_spread_through_a_grade(grade):
    order = puzzles.of_grade(grade)
    first = [one.number for one in order if one.number <= 600]
    assert (len(order), first) == (152, sorted(first))
    assert "11111" not in "".join(str(one.value) for one in order)
    assert 0.22 < mean(one.value == 0 for one in order) < 0.3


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


def test_a_saving_puzzle_is_found_near_a_game():
    found = next(filter(None, (saving_puzzle_near_game("savanna", f"test {game}") for game in range(20))))
    assert found.value == 0
    assert holds(found)


def test_the_command_makes_puzzles(tmp_path):
    command = [sys.executable, "-m", "scripts.puzzles", "make", "--each", "1", "--output", tmp_path / "made"]
    subprocess.run(command, cwd=ROOT, check=True)
    rows = [line.split("\t") for line in (tmp_path / "made").read_text().splitlines()[1:]]
    assert sorted(row[6] for row in rows) == list("1122334455")
    assert {row[1] for row in rows} <= {one.text for one in puzzles.shipped()}
