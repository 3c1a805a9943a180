"""The commands that read a record know who played and how the game ended."""

import json

import pytest

from nolipan.tusks import Board, Record
from tests.support.terminal import nolipan

ON_TIME = '[Start "calf B./.Y./Y2.B2Y/B../.B y"] [Yellow "Sky"] [Blue "Nolipan 2"] [OutOfTime "yellow"] c1-c3'


def test_a_game_lost_on_time_is_over_for_every_command(tmp_path):
    (path := tmp_path / "game.tusks").write_text(ON_TIME)
    for command in "show", "play", "review":
        said = nolipan("tusks", command, path)
        assert "Yellow ran out of time. Blue wins!" in said
        assert "to move" not in said
    assert "Yellow: Sky · Blue: Computer, level 2" in said
    review = json.loads(nolipan("tusks", "review", path, "--json"))
    assert review["ending"] == {"cause": "out-of-time", "winner": "blue"}
    assert review["players"]["blue"] == {"name": "Nolipan 2", "level": 2}


def test_a_review_tells_the_engines_line_from_the_moves_that_were_played(tmp_path):
    path = tmp_path / "game.tusks"
    path.write_text('[Start "calf YB/BYB/YB2.Y2/Y.Y/YB y"] [Blue "Nolipan 1"] b2-a1 a2-a1')
    said = nolipan("tusks", "review", path)
    assert "What it allows: b2-a1 e2-d3" in said
    assert "Blue: Computer, level 1" in said.splitlines()


def test_a_saved_game_goes_on_with_its_colours_and_level(tmp_path):
    path = tmp_path / "game.tusks"
    nolipan("tusks", "play", "--colour=blue", "--level=3", "--save", path)
    nolipan("tusks", "play", path, "--save", path, typed="resign\n")
    record = Record.parse(path.read_bytes())
    assert (record.yellow, record.blue, record.resigned, len(record.moves)) == ("Nolipan 3", "", "blue", 1)


def test_a_game_that_is_quit_can_be_saved_and_two_people_go_on_with_it(tmp_path):
    other, path = tmp_path / "other.tusks", tmp_path / "우리 판.tusks"
    other.write_text("a1-a2")
    names = f"{other}\n{tmp_path / 'no' / 'folder'}\n{path.with_suffix('')}\n"
    said = nolipan("tusks", "play", "--colour=both", typed=f"d3-d4\nquit\n{names}")
    assert "already exists" in said
    assert "folder.tusks: There is no such folder." in said
    assert f'nolipan tusks play "{path}" --save "{path}" --colour both' in said
    nolipan("tusks", "play", path, "--colour=both", typed=f"c3-c2\nquit\n{path}\n")
    assert (Record.parse(path.read_bytes()), other.read_text()) == (Record.parse("d3-d4 c3-c2"), "a1-a2")
    assert "The computer plays" in nolipan("tusks", "play", other, typed="quit\n")


@pytest.mark.parametrize("name", ["game", "game.tusks.txt"])
def test_a_game_saved_under_any_name_goes_on_by_the_command_that_was_printed(tmp_path, name):
    path = tmp_path / name
    said = nolipan("tusks", "play", "--colour=both", "--save", path, typed="d3-d4\nquit\n")
    assert f'nolipan tusks play "{path}" --save "{path}" --colour both' in said
    nolipan("tusks", "play", path, "--save", path, "--colour", "both", typed="c3-c2\nquit\n")
    assert Record.parse(path.read_bytes()) == Record.parse("d3-d4 c3-c2")


def test_a_board_and_a_record_from_notepad_are_told_apart(tmp_path):
    path = tmp_path / "notes.txt"
    for text, turn in (str(Board.named("calf")), "yellow"), ('[Board "calf"] c3-c2 {1 + 1 = 2}', "blue"):
        path.write_text(text, encoding="utf-16")
        shown = json.loads(nolipan("tusks", "show", path, "--json"))
        assert (shown["position"].split()[0], shown["turn"]) == ("calf", turn)
