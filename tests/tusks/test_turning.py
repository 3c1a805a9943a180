"""A review with no proved mistake names where the game turned, and lost moves are still told apart."""

import json
from types import SimpleNamespace

import pytest

from nolipan import tusks
from nolipan.learning import engine_jobs
from nolipan.tusks import Assessment, Move, Position, Record
from nolipan.tusks.ending import Ending
from nolipan.tusks.engine.findings import Glance, ReviewedMove, TurningPoint
from nolipan.tusks.explaining import how_it_turned, won_throughout
from nolipan.tusks.known import known
from tests.support.terminal import nolipan
from tests.tusks.reference import value_after

# Yellow never lets the win go, and blue misses a tougher defence.
FLAWLESS = "c3-c2 a2-a1 c1-b1 d2-d3 b2-a1 e2-d3 a1-d3 c4-d3 e1-d1 d1-d3 b1-b3"
CALF = Position.start("calf")
GAME = Record(CALF, tuple(map(Move.parse, FLAWLESS.split())))
OTHER = Move("a1", "a2")


def estimated(*yellows):
    """Review the game's first moves as if yellow's chance had been these, before each move and at the end."""
    moves = []
    for position, move, before, after in zip(
        GAME.positions(), GAME.moves, yellows, yellows[1:], strict=False
    ):
        before, after = (chance if position.turn == "yellow" else 1 - chance for chance in (before, after))
        best = OTHER if after < before else move
        played = Assessment(move, after)
        moves.append(
            ReviewedMove(position, played, Assessment(best, before), glance=Glance(best, before, after))
        )
    return moves


def test_the_largest_fall_that_lasts_is_the_turning_point():
    # Blue's larger slip at move 2 is given back, and the one at move 4 is not.
    moves = estimated(0.5, 0.5, 0.875, 0.5, 0.75, 0.75, 0.875)
    turn = tusks.turning_point(moves)
    assert turn == TurningPoint(3, 0.5, 0.25, OTHER, practical=False)
    assert [str(one) for one in how_it_turned(turn, moves[3])] == [
        "Blue's chances fell most here, from an estimated 50% to 25%.",
        "Better: a1-a2",
    ]
    assert won_throughout(moves) is None


@pytest.mark.parametrize("cause", ["out-of-time", "resigned"])
def test_a_game_did_not_turn_where_its_winner_slipped(cause):
    moves = estimated(0.5, 0.5, 0.75)
    assert tusks.turning_point(moves, Ending(cause, "yellow")).ply == 1
    assert tusks.turning_point(moves, Ending(cause, "blue")) is None


@pytest.mark.parametrize("yellows", [(0.5,), (0.5, 0.48, 0.52)])
def test_a_game_that_is_still_level_has_not_turned(yellows):
    assert tusks.turning_point(estimated(*yellows)) is None


def test_a_game_that_was_lost_all_along_turns_where_the_practical_chances_fell():
    *_, moves = tusks.review(GAME, 600)
    turn = tusks.turning_point(moves)
    one = moves[turn.ply]
    assert str(won_throughout(moves)) == "Yellow had a proved win from the start, and never slipped."
    assert (turn.practical, one.position.turn, one.best.value) == (True, "blue", -1)
    assert 0 <= turn.after < turn.before < 0.5
    assert (one.line[0], one.punishment[0]) == (turn.better, GAME.moves[turn.ply])
    assert turn.better != one.played.move


@pytest.mark.parametrize(
    "game",
    [
        pytest.param("c3-c2 b1-c1 d3-d2 b3-c4 e1-e2 c1-a1 e2-c4 a2-b2 d1-d2 c2-c4", id="by a hair"),
        pytest.param("c3-c2 d2-d3 b2-b1 c4-b3 c2-a2 e2-d3 a1-b1 b3-b1 c1-b1 e1-d1 a2-d1", id="at first"),
    ],
)
def test_a_game_turns_even_if_another_defence_only_seems_tougher(game):
    *_, moves = tusks.review(Record(CALF, tuple(map(Move.parse, game.split()))), 600)
    turn = tusks.turning_point(moves)
    assert (turn.ply, turn.better) == (1, None)
    assert str(how_it_turned(turn, moves[1])[-1]) == "No better move was found."


def test_a_defence_gets_no_credit_for_a_refutation_that_is_just_out_of_sight():
    # Four moves deep, c1-d2 looks won for blue in place of f1-e1. Six moves deep, it looks lost.
    played = "c2-c3 f3-e3 f4-e4 e2-d3 d5-d4 g3-g2 c4-b3 b1-a1 d1-d2 c5-b4 a3-b4 d3-b3 f2-e3 d6-e5 e4-g2"
    *_, position = Record(Position.start(), tuple(map(Move.parse, played.split()))).positions()
    *_, (one,) = tusks.review(Record(position, (Move.parse("f1-e1"),)), 600)
    assert one.best.value == -1
    assert one.glance.after <= one.glance.before < 0.5


def test_a_proved_mistake_takes_the_place_of_a_turning_point():
    slip = next(move for move in CALF.legal_moves() if value_after(CALF, move) < 1)
    *_, moves = tusks.review(Record(CALF, (slip,)), 600)
    assert (moves[0].verdict, moves[0].best.move) == ("mistake", known(CALF).move)
    assert (tusks.turning_point(moves), won_throughout(moves)) == (None, None)


def test_a_move_is_not_doubtful_merely_because_another_is_proved_to_win():
    best, played = Assessment(OTHER, 1, 1, 1), Assessment(GAME.moves[0], 0.55)
    assert ReviewedMove(CALF, played, best, glance=Glance(OTHER, 0.6, 0.55)).verdict is None
    assert ReviewedMove(CALF, played, best, glance=Glance(OTHER, 0.9, 0.55)).verdict == "doubtful"


def test_the_shipped_proof_answers_with_no_time_to_think():
    won = next(tusks.analyse(CALF, 1e-6)).moves[0]
    lost = next(tusks.analyse(CALF.play(won.move), 1e-6))
    assert (won.value, lost.proven, lost.moves[0].value) == (1, True, -1)
    *_, moves = tusks.review(Record(CALF, (won.move, lost.moves[0].move)), 1e-6)
    assert [(one.best.value, one.played.value) for one in moves] == [(1, 1), (-1, -1)]


def test_a_hint_is_the_proofs_move_or_else_a_tough_defence():
    control = SimpleNamespace(is_set=lambda: False, allowed_memory=lambda _: 1)
    (first,) = engine_jobs.hint(CALF, control)
    (defence,) = engine_jobs.hint(CALF.play(first), control)
    *_, last = tusks.analyse(CALF.play(first))
    assert first == known(CALF).move
    assert defence == last.moves[0].move


def test_equally_lost_moves_are_ranked_by_their_practical_chances():
    *_, last = tusks.analyse(CALF.play(known(CALF).move))
    chances = [one.practical for one in last.moves]
    assert ({one.chance for one in last.moves}, chances) == ({0}, sorted(chances, reverse=True))
    assert chances[0] > chances[-1]


def test_the_terminal_names_the_turning_point(tmp_path):
    (file := tmp_path / "game.tusks").write_text(str(GAME))
    turn = json.loads(nolipan("tusks", "review", file, "--json"))["turning_point"]
    said = " ".join(nolipan("tusks", "review", file).split())
    assert f"never slipped. The turning point was move {turn['ply'] + 1}, {GAME.moves[turn['ply']]}." in said
    assert f"{turn['better']} looks like a tougher defence." in said
