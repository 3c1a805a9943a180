import json
import shlex
from importlib import resources

import pytest

from nolipan import cli
from nolipan.pharaoh import TileSet, tiles
from nolipan.tusks import Board, Record
from tests.support.cases import cases
from tests.support.terminal import nolipan
from tests.workshop.samples import POND, TENS


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """In this process, since starting one costs more than these commands do."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my pond.toml").write_text(POND, encoding="utf-8")
    (tmp_path / "tens.toml").write_text(TENS)

    def command(line, status=0):
        with pytest.raises(SystemExit) as ended:
            cli.main(shlex.split(line))
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return json.loads(printed.out) if "--json" in line else printed.out

    return command


def test_odds(run):
    assert (
        run("pharaoh odds --dice 8,10,12 --json")["rolls_that_make"]
        == cases("pharaoh-odds")["rolls_that_make"]
    )
    assert run("pharaoh odds --dice d6,d6 --operations + --json")["rolls_that_make"]["7"] == 6
    assert run("pharaoh odds --dice 20,20,20,20,20 --json", 2)["error"] == "dice-count"
    assert "20" in run("pharaoh odds --dice 6,21 --json", 2)["message"]


@pytest.mark.parametrize("name", list(tiles.BUILT_IN)[1:])
def test_a_ready_set_is_what_the_command_in_its_file_makes(run, tmp_path, name):
    line = (resources.files("nolipan.pharaoh") / "tilesets" / f"{name}.toml").read_text().splitlines()[1]
    made = run(f"{line.removeprefix('# nolipan')} --save made.toml --json")
    assert made["tiles"] == [vars(tile) for tile in TileSet.named(name).tiles]
    assert TileSet.parse((tmp_path / "made.toml").read_bytes()) == TileSet.named(name)
    assert run("pharaoh design --save made.toml --json", 2)["error"] == "file-exists"


def test_files_are_named_by_path(run, tmp_path):
    after = "작은-pond YY2./BNB/Y.B/BY b"
    assert run("tusks show 'my pond.toml' --json")["board"] == "작은 pond"
    assert "Cut lines: a1-a2, c1-d1" in run("tusks show 'my pond.toml'")
    assert run(f"tusks moves 'my pond.toml' {after} --json")["position"] == after
    assert run("tusks moves 'my pond.toml' YY2./BNB/Y.B/BY b --json")["position"] == after
    assert run("tusks assess 'my pond.toml' --games 3 --json")["value"] in (-1, 0, 1)
    assert run("pharaoh playtest tens.toml --games 3 --json")["games"] == 3
    assert run("tusks show gone.toml --json", 2)["error"] == "cannot-read"
    run("tusks show 'my pond.toml' --svg pond.svg")
    assert (tmp_path / "pond.svg").read_text() == run("tusks show 'my pond.toml' --svg").strip()


def test_both_games_are_played_in_the_terminal_with_a_file(run, tmp_path):
    nolipan("tusks", "play", "my pond.toml", "--colour", "both", "--save", "game.tusks", typed="a3-a2\n")
    assert Record.parse((tmp_path / "game.tusks").read_bytes()).start.board == Board.parse(POND)
    assert "[36]" in nolipan("pharaoh", "play", "--tiles", "tens.toml", typed="\nquit\n")
