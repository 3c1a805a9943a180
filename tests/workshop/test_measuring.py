import random
import threading
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from nolipan import pharaoh, tusks
from nolipan.pharaoh import TileSet
from nolipan.pharaoh.playtest import playtest
from nolipan.simulation.estimates import mean_of, share_of
from nolipan.tusks import Board, Position
from nolipan.tusks.assessing import assess, conclusions
from nolipan.tusks.board_file import board_from_layout
from nolipan.tusks.mirror import mirrors
from tests.support.refusals import refused
from tests.workshop.samples import POND


def reachable(values, operations):
    """Every result of combining two of the values, again and again."""
    for first, second in permutations(range(len(values)), 2):
        a, b = values[first], values[second]
        rest = [value for at, value in enumerate(values) if at not in (first, second)]
        results = {"+": a + b, "-": a - b, "*": a * b, "/": a / b if b else None}
        for result in {results[sign] for sign in operations} - {None}:
            yield result
            yield from reachable([*rest, result], operations)


@pytest.mark.parametrize("operations", ["+-*/", "-/", "+/", "-*", "+-/", "/"])
def test_four_dice_odds_match_a_plain_search(operations):
    made = {
        dice: {value for value in reachable(list(map(Fraction, dice)), operations) if value > 0}
        for dice in {tuple(sorted(dice)) for dice in product((1, 2), (1, 2), (1, 2, 3), range(1, 5))}
    }
    rolls = product((1, 2), (1, 2), (1, 2, 3), range(1, 5))
    expected = Counter(
        value for dice in rolls for value in made[tuple(sorted(dice))] if value.denominator == 1
    )
    assert pharaoh.odds((2, 2, 3, 4), operations=operations) == expected


def test_the_default_design_is_the_published_set():
    assert pharaoh.design(name="standard") == TileSet.named("standard")


def test_rarer_numbers_pay_more_and_sizes_are_kept():
    made = pharaoh.design((4, 20), operations="+*", lowest=5, highest=60, sizes=(6, 5, 4, 3))
    odds = pharaoh.odds((4, 20), operations="+*")
    assert list(Counter(tile.colour for tile in made.tiles).values()) == [6, 5, 4, 3]
    assert all(5 <= tile.number <= 60 for tile in made.tiles)
    assert all(
        odds[a.number] >= odds[b.number] for a, b in permutations(made.tiles, 2) if a.scarabs < b.scarabs
    )


@pytest.mark.parametrize(
    ("choices", "code"),
    [
        ({"sizes": (3, 3, 2, 1)}, "colour-too-small"),
        ({"sizes": (4, 3, 2)}, "bad-sizes"),
        ({"lowest": 9, "highest": 3}, "bad-range"),
        ({"lowest": 2000}, "too-few-numbers"),
        ({"dice": (1, 6)}, "die-value"),
    ],
)
def test_a_design_that_cannot_be_made(choices, code):
    with refused(code):
        pharaoh.design(**choices)


def test_about_one_roll_in_32_makes_no_standard_tile():
    *_, found = playtest(TileSet.named("standard"), 60, seed=1)
    assert 0.025 < found.no_tile.low < 0.031 < found.no_tile.high < 0.04
    assert found.lead.low > 0
    assert 5 < found.rounds.mean < 30


def test_the_intervals_hold_the_truth_about_95_times_in_100():
    source = random.Random(1)
    shares = [share_of([source.random() < 0.2 for _ in range(50)]) for _ in range(400)]
    means = [mean_of([source.gauss(0.2, 1) for _ in range(50)]) for _ in range(400)]
    for estimates in shares, means:
        assert 0.91 < sum(one.low <= 0.2 <= one.high for one in estimates) / 400 < 0.98


def test_a_small_board_is_measured_and_solved():
    board = Board.parse(POND)
    *_, report = assess(board, 6, seed=1)
    assert (report.games, report.mirror, report.value) == (6, None, tusks.solve(Position.start(board)).value)


def test_a_mirror_that_cannot_be_broken_draws_every_game():
    board = board_from_layout(
        "halves", "square most-herds 3 Y_B_Y_B_Y_B/B_Y_Y_B_B_Y/Y_B_B_Y_Y_B a3-a4 b3-b4 c3-c4"
    )
    assert len(mirrors(Position.start(board))) == 1
    *_, report = assess(board, 30, level=3, seed=1)
    assert report.mirror.mean == 0.5
    assert not report.mirror_pays


def test_mirroring_pays_where_it_takes_away_the_first_players_advantage():
    board = board_from_layout("small", "square most-herds 3 B_Y_Y_B/B_B_Y_Y/Y_B_B_Y")
    *_, report = assess(board, 60, seed=1)
    assert report.mirror_pays
    assert list(map(str, conclusions(report, board))) == [
        "The first player has the advantage.",
        "Mirroring pays.",
        "Solved: Yellow wins with perfect play.",
    ]


def test_an_assessment_stops_when_cancelled():
    cancel = threading.Event()
    reports = assess(Board.named("calf"), 100, cancel=cancel)
    next(reports)
    cancel.set()
    with pytest.raises(tusks.StoppedError):
        next(reports)
