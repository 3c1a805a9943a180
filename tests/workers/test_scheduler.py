"""The scheduler's choices, with a clock that the test turns by hand."""

import time
from collections import Counter

import pytest

from nolipan.workers.scheduler import LEAST_MEGABYTES, SLICE_SECONDS, Scheduler

CORES, MEMORY = 2, 128


class Bench:
    def __init__(self):
        self.now, self.tickets = 0, []
        self.scheduler = Scheduler(CORES, MEMORY, lambda: self.now)

    def add(self, kind, visitors):
        added = [self.scheduler.add(str(visitor), kind) for visitor in visitors]
        self.tickets += added
        return added

    def running(self):
        return [ticket for ticket in self.tickets if ticket.may_run.is_set()]

    def run(self, slices):
        """Returns how many slices each job had."""
        had = Counter()
        for _ in range(slices):
            running = self.running()
            assert len(running) == min(CORES, len(self.tickets))
            had.update(running)
            self.now += SLICE_SECONDS * 1.01
            for ticket in running:
                assert ticket.must_pause() != ticket.may_run.is_set()
        return had


@pytest.fixture
def bench():
    return Bench()


def test_a_job_is_never_paused_while_there_are_cores_enough(bench):
    move, review = bench.add("move", "a") + bench.add("long", "a")
    assert bench.run(50) == {move: 50, review: 50}


def test_a_job_keeps_its_core_for_a_whole_slice(bench):
    first, _, third = bench.add("long", "abc")
    bench.now += SLICE_SECONDS / 2
    assert (first.must_pause(), third.must_pause()) == (False, True)


def test_thirty_moves_get_equal_shares(bench):
    moves = bench.add("move", range(30))
    assert bench.run(45) == dict.fromkeys(moves, 3)


def test_new_reviews_come_before_open_analysis_boards_without_starving_them(bench):
    boards = bench.add("long", "ab")
    for board in boards:
        board.note_result()
    bench.run(3)
    reviews = bench.add("long", range(30))
    had = bench.run(25)
    assert all(had[review] for review in reviews)
    assert 3 <= min(had[board] for board in boards) <= 6


def test_a_hint_starts_within_one_round_of_turns_however_much_else_waits(bench):
    for kind in ("move", "long", "background"):
        bench.add(kind, range(60))
    bench.run(7)
    (hint,) = bench.add("brief", "a")
    assert bench.run(5)[hint]


@pytest.mark.parametrize("kind", ["move", "brief", "background"])
@pytest.mark.parametrize("others", [1, 9])
def test_a_visitor_with_many_tabs_gets_one_share_and_each_tab_gets_some(bench, kind, others):
    tabs, singles = bench.add(kind, "a" * 20), bench.add(kind, range(others))
    bench.run(1)
    had = bench.run(200)
    assert sum(had[tab] for tab in tabs) == pytest.approx(min(had[single] for single in singles), abs=5)
    assert all(had[tab] for tab in tabs)


def test_a_job_that_ends_leaves_the_queue_and_hands_on_its_core(bench):
    first, second, third, fourth = bench.add("long", "abcd")
    for ticket in (third, first):
        bench.scheduler.remove(ticket)
        bench.tickets.remove(ticket)
    assert bench.run(2) == {second: 2, fourth: 2}


def test_a_waiting_move_wakes_at_its_deadline_and_a_review_gets_its_pause_back(bench):
    (running, _), (move,) = bench.add("long", "ab"), bench.add("move", "c")
    deadline = time.monotonic() + 0.01
    assert (move.pause(deadline), move.must_pause()) == (deadline, True)
    assert running.pause(0) > 0


def test_tables_shrink_as_jobs_arrive_and_their_sum_is_bounded(bench):
    granted = [bench.add("long", [visitor])[0].allowed_memory(1000) for visitor in range(200)]
    assert (granted[0], granted[-1]) == (MEMORY, LEAST_MEGABYTES)
    assert sum(size for size in granted if size > LEAST_MEGABYTES) <= (CORES + 1) * MEMORY
    for ticket in bench.tickets:
        bench.scheduler.remove(ticket)
    assert bench.add("move", "a")[0].allowed_memory(90) == 90
