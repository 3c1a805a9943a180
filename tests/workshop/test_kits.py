"""What a printed kit says about the design that it is for."""

import pytest

from nolipan.tusks import Board
from tests.web.workshop.test_library import upload
from tests.workshop.samples import POND, RIVER

SAYINGS = {
    "cuts": "No stack crosses a cut",
    "holes": "No stack jumps over a hole",
    "neutrals": "It stays neutral",
    "herds of 3": "A stack of 3 or more is a herd",
    "herds of 4": "A stack of 4 or more is a herd",
    "tallest": "The tallest stack wins",
}


def square(*rows):
    return 'name = "s"\ngrid = "square"\nscoring = "tallest-stack"\nstart = """\n{}\n"""\n'.format(
        "\n".join(rows)
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (POND, {"cuts", "holes", "neutrals", "herds of 3"}),
        (RIVER, {"herds of 4"}),
        (RIVER + 'cuts = ["a1-b1"]', {"cuts", "herds of 4"}),
        (square("Y B", "B . Y", "Y"), {"tallest"}),
        (square("Y B Y", "B", "Y", "B Y B"), {"holes", "tallest"}),
    ],
    ids=["pond", "plain", "cut", "an empty point is no hole", "a bay is one"],
)
def test_a_kit_has_the_rules_of_its_board_and_no_others(visit, text, said):
    ann = visit()
    kit = ann.http.get(f"/workshop/boards/{upload(ann, text)}/kit").text.partition("<main>")[2]
    assert {rule for rule, words in SAYINGS.items() if words in kit} == said
    assert "you must" in kit
    assert "it is a draw" in kit
    assert kit.count("l14 14") == kit.count("field-of-play") * len(Board.parse(text).cuts)
