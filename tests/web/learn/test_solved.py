"""The page of the solved boards shows just what the shipped proofs hold."""

import html
import re

import pytest

from nolipan.tusks import Position
from nolipan.tusks.known import known, proof_file, proved_boards


@pytest.mark.parametrize("board", proved_boards(), ids=lambda board: board.name)
def test_each_proof_has_main_lines_and_can_be_downloaded(visit, board):
    http = visit().http
    page = html.unescape(http.get("/tusks/solved", params={"board": board.name}).text)
    lines = re.findall(r'data-line="([^"]+)"', page)
    assert len(set(lines)) == 3
    for line in lines:
        position = Position.start(board)
        for move in line.split():
            assert known(position).proven
            position = position.play(move)
    assert "A shuffled start is another game, which these proofs do not cover." in page
    assert "our reconstructions" in page
    assert http.get("/tusks/solved/proof", params={"board": board.name}).content == proof_file(board)


def test_every_defence_is_answered_and_a_line_that_leaves_the_proof_is_led_back(visit):
    http, start = visit().http, Position.start("calf")
    first = known(start).move

    def follow(*moves):
        line = http.get(
            "/tusks/solved/line", params={"board": "calf", "moves": " ".join(map(str, moves))}
        ).json()
        return [frame["move"] for frame in line["frames"][1:]], line["defences"]

    main, offered = follow()
    assert sorted(offered[1]) == sorted(map(str, start.play(first).legal_moves()))
    for defence in offered[1]:
        answer = known(start.play(first).play(defence)).move
        assert follow(first, defence)[0][:3] == [str(first), defence, str(answer)]
    assert follow(next(move for move in start.legal_moves() if move != first))[0] == main


@pytest.mark.parametrize("path", ["", "/line", "/proof"])
def test_a_board_without_a_proof_is_refused_in_words(visit, path):
    answer = visit().http.get(f"/tusks/solved{path}?board=great-herd")
    assert answer.is_client_error
    assert "no proof for the board great-herd" in answer.text
