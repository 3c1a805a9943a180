import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nolipan import NolipanError
from nolipan.tusks import Board, GameOverError, IllegalMoveError, Move, NotationError, Position
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.board_file import board_from_data, board_to_data
from tests.support.cases import cases


@pytest.mark.parametrize("game", cases("tusks-games"))
def test_whole_games(game):
    position = Position.parse(game["start"])
    for move, count in zip(game["moves"].split(), game["legal_move_counts"], strict=True):
        assert position.outcome() is None
        assert len(position.legal_moves()) == count
        position = position.play(move)
        assert Position.parse(str(position)) == position
    assert str(position) == game["end"]
    assert position.outcome().winner == game["winner"]


@pytest.mark.parametrize("ending", cases("tusks-endings"), ids=lambda ending: ending["rule"])
def test_endings(ending):
    assert Position.parse(ending["position"]).outcome().winner == ending["winner"]


@pytest.mark.parametrize(
    ("text", "reason", "figures"),
    [
        ("calf Y4./.../B6.../.../.Y4 -", "more-herds", (2, 1)),
        ("calf Y4./.../B6.../.../.. -", "largest-herd", (4, 6)),
        ("calf Y5./.../B5.../.../.. -", "equal-herds", (5, 5)),
        ("calf Y3./.../..../.../B3. -", "no-herds", (0, 0)),
        ("great-herd Y9.../...../....../N12..../....../...../B8... -", "tallest-stack", (9, 8)),
        ("great-herd Y9.../...../....../...../....../...../B9..B7 -", "next-tallest-stack", (0, 7)),
        ("great-herd Y9.../...../....../...../....../...../B9... -", "equal-stacks", (9, 9)),
    ],
)
def test_an_ending_says_which_rule_decided(text, reason, figures):
    outcome = Position.parse(text).outcome()
    assert (outcome.reason, (outcome.yellow, outcome.blue)) == (reason, figures)


def test_a_stuck_player_hands_the_turn_on():
    assert Position.parse("calf Y5./.../BB../.../.. y").turn == "blue"


def test_a_neutral_stack_stays_neutral():
    assert Position.start("great-herd").play("d3-d4")["d4"] == ("neutral", 2)


@pytest.mark.parametrize("text", ["d3-d4", "d3d4", "D3 D4", "d3–d4", "d3→d4", " ｄ３－ｄ４\n"])
def test_every_spelling_of_a_move(text):
    assert str(Position.start().play(text)) == "savanna YBY/BYBY/BYBYB/YB.Y2YB/YBYBY/BYBY/BYB b"


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("b1-b2", "no-stack"),
        ("a1-b2", "not-your-stack"),
        ("c1-c2", "wrong-distance"),
        ("c1-c1", "wrong-distance"),
        ("c1-e2", "not-in-line"),
        ("b2-b1", "empty-target"),
        ("z9-a1", "no-such-point"),
    ],
)
def test_an_illegal_move_names_its_cause(move, code):
    with pytest.raises(IllegalMoveError) as raised:
        Position.parse("calf B./.Y./Y2.BY/B../.B y").play(move)
    assert raised.value.code == code
    assert pickle.loads(pickle.dumps(raised.value)).code == code


def test_no_move_after_the_end():
    with pytest.raises(GameOverError):
        Position.parse("calf Y5./.../B5.../.../.. -").play(Move("a1", "c1"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("calf", "unreadable-position"),
        ("calf YB/BYB y", "wrong-row-count"),
        ("calf YB/BY/YBYB/YBY/YB y", "wrong-row-length"),
        ("calf YB/BXB/YBYB/YBY/YB y", "bad-stack"),
        ("calf Y0B/BYB/YBYB/YBY/YB y", "bad-stack"),
        ("calf Y2B/BYB/YBYB/YBY/YB y", "too-many-elephants"),
        ("calf NB/BYB/YBYB/YBY/YB y", "no-neutrals"),
        ("calf YB/BYB/YBYB/YBY/YB w", "bad-turn"),
        ("calf YB/BYB/YBYB/YBY/YB -", "game-not-over"),
    ],
)
def test_a_malformed_position_names_its_cause(text, code):
    with pytest.raises(NotationError) as raised:
        Position.parse(text)
    assert raised.value.code == code


@given(st.text("YBN.0123/ yb-", max_size=40))
def test_a_position_is_read_or_refused(rows):
    try:
        position = Position.parse(f"calf {rows}")
    except NolipanError:
        return
    assert Position.parse(str(position)) == position


@pytest.mark.parametrize(("name", "points"), list(zip(BUILT_IN, (30, 35, 30, 14), strict=True)))
def test_boards(name, points):
    board = Board.named(name)
    assert len(board.points) == points
    assert board_from_data(board_to_data(board)) == board
    shuffled = Position.start(name, seed=1)
    assert shuffled == Position.start(name, seed=1) != Position.start(name, seed=2)
    assert sorted(shuffled.stacks) == sorted(board.start)
