import random
import threading

import pytest

from nolipan import tusks
from nolipan.tusks import Move, Position, Record
from nolipan.tusks.engine import review
from nolipan.tusks.engine.findings import Assessment, ReviewedMove
from nolipan.tusks.explaining import what_it_cost, why
from tests.tusks.reference import value_after


def random_record(board, seed, from_stacks=64):
    source, position, start, moves = random.Random(seed), Position.start(board), None, []
    while position.turn:
        move = source.choice(position.legal_moves())
        if position.stack_count <= from_stacks:
            start = start or position
            moves.append(move)
        position = position.play(move)
    return Record(start, tuple(moves))


@pytest.mark.parametrize("board", ["savanna", "great-herd", "meadow", "calf"])
@pytest.mark.parametrize("seed", range(4))
def test_a_mistake_is_exactly_a_move_that_makes_the_result_worse(board, seed):
    record = random_record(board, seed, from_stacks=19)
    rounds = list(review(record, 600))
    for ply, (position, move) in enumerate(zip(record.positions(), record.moves, strict=False)):
        value, kept = tusks.solve(position).value, value_after(position, move)
        last = rounds[-1][ply]
        assert last.verdict == ("mistake" if kept < value else None)
        assert kept < value or all(earlier[ply].verdict != "mistake" for earlier in rounds)
        if last.verdict:
            assert (last.line[0], last.punishment[0]) == (last.best.move, move)
            for line, result in (last.line, value), (last.punishment, kept):
                *_, before_last = Record(position, line[:-1]).positions()
                sign = 1 if before_last.turn == position.turn else -1
                assert sign * value_after(before_last, line[-1]) == result


def test_a_game_that_was_given_up_early_is_reviewed_by_estimates():
    cancel, record = threading.Event(), random_record("great-herd", 0)
    record = Record(record.start, record.moves[:3])
    for moves in review(record, 600, cancel=cancel):
        cancel.set()
        assert [one.played.move for one in moves] == list(record.moves)
        assert not any(one.played.proven or one.verdict == "mistake" for one in moves)


@pytest.mark.parametrize(
    ("played", "best", "verdict", "cost"),
    [
        ((0.5, 0, 0), (1, 1, 1), "mistake", "a win into a draw"),
        ((0.3, -1, 0), (1, 1, 1), "mistake", "throws away a win"),
        ((0, -1, -1), (0.5, 0, 0), "mistake", "a draw into a loss"),
        ((0, -1, -1), (0.7, 0, 1), "mistake", "no need to"),
        ((0, -1, -1), (0.9, -1, 1), "doubtful", "from 90% to 0%"),
        ((0.6, -1, 1), (0.7, -1, 1), None, ""),
    ],
)
def test_only_a_proof_makes_a_mistake(played, best, verdict, cost):
    assessments = Assessment(Move.parse("a1-a2"), *played), Assessment(Move.parse("a1-b1"), *best)
    reviewed = ReviewedMove(Position.start("calf"), *assessments)
    assert reviewed.verdict == verdict
    assert cost in str(what_it_cost(reviewed))


@pytest.mark.parametrize(
    ("rows", "played", "better", "reason"),
    [
        ("YB/.../Y3YB./.../..", "c2-c3 a2-a1", "a1-a2", "only later"),
        ("YB/.../.Y3Y./..B/..", "c3-c2 a2-a1", "a1-a2", "movable stack"),
        ("YB/.../YB4../.../..", "a1-a2", "c1-c2", "c1-c2 would have taken the stack on c2"),
        ("YB/.../YY3B./.../..", "c1-c2 c3-c2", "a1-a2", "Blue can now take the stack on c2 with c3-c2"),
        ("YB/.../YB3../.../..", "a1-a2", "c1-c2", "c1-c2 would have built a stack that counts, on c2"),
        ("YB/.../BB3../.../..", "a1-a2 c1-c2", "a1-a2", "Blue can now build on c2 with c1-c2"),
    ],
)
def test_the_reason_is_what_happens_on_the_board(rows, played, better, reason):
    line = tuple(map(Move.parse, played.split()))
    assessments = Assessment(line[0], 0, -1, -1), Assessment(Move.parse(better), 1, 1, 1)
    assert reason in str(why(ReviewedMove(Position.parse(f"calf {rows} y"), *assessments, punishment=line)))
