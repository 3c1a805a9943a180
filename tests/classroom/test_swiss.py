import random
from collections import Counter

import pytest

from nolipan.classroom.activities.tournament.swiss import COMPUTER, History, pair
from tests.classroom.bench import Classroom


def play_out(players, rounds, source):
    """Plays a tournament with random winners, checking that nobody meets an opponent twice."""
    histories = {player: History() for player in range(players)}
    for number in range(rounds):
        boards = pair(histories, source, rounds - number)
        assert Counter(p for board in boards for p in board if p != COMPUTER) == Counter(histories.keys())
        if number == 1 and players % 4 == 0 and rounds < players - 1:
            assert all(histories[one].points == histories[other].points for one, other in boards)
        for board in boards:
            winner = source.choice(board)
            for player, opponent, colour in zip(board, board[::-1], (1, -1), strict=True):
                history = histories.get(player, History())
                assert opponent not in history.opponents
                history.opponents.append(opponent)
                history.colours.append(colour)
                history.points += player == winner
    return histories


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (7, 4), (8, 4), (25, 7), (60, 5)])
def test_swiss_rounds_repeat_nobody_and_balance_colours(players, rounds):
    histories = play_out(players, rounds, random.Random(players))
    assert max(abs(sum(history.colours)) for history in histories.values()) <= 2


@pytest.mark.parametrize(("players", "rounds"), [(5, 4), (6, 4), (6, 5), (7, 6), (8, 7), (9, 8), (10, 9)])
def test_a_small_class_repeats_nobody_while_that_can_be_avoided(players, rounds):
    for seed in range(12):
        play_out(players, rounds, random.Random(seed))


def test_a_lesson_looks_as_far_ahead_as_its_tournament_goes():
    for seed in range(8):
        lesson = Classroom(6, seed=str(seed))
        lesson.teach("start-tournament", board="calf", rounds=4)
        for number in range(4):
            if number:
                lesson.teach("next")
            for room in lesson.room.activity.tables.values():
                lesson.act(lesson.pupils[int(room.seats[0].visitor)], "resign", seat=0)
        assert len({frozenset(room.people) for room in lesson.room.activity.games}) == 12


def test_with_more_rounds_than_opponents_pairings_repeat():
    histories = {0: History(1, [1], [1]), 1: History(0, [0], [-1])}
    assert pair(histories, random.Random(0), 3) == [(1, 0)]
