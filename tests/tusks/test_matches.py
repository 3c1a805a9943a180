import pytest

from nolipan import tusks
from nolipan.tusks import Position, Record
from tests.support.refusals import refused

START = Position.start("calf")


def first_move(position):
    return position.legal_moves()[0]


def perfect(position):
    return str(tusks.solve(position).move)


@pytest.mark.parametrize("level", range(1, 8))
def test_a_level_repeats_under_a_seed_and_varies_without(level):
    moves = [tusks.best_move(START, level=level, seed=seed) for seed in range(12)]
    assert moves == [tusks.best_move(START, level=level, seed=seed) for seed in range(12)]
    assert len(set(moves)) > 1


def test_the_top_level_keeps_a_win():
    position = Position.parse("calf YB/BYB/YB2.Y2/Y.Y/YB y")
    after = position.play(tusks.best_move(position, level=8))
    assert tusks.solve(after).value == (1 if after.turn == "yellow" else -1)


def test_a_pair_shares_its_opening_and_the_score_is_that_of_the_records():
    result = tusks.match(perfect, 3, pairs=8, board="calf", seed=2)
    points = 0
    for as_yellow, as_blue in zip(result.records[::2], result.records[1::2], strict=True):
        assert as_yellow.moves[:2] == as_blue.moves[:2]
        for record, colour in (as_yellow, "yellow"), (as_blue, "blue"):
            assert record.computer_level(colour) is None
            assert Record.parse(str(record)) == record
            points += {colour: 1, None: 0.5}.get(record.ending().winner, 0)
        assert (as_yellow.computer_level("blue"), as_blue.computer_level("yellow")) == (3, 3)
    assert result.interval[0] < result.score == points / 16 < result.interval[1]
    assert result.score > 0.5  # a perfect player cannot lose a pair

    weaker = tusks.match(first_move, 3, pairs=8, board="calf", seed=2)
    assert [record.moves[:2] for record in weaker.records] == [record.moves[:2] for record in result.records]
    assert weaker.score < result.score


def test_bad_calls_are_refused():
    with refused("bad-level"):
        tusks.best_move(START, level=9)
    with refused("bad-level"):
        tusks.match(first_move, 0)
    with refused("bad-pairs"):
        tusks.match(first_move, 1, pairs=0)
    with pytest.raises(tusks.IllegalMoveError):
        tusks.match(lambda _: "a1-e2", 1, board="calf", seed=1)
    with pytest.raises(tusks.NotationError, match="“None” is not a move"):
        tusks.match(lambda _: None, 1, board="calf", seed=1)
