"""Which games earn a mark on the savanna trail, and whose it is."""

import asyncio
import random
import re
import secrets
from contextlib import closing
from dataclasses import replace

import pytest

from nolipan.games.events import Opened
from nolipan.games.opening import GAMES
from nolipan.games.room import first_events
from nolipan.games.seats import Seat
from nolipan.games.tusks.room import move_events, setup_for
from nolipan.learning.expedition.progress import Progress
from nolipan.learning.trail.stops import IDEAS
from nolipan.runtime.log import Change
from nolipan.store.database import open_database
from nolipan.store.log import SqlLog
from nolipan.store.transactions import Transactions
from nolipan.tusks import Position, Record
from nolipan.tusks.record import computer_name
from tests.web.site.test_own_games import profiles, shown_profile, visitor_id


def won_game(start, winner):
    """The moves of a random game from `start` that `winner` wins."""
    source = random.Random(0)
    while True:
        position, moves = start, []
        while position.turn:
            moves.append(source.choice(position.legal_moves()))
            position = position.play(moves[-1])
        if position.outcome().winner == winner:
            return moves


def stored(visitor, level, colour, *, start=None, winner=None, profile=None, at=1.7e9):
    """The change that stores a finished game. Without a profile, it is as an old release wrote it."""
    start = start or Position.start("calf")
    seats = [Seat(visitor=visitor_id(visitor)), Seat(level=level)][:: 1 if colour == "yellow" else -1]
    first = first_events(Opened(replace(setup_for(start), profile=profile), tuple(seats), "host", "seed"))
    room_id = secrets.token_hex(10)
    entries = list(GAMES.initial_change(room_id, first, at).entries)
    if profile is None:
        del entries[0].data["setup"]["profile"]
    room = GAMES.rebuild(room_id, entries)
    for move in won_game(start, winner or colour):
        entries += GAMES.advance(room, move_events(room.position, move), room.updated + 1)
    return Change(room.listing(), entries)


def store(server, *changes):
    with closing(Transactions(open_database(server.data))) as transactions:
        asyncio.run(SqlLog(transactions).commit(changes))


def marks(visitor):
    stops = re.findall(r'id="animal-(\d)">(.*?)</li>', visitor.http.get("/tusks/trail").text, re.DOTALL)
    assert len(stops) == 8
    return {
        (int(level), colour) for level, html in stops for colour in re.findall(r"Beaten with (\w+)", html)
    }


def test_old_wins_go_to_the_first_profile_and_travel_with_it(server, visit):
    tablet, other = visit(), visit()
    for name in "Mina", "Tom":
        tablet.open("/profiles", name=name)
    mina, tom = profiles(tablet)
    losses = [stored(tablet, 7, "yellow", winner="blue", at=1.71e9 + 100 * n) for n in range(51)]
    store(
        server,
        stored(tablet, 8, "blue"),
        stored(tablet, 2, "yellow", profile=tom),
        stored(tablet, 5, "yellow", start=Position.start("calf").play("a1-a2")),
        stored(tablet, 6, "yellow", profile="deleted"),
        *losses,
    )
    exported = tablet.http.get(f"/profiles/{mina}/export").content
    assert marks(tablet) == {(2, "yellow")}
    other.http.post("/profiles/import", files={"file": exported})
    assert marks(other) == {(8, "blue")}

    later = stored(tablet, 3, "blue", profile=mina, at=1.72e9)
    store(server, later)
    tablet.open(f"/profiles/{mina}/choose")
    assert "2/16" in tablet.http.get("/").text
    tablet.open(f"/play/{later.listing.id}/remove")
    assert marks(tablet) == {(8, "blue"), (3, "blue")}


def test_a_record_that_is_opened_earns_no_mark(visit):
    child, start = visit(), Position.start("calf")
    record = Record(start, tuple(won_game(start, "yellow")), "Mina", computer_name(8))
    view = child.enter(child.open("/tusks/open", text=str(record))).until()
    assert (view["level"], view["ending"]["winner"], view["mark"]) == (8, "yellow", None)
    assert marks(child) == set()


def test_a_game_and_its_rematch_belong_to_the_profile_that_began_each(visit):
    tablet = visit()
    tablet.open("/profiles", name="Mina")
    minas = tablet.open("/tusks/new", level="3", name="Mina")
    assert f'primary" href="{minas}"' in tablet.http.get("/").text
    tablet.open("/profiles", name="Tom")
    assert f'primary" href="{minas}"' not in tablet.http.get("/").text
    socket = tablet.enter(minas)
    socket.do("resign", seat=0)
    socket.do("rematch")
    toms = "/play/" + socket.until(lambda view: view["rematch"])["rematch"]
    assert [shown_profile(tablet, path) for path in (minas, toms)] == [["Mina"], ["Tom"]]
    assert [seat["name"] for seat in tablet.enter(toms).until()["seats"]] == ["Zebra", "You"]


def test_a_puzzle_is_ticked_only_once_it_is_played_out(visit):
    child, idea = visit(), IDEAS[0]

    def answer(*moves):
        return child.http.post("/tusks/trail/1/move", json={"moves": moves}).json()

    wrong = next(move for move in idea.position.legal_moves() if move != idea.move)
    assert not answer(str(wrong))["kept"]
    assert "puzzle-stop solved" not in child.http.get("/tusks/trail").text
    line = answer(idea.answer)["line"]
    while not line["ending"]:
        moves = [frame["move"] for frame in line["frames"][1:]]
        line = answer(*moves, child.http.post("/tusks/trail/1/hint", json={"moves": moves}).json()["move"])[
            "line"
        ]
    assert re.findall(r'solved" id="(.*?)"', child.http.get("/tusks/trail").text) == ["puzzle-1"]
    assert "0 of 760 solved" in child.http.get("/learn").text


@pytest.mark.parametrize("number", [0, 8])
def test_a_puzzle_that_is_not_on_the_trail_is_named_as_missing(visit, number):
    response = visit().http.get(f"/tusks/trail/{number}")
    assert (response.status_code, "from 1 to 7" in response.text) == (404, True)


def test_the_home_page_starts_the_expedition_and_then_continues_whatever_was_played_last(visit):
    child = visit()

    def way_on():
        return re.search(r'class="resume button primary" href="(.*?)"', child.http.get("/").text)[1]

    assert way_on() == "/pharaoh/expedition"
    game, chamber = child.open("/tusks/new", level="1"), Progress().view()["next"]["address"]
    assert way_on() == game
    child.http.post(f"{chamber}/begin", json={"visit": 1}).raise_for_status()
    assert way_on() == chamber
