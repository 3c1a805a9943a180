"""A search that is paused gives up its core, and still finds the right answer."""

import time

import pytest

from nolipan.tusks import Position, engine
from nolipan.tusks.engine.levels import TOP_LEVEL, choose_move
from nolipan.tusks.engine.limits import Pausable, StoppedError, Watch
from nolipan.tusks.engine.searcher import OutOfNodesError, Searcher


class AlwaysPausing(Pausable):
    """Pauses at every chance. `during` is called in each pause, and the search is cancelled after `most`."""

    def __init__(self, during=lambda: None, most=10_000):
        self.pauses, self._during, self._most = 0, during, most

    def is_set(self):
        return self.pauses >= self._most

    def must_pause(self):
        return True

    def pause(self, deadline):
        self.pauses += 1
        self._during()
        return deadline


@pytest.fixture(autouse=True)
def frequent_glances(monkeypatch):
    monkeypatch.setattr("nolipan.tusks.engine.native._POLL_SECONDS", 0.001)


def test_nothing_is_searched_during_a_pause():
    counts = []

    def during():
        before = searcher.nodes
        time.sleep(0.01)
        counts.append((before, searcher.nodes))

    searcher = Searcher(Position.start().board, 1, watch=Watch(cancel=AlwaysPausing(during, most=3)))
    with pytest.raises(StoppedError):
        searcher.reaches(Position.start(), 1)
    assert [after - before for before, after in counts] == [0, 0, 0]


def test_pauses_do_not_renew_a_budget_of_nodes():
    signal = AlwaysPausing()
    searcher = Searcher(Position.start().board, 1, watch=Watch(cancel=signal))
    with pytest.raises(OutOfNodesError):
        searcher.reaches(Position.start(), 1, 200_000)
    assert signal.pauses > 0
    assert searcher.nodes == pytest.approx(200_000, rel=0.05)


def test_a_paused_proof_has_the_same_result():
    position, signal = Position.start(), AlwaysPausing()
    while position.stack_count > 22:  # with fewer, the proof can end before the first chance to pause
        position = position.play(choose_move(position, 5, 1))
    assert engine.solve(position, cancel=signal).value == engine.solve(position).value
    assert signal.pauses > 0


def test_the_top_level_with_no_time_at_all_plays_as_the_level_below():
    position = Position.start().play("d3-d4").play("c3-c2")
    for seed in range(3):
        position = position.play(choose_move(position, 5, seed))
        assert choose_move(position, TOP_LEVEL, 0, watch=Watch(0)) == choose_move(position, TOP_LEVEL - 1, 0)
