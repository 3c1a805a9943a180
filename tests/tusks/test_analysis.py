import threading

import pytest

from nolipan import tusks
from nolipan.tusks import Position
from nolipan.tusks.board import BUILT_IN
from tests.support.cases import cases
from tests.tusks.reference import ODD_BOARDS, plain_value, random_game, small, value_after


@pytest.mark.parametrize("board", [*BUILT_IN, *ODD_BOARDS], ids=str)
def test_every_move_of_an_ending_is_proved_as_the_rules_have_it(board):
    for position in [position for seed in range(3) for position in small(list(random_game(board, seed)))]:
        *_, last = tusks.analyse(position)
        expected = {move: plain_value(position.play(move), position.turn) for move in position.legal_moves()}
        assert {one.move: one.value for one in last.moves} == expected
        assert [one.chance for one in last.moves] == sorted((value + 1) / 2 for value in expected.values())[
            ::-1
        ]


@pytest.mark.parametrize("case", [case for case in cases("tusks-solved") if case["stacks"] == 20][:4])
def test_what_is_proved_only_grows_and_is_never_wrong(case):
    position = Position.parse(case["position"])
    truth = {move: value_after(position, move) for move in position.legal_moves()}
    known = dict.fromkeys(truth, (-1, 1))
    rounds = list(tusks.analyse(position, threads=2))
    for one in [one for analysis in rounds for one in analysis.moves]:
        assert known[one.move][0] <= one.worst <= truth[one.move] <= one.best <= known[one.move][1]
        assert one.proven or (0 < one.chance < 1 and one.value is None)
        known[one.move] = one.worst, one.best
    assert not rounds[0].proven
    assert rounds[-1].proven
    assert rounds[-1].moves[0].value == case["value"]


def test_estimates_deepen_until_the_analysis_is_cancelled():
    start, cancel, rounds = Position.start("great-herd"), threading.Event(), []
    for analysis in tusks.analyse(start, cancel=cancel):
        rounds.append(analysis)
        assert sorted(one.move for one in analysis.moves) == sorted(start.legal_moves())
        if analysis.depth == 3:
            cancel.set()
    assert (rounds[0].depth, rounds[-1].depth) == (1, 3)
    assert not any(one.proven for one in rounds[-1].moves)


def test_an_analysis_with_no_time_still_covers_every_move():
    *_, last = tusks.analyse(Position.start("great-herd"), 1e-6)
    assert len(last.moves) == len(Position.start("great-herd").legal_moves())


def test_a_finished_game_is_refused_at_once():
    with pytest.raises(tusks.GameOverError):
        tusks.analyse(Position.parse("calf Y5./.../B5.../.../.. -"))
