"""Each reason that a review gives, on a position where it is the true one."""

import pytest

from nolipan.tusks import Move, Position
from nolipan.tusks.engine.findings import Assessment, ReviewedMove
from nolipan.tusks.explaining import why

QUIET = "calf YB/BYB/YY2B2./.BY/YB y", "b2-b1 e2-e1 a1-a2 d2-d3 b1-b3", "c1-b1 e2-d3 a1-a2 b3-b2 e1-d2"


def reason(position, played, better, at_best=-1):
    punishment, line = (tuple(map(Move.parse, text.split())) for text in (played, better))
    assessments = Assessment(punishment[0], 0, -1, at_best), Assessment(line[0], 1, 1, 1)
    return str(why(ReviewedMove(Position.parse(position), *assessments, line, punishment)))


@pytest.mark.parametrize(
    ("position", "played", "better", "expected"),
    [
        (
            "calf .Y2/.B2./B3..Y2/YY2./YB y",
            "d1-c1 e2-e1 c4-a2 e1-c1",
            "c4-e2 b2-d1 e1-d1",
            "Play may go on e2-e1 c4-a2 e1-c1, and Blue has a stack that counts on c1.",
        ),
        (
            "calf ../.B3B5/Y2.../.../YY3 y",
            "e1-e2",
            "c1-e1 e1-b3",
            "Play could have gone c1-e1 e1-b3, giving Yellow a stack that counts on b3.",
        ),
        (
            "great-herd Y.../N5..BB3/.Y3N5.../...../...N3Y6./...../B2Y6.. b",
            "b4-b5 e4-b5 a1-b1",
            "e4-b5 a1-b1 b4-b5",
            "Yellow can now put a neutral on the stack on b5 with e4-b5.",
        ),
        (
            "great-herd YB../...../..B4.../..N../....../...../.... y",
            "a1-a2",
            "d3-c3",
            "d3-c3 would have put a neutral on the stack on c3.",
        ),
    ],
)
def test_a_reason_names_what_happens_in_the_lines(position, played, better, expected):
    assert reason(position, played, better) == expected


@pytest.mark.parametrize(("at_best", "claim"), [(-1, "now wins"), (0, "at least a draw"), (1, "expects")])
def test_a_quiet_reply_is_named_with_no_more_than_was_proved(at_best, claim):
    said = reason(*QUIET, at_best)
    assert claim in said
    assert "e2-e1" in said


def test_a_threat_that_the_better_move_allows_too_is_not_the_reason():
    position = "calf YB3/.../..../BY4B/.Y y"
    assert reason(position, "e2-d3 d1-d2", "a1-a2") == "a1-a2 would have built a stack that counts, on a2."
