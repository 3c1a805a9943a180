import pytest

from nolipan.runtime.codes import ALPHABET, new_code, read_code


def test_a_code_has_no_look_alikes():
    assert len(new_code()) == 6
    assert not set(ALPHABET) & set("0OQ1IL2Z5S8BUV")


@pytest.mark.parametrize("typed", ["K7M3XA", " k7m-3xa ", "Ｋ７Ｍ３ＸＡ", "ㅏ7ㅡ3ㅌㅁ"])
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "K7M3XA"


def test_keys_that_hangul_mode_joined_into_syllables():
    assert read_code("관34") == "RHKS34"


@pytest.mark.parametrize(("typed", "code"), [("까3467", "RK3467"), ("까346", "RRK346"), ("왜346", "DHO346")])
def test_a_doubled_consonant_is_one_key_or_two(typed, code):
    assert read_code(typed) == code
