"""Opening records and reviews, below the browser."""

import json
import re

import pytest

from nolipan.tusks import Position
from tests.web.learn.test_analysis import game_between

START = "calf B./.Y./Y2.B2Y/B../.B y"


def test_a_record_against_the_computer_has_it_in_the_rematch(visit):
    visitor = visit()
    game = visitor.open("/tusks/open", text='[Yellow "Sky"] [Blue "Nolipan 3"] [Resigned "yellow"] d3-d4')
    assert '[Blue "Nolipan 3"]' in visitor.http.get(f"{game}/record").text
    socket = visitor.enter(game)
    socket.send("rematch")
    rematch = socket.until(lambda view: view["rematch"])["rematch"]
    view = visitor.enter(f"/play/{rematch}").until(lambda view: len(view["frames"]) == 2)
    assert [(seat["level"], seat["mine"]) for seat in view["seats"]] == [("Zebra", False), (None, True)]


def test_a_record_of_two_computers_seats_the_visitor_twice(visit):
    visitor = visit()
    game = visitor.open("/tusks/open", text='[Yellow "Nolipan 1"] [Blue "Nolipan 3"] d3-d4')
    assert [seat["mine"] for seat in visitor.enter(game).until()["seats"]] == [True, True]


def test_a_record_does_not_lend_the_computer_to_someone_in_a_live_game(visit):
    host = visit()
    game_between(host, visit())
    shuffled = f'[Start "{Position.start(seed=1)}"] [Resigned "blue"]'
    statuses = [
        host.http.post("/tusks/open", data={"text": f'[Blue "Nolipan 8"] {rest}'}).status_code
        for rest in ("d3-d4", shuffled, '[Resigned "blue"] d3-d4')
    ]
    assert statuses == [403, 403, 303]


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (
            {"player": "blue", "ending": "out-of-time", "winner": "yellow"},
            "Yellow wins! You ran out of time.",
        ),
        ({"player": "blue", "ending": "resigned", "winner": "blue", "level": 2}, "You win! Yellow resigned."),
        ({"player": "yellow", "ending": "counted"}, "You win! Counted as it stood. More herds: 1 to 0."),
        ({"ending": "resigned"}, "Yellow wins! Blue resigned."),
        ({"level": 2}, None),
    ],
)
def test_a_review_words_the_ending_for_its_reader(visit, link, said):
    page = visit().http.get("/tusks/review", params={"position": START, "moves": "c1-c3", **link}).text
    ending = json.loads(re.search(r'id="task">(.*?)</script>', page)[1])["ending"]
    assert (ending and f"{ending['headline']} {ending['why']}") == said
