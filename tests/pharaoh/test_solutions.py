from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from nolipan import pharaoh
from nolipan.pharaoh import tiles
from nolipan.pharaoh.chances import makeable
from tests.support.cases import cases

ODDS = {int(number): rolls for number, rolls in cases("pharaoh-odds")["rolls_that_make"].items()}
rolls = st.tuples(st.integers(1, 8), st.integers(1, 10), st.integers(1, 12))


def test_odds():
    assert pharaoh.odds((8, 10, 12)) == ODDS


def test_solutions_reach_exactly_the_makeable_numbers():
    for dice in {tuple(sorted(dice)) for dice in product(range(1, 9), range(1, 11), range(1, 13))}:
        assert set(pharaoh.solutions(dice)) == makeable(dice)


def test_reorderings_are_folded():
    found = pharaoh.solutions((2, 5, 11))
    assert found[7] == ["2+5"]
    assert found[18] == ["2+5+11"]
    assert found[4] == ["11-2-5"]
    assert found[33] == ["(5-2)×11"]
    assert sorted(pharaoh.solutions((2, 2))[4]) == ["2+2", "2×2"]


@given(rolls)
def test_every_solution_is_correct_and_needs_its_brackets(dice):
    for number, expressions in pharaoh.solutions(dice).items():
        assert len(set(expressions)) == len(expressions)
        for text in expressions:
            assert pharaoh.judge(text, dice, number).correct
            # Brackets are only ever round a sum that is multiplied or divided.
            before, _, rest = text.partition("(")
            inside, _, after = rest.partition(")")
            assert not rest or (set(inside) & set("+-") and set(before[-1:] + after[:1]) & set("×÷"))


def test_the_tiles_are_the_48_likeliest_numbers_cut_into_colours():
    ranking = sorted((number for number in ODDS if number >= 3), key=ODDS.get, reverse=True)
    cuts = {"yellow": ranking[:22], "blue": ranking[22:35], "red": ranking[35:44], "black": ranking[44:48]}
    assert {(tile.number, tile.colour) for tile in tiles.standard().tiles} == {
        (number, colour) for colour, numbers in cuts.items() for number in numbers
    }
