"""Opening records and reviews, below the browser."""

import json
import re

import pytest

from nolipan.tusks import Position, Record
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


SAVED = '[Yellow "Sky"] [Blue "Sea"] [TimeControl "300"] [YellowClock "212"] [BlueClock "65"] d3-d4 c3-c2'


def test_a_saved_game_goes_on_with_a_friend_who_sees_its_clocks(visit):
    host, friend = visit(), visit()
    game = host.open("/tusks/open", text=SAVED, friend="yellow")
    page = friend.http.get(game).text
    assert "A saved game goes on at move 3." in page
    assert "Yellow has 3:32 left, and Blue 1:05." in page
    socket = friend.enter(game)
    socket.do("sit")
    view = socket.until(lambda view: view["legalMoves"])
    assert [(seat["name"], seat["mine"]) for seat in view["seats"]] == [("Sky", True), ("Sea", False)]
    saved, again = Record.parse(SAVED), Record.parse(host.http.get(f"{game}/record").content)
    assert (again, again.tags) == (saved, saved.tags)
    assert host.http.get("/tusks/analysis").status_code == 403


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ('[timecontrol "90"] d3-d4', [90, 90]),
        ('[TimeControl "300+2"] d3-d4', []),
        ('[TimeControl "0"] d3-d4', []),
        ('[TimeControl "90"] [Blue "Nolipan 1"]', []),
    ],
)
def test_a_record_has_clocks_only_between_people_and_for_plain_seconds(visit, text, left):
    visitor = visit()
    clocks = visitor.enter(visitor.open("/tusks/open", text=text)).until()["clocks"]
    assert [clock["left"] for clock in clocks.values()] == left


def test_an_unreadable_clock_is_named_and_the_text_is_kept(visit):
    answer = visit().http.post("/tusks/open", data={"text": SAVED.replace("65", "1:05")})
    assert answer.status_code == 400
    assert "The BlueClock tag is the seconds left" in answer.text
    assert "d3-d4 c3-c2" in answer.text.partition("Sea")[2]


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
