import pytest
from websockets.exceptions import InvalidStatus

from tests.support.server import Socket


def test_a_friend_joins_by_code_and_a_third_watches(visit):
    ann, bo, cy = visit(), visit(), visit()
    game = ann.open("/tusks/new", opponent="friend")
    yellow = ann.enter(game)
    assert bo.http.get("/join", params={"code": yellow.until()["code"].lower()}).headers["location"] == game
    bo.enter(game).do("sit", name="Bo")
    watcher = cy.enter(game)
    yellow.do("move", ply=0, move="d3-d4")
    assert watcher.until(lambda view: len(view["frames"]) == 2)["legalMoves"] == []
    assert watcher.ask("move", ply=1, move="c3-c2")["code"] == "not-seated"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 3000,
        b"\xff",
        " " * 5000,
        '{"id": "1", "type": "win"}',
        '{"id": "1", "type": "move", "ply": "0", "move": "d3-d4"}',
        '{"id": "1", "type": "move", "ply": 0, "move": "d3-d5"}',
        '{"id": "1", "type": "move", "ply": 0, "move": "\\ud800"}',
        '{"id": "1", "type": "move", "ply": 7, "move": "d3-d4"}',
        '{"id": {}, "type": "resign", "seat": 0}',
    ],
    ids=lambda text: ascii(text[:70]),
)
def test_a_bad_message_is_refused_in_korean_and_changes_nothing(visit, text):
    ann = visit(language="ko")
    socket = ann.enter(ann.open("/tusks/new", opponent="screen"))
    socket.raw.send(text)
    answer = socket.answer()
    assert answer["type"] == "refused"
    assert any("가" <= char <= "힣" for char in answer["message"])
    socket.do("move", ply=0, move="d3-d4")


def test_a_socket_to_no_game_or_from_another_site(visit):
    ann = visit()
    assert ann.enter("/play/nothing").receive()["code"] == "no-such-room"
    with pytest.raises(InvalidStatus):
        Socket(ann, ann.open("/tusks/new"), origin="http://elsewhere.test")


def test_a_killed_server_keeps_the_seat_and_counts_a_resent_action_once(visit, own_server):
    ann = visit(own_server)
    game = ann.open("/tusks/new", opponent="screen")
    socket = ann.enter(game)
    socket.do("move", ply=0, move="d3-d4")
    socket.do("move", ply=1, move="c3-c2")
    socket.do("undo", ply=2, id="again")
    socket.do("move", ply=1, move="c3-c4")
    own_server.kill()
    own_server.start()
    socket = ann.enter(game)
    socket.do("undo", ply=2, id="again")
    view = ann.enter(game).until()
    assert [frame["move"] for frame in view["frames"]] == [None, "d3-d4", "c3-c4"]
    assert view["legalMoves"]


def test_of_two_takers_at_once_one_gets_the_tile(visit):
    ann, bo = visit(), visit()
    game = ann.open("/pharaoh/new", seat="person")
    sockets = [ann.enter(game), bo.enter(game)]
    sockets[1].do("sit")
    sockets[0].do("roll", round=0)
    for seat, socket in enumerate(sockets):
        socket.send("take", round=1, seat=seat, slot=0)
    assert sorted(socket.answer().get("code", "") for socket in sockets) == ["", "tile-taken"]
