import pytest
from hypothesis import given
from hypothesis import strategies as st

from nolipan import pharaoh
from tests.support.cases import cases

DICE = (2, 5, 11)


@pytest.mark.parametrize("case", cases("pharaoh-expressions"))
def test_cases(case):
    assert pharaoh.judge(case["text"], case["dice"], case["target"]).code == case["verdict"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("5-2x11", "That makes −17, not 33."),
        ("11+11+11", "11 is used too many times."),
        ("3x11", "No die shows 3."),
        ("5-2=4, 4x11=44", "Step 1 makes 3, not 4."),
        ("(5-2x11", "The brackets do not match."),
        ("5 2", "A sign is missing between two numbers."),
        ("5²", "“²” cannot be used. Use the dice, + − × ÷ and brackets."),
    ],
)
def test_a_verdict_says_what_was_wrong(text, said):
    assert str(pharaoh.judge(text, DICE, 33)) == said


def test_an_operation_that_is_switched_off_costs_nothing():
    verdict = pharaoh.judge("2x5", DICE, 10, operations="+-")
    assert (verdict.code, verdict.final) == ("operation-not-allowed", False)
    assert pharaoh.judge("11-5+2", DICE, 8, operations="+−").correct


@pytest.mark.parametrize(
    "text", ["(" * 99 + "2" + ")" * 99, "-" * 200, "9" * 200, "__import__('os')", "2**5"]
)
def test_odd_text_is_never_correct(text):
    assert not pharaoh.judge(text, DICE, 32)


@given(st.text(max_size=30) | st.text("0125 +-x/()=,.[]", max_size=30))
def test_any_text_gets_a_verdict_in_words(text):
    assert str(pharaoh.judge(text, DICE, 33))


@pytest.mark.parametrize("dice", [(), (3,), (0, 4), (1, 2, 3, 4, 5), (2.5, 3), (21, 1)])
def test_dice_that_do_not_exist_are_refused(dice):
    with pytest.raises(pharaoh.DiceError):
        pharaoh.judge("1+1", dice, 2)
