"""The top level keeps a proved win, and sets traps without giving anything away."""

import random

import pytest

from nolipan import tusks
from nolipan.tusks import Position
from nolipan.tusks.engine.coaching import keeping_moves
from nolipan.tusks.engine.layout import SCORE_UNIT, UNLIMITED
from nolipan.tusks.engine.levels import TOP_LEVEL, choose_move
from nolipan.tusks.engine.searcher import Searcher
from nolipan.tusks.known import defences, known, proved_boards
from nolipan.tusks.mirror import mirrored_reply
from tests.tusks.reference import random_game, value_after


def top_move(position):
    # The time is so long that no machine meets it: each of these positions is solved.
    return tusks.best_move(position, 600, level=TOP_LEVEL)


def short_sighted(position, depth):
    return Searcher(position.board, 1).choose(position, position.legal_moves(), depth, None, UNLIMITED)[0]


def positions_of(value, stacks, count):
    """Those whose result is not plain at a glance."""
    games = (random_game("savanna", seed) for seed in range(1000))
    sized = (
        position for game in games for position in game if position.stack_count == stacks and position.turn
    )
    close = (one for one in sized if abs(Searcher(one.board, 0).score(one, 1, 1000)) < 2 * SCORE_UNIT)
    fitting = (position for position in close if tusks.solve(position).value == value)
    return [next(fitting) for _ in range(count)]


@pytest.mark.parametrize("board", proved_boards(), ids=lambda board: board.name)
@pytest.mark.parametrize("defence", ["stoutest", "mirror", "level 7"])
def test_it_wins_a_proved_start(board, defence):
    position, source = Position.start(board), random.Random(0)
    assert top_move(position) == known(position).move
    while position.turn:
        if position.turn == "yellow":
            move = top_move(position)
            planned = mirrored_reply(position, move) if defence == "mirror" else None
        else:
            if defence == "stoutest":
                planned = next(iter(defences(position)), None)
            move, planned = planned or choose_move(position, 7, source.getrandbits(32)), None
        position = position.play(move)
    assert position.outcome().winner == "yellow"


def test_its_traps_catch_a_short_search_more_often_than_the_best_defence_does():
    def caught(position, move):
        after = position.play(move)
        return after.turn != position.turn and value_after(after, short_sighted(after, 2)) < 1

    lost = positions_of(-1, 18, 20)
    by_traps = sum(caught(position, top_move(position)) for position in lost)
    by_search = sum(caught(position, tusks.best_move(position, 600)) for position in lost)
    assert by_traps >= by_search + 3


def test_it_prepares_a_trap_where_none_can_be_set_at_once():
    position = Position.parse("savanna B2.Y/BB2.Y/.YBYB/YB2.B.Y2/....Y/B3.B3Y/Y3.Y2 b")
    for after in map(position.play, position.legal_moves()):
        assert value_after(after, short_sighted(after, 4)) == 1
    while position.turn:
        position = position.play(
            top_move(position) if position.turn == "blue" else short_sighted(position, 4)
        )
    assert position.outcome().winner == "blue"


def test_in_a_lost_ending_it_leaves_the_fewest_winning_replies():
    def share(position, move):
        after = position.play(move)
        replies = len(after.legal_moves())
        wins = keeping_moves(Searcher(after.board, 1), after, 1, replies)
        return len(wins) / replies if after.turn not in (None, position.turn) else 1

    for position in positions_of(-1, 15, 5):
        assert share(position, top_move(position)) == min(
            share(position, one) for one in position.legal_moves()
        )


@pytest.mark.parametrize("stacks", [15, 19])
def test_it_never_gives_up_a_draw_for_a_trap(stacks):
    for position in positions_of(0, stacks, 4):
        assert value_after(position, top_move(position)) == 0
