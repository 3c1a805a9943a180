import socket
from contextlib import closing

from nolipan import tusks
from tests.support.server import eventually

SOCKETS = 'nolipan_sockets{kind="game"}'
MORE_THAN_THE_BUFFERS = 300_000


def never_reading(server, game):
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    link.connect(("127.0.0.1", server.port))
    link.sendall(
        f"GET {game}/socket HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
    )
    return closing(link)


def test_a_watcher_that_stops_reading_is_dropped_while_the_game_goes_on(own_server, visit):
    ann = visit(own_server)
    game = ann.open("/tusks/new", opponent="screen", board="great-herd")
    player, position = ann.enter(game), tusks.Position.start("great-herd")
    for ply in range(20):
        player.do("move", ply=ply, move=str(move := position.legal_moves()[0]))
        position = position.play(move)

    def move_and_undo():
        player.do("move", ply=20, move=str(position.legal_moves()[0]))
        player.until(lambda view: len(view["frames"]) == 22)
        player.do("undo", ply=21)
        player.until(lambda view: len(view["frames"]) == 21)

    with never_reading(own_server, game):
        eventually(lambda: own_server.metric(SOCKETS) == 2)
        player.heard.clear()
        while sum(map(len, player.heard)) < MORE_THAN_THE_BUFFERS:
            move_and_undo()
        eventually(lambda: own_server.metric(SOCKETS) == 1)
        move_and_undo()
