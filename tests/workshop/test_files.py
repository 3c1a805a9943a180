import subprocess
import sys
from dataclasses import replace
from importlib import resources
from xml.etree import ElementTree

import pytest

from nolipan import pharaoh
from nolipan.pharaoh import TileSet, tiles
from nolipan.tusks import Board, Position, Record
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.board_file import board_code, board_from_code
from tests.support.refusals import refused
from tests.workshop.samples import POND, TENS

SAVED_OTHERWISE = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "fenced": lambda text: f"```toml\n{text}```\n",
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp949"),
    "old-mac": lambda text: text.replace("\n", "\r").encode("utf-16"),
    "capitals": lambda text: text.upper().replace("POND", "pond").replace("TENS", "tens"),
    "small": str.lower,
    "indented": lambda text: "".join(f"\t  {line} \t\n" for line in text.splitlines()),
    "spaces-in-values": lambda text: text.replace('= "t', '=   " t').replace("most-herds", "Most Herds "),
    "hard-spaces": lambda text: text.replace(" ", "\xa0"),
    "word-processor": lambda text: text.replace('"tens"', "“tens”").replace('"triangular"', "“triangular”"),
    "full-width": lambda text: text.replace("triangular", "ｔｒｉａｎｇｕｌａｒ").replace("red", "ｒｅｄ"),
    "double-spaced": lambda text: text.replace("\n", "\n\n"),
    "no-format": lambda text: text.replace("format = 1\n", "").replace("colour", "color"),
}


@pytest.mark.parametrize("save", SAVED_OTHERWISE.values(), ids=SAVED_OTHERWISE)
@pytest.mark.parametrize(("kind", "text"), [(Board, POND), (TileSet, TENS)], ids=["board", "tiles"])
def test_a_file_reads_the_same_however_it_was_saved(kind, text, save):
    assert str(kind.parse(save(text))) == text


@pytest.mark.parametrize(
    ("kind", "old", "new", "code", "words"),
    [
        (Board, "herd =", "heard =", "unknown-key", "Line 5: There is no key “heard”"),
        (Board, " Y . B", " Y  . B", "ragged-diagram", "Line 9: The diagram is ragged: c2"),
        (Board, "  B Y\n", " B Y\n", "ragged-diagram", "Line 10: The diagram is ragged: d1"),
        (Board, "triangular", "square", "ragged-diagram", "Line 8"),
        (Board, "B N", "B Q", "bad-board", "Line 8: b2 is “Q”"),
        (Board, "c1-d1", "a1-a3", "bad-board", "Line 12: The cut “a1-a3”"),
        (Board, "triangular", "hex", "bad-board", "Line 3: “grid” is one of triangular, square, not “hex”"),
        (Board, '"triangular"', "triangular", "bad-board", "Line 3: Text goes in quotation marks"),
        (Board, "herd = 3", "herd = 3\nHerd = 4", "bad-board", "Line 6: This key is given twice"),
        (Board, "herd = 3", "herd = true", "bad-board", "Line 5: “herd” takes whole numbers from 2"),
        (Board, "  B Y\n", "  B Y\n" + " Y B Y B\nY B Y B\n" * 7, "bad-board", "2 to 64 points, not 67"),
        (Board, "format = 1", "format = 2\nwings = 2", "newer-format", "newer version"),
        (TileSet, "scarabs = 2", "scarab = 2", "unknown-key", "Line 13: There is no key “scarab”"),
        (TileSet, "15, 20]", "15,\n13]", "unmakeable-tile", "Line 20: The tile 13 can never be made"),
        (TileSet, "9, 10, 12", "9, 10", "colour-too-small", "Line 14: Blue has too few tiles"),
        (
            TileSet,
            '"black"',
            '"red"',
            "colour-too-small",
            "Black has too few tiles to fill its row: it needs 1",
        ),
        (TileSet, "[6, 6]", "[6, 6, 6, 6, 6]", "dice-count", "Line 3: Give 2 to 4 dice"),
        (TileSet, "[6, 6]", "[6, 21]", "bad-tile-set", "Line 3: “dice” takes whole numbers from 2 to 20"),
        (TileSet, "+*", "^", "bad-operations", "Line 4"),
        (TileSet, "[36]", "[36", "bad-tile-set", "Line 24: A list lacks"),
    ],
)
def test_a_wrong_file_is_refused_with_the_place_and_the_cause(kind, old, new, code, words):
    with refused(code) as raised:
        kind.parse((POND if kind is Board else TENS).replace(old, new))
    assert words in str(raised.value)


def test_a_set_whose_pyramid_could_wait_for_ever_is_refused():
    rare = [pharaoh.Tile(1728, colour, 1) for colour in tiles.SLOTS]
    with refused("too-rare"):
        TileSet.parse(str(TileSet("rare", (12, 12, 12), tuple(rare))))


def test_no_stack_crosses_a_cut_or_a_missing_point():
    board = Board.parse(POND)
    start = Position.start(board)
    with refused("not-in-line"):
        start.play("a1-a2")
    for rows, legal in [("Y2.B/.../.../..", []), (".../.Y2B/.../..", []), ("Y3../.../.../.B", ["a1-d2"])]:
        position = Position.parse(f"작은-pond {rows} y", board=board)
        assert list(map(str, position.legal_moves())) == legal


@pytest.mark.parametrize("name", ["작은 pond", "savanna", 'a|b "c" \\'])
def test_a_record_and_a_link_carry_their_board(name):
    board = replace(Board.parse(POND), name=name)
    for start in Position.start(board), Position.start(board, seed=3):
        record = Record(start, (start.legal_moves()[0],))
        assert Record.parse(str(record).encode()) == record
    assert board_from_code(board_code(board)) == Board.parse(str(board)) == board


def test_the_built_in_ones_pass_the_checks_of_a_users_file():
    for made in [*map(Board.named, BUILT_IN), *map(TileSet.named, tiles.BUILT_IN)]:
        assert type(made).parse(str(made)) == made


def test_positions_and_pyramids_draw_themselves():
    def texts(drawn):
        return [node.text for node in ElementTree.fromstring(drawn._repr_svg_()).findall(".//{*}text")]

    board = replace(Board.parse(POND), name="<b>&")
    assert texts(Position.start(board).play("a3-a2").play("b1-a1"))[-2:] == ["2", "2"]
    # An empty point shows nothing of the elephant that started there.
    assert "#ffcf3d" not in Position.parse("calf B2./.../..../.../.. -")._repr_svg_()
    deal = pharaoh.deal_pyramid("four-dice", seed=1)
    assert texts(deal) == [*(str(tile.number) for tile in deal.tiles), *map(str, deal.dice)]


def test_built_in_designs_load_without_pydantic():
    code = (
        "import sys; from nolipan import pharaoh, tusks; tusks.Position.start(); pharaoh.deal_pyramid();"
        " sys.exit('pydantic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_built_in_designs_equal_their_files_once_validated():
    for design, folder in (Board, "tusks/boards"), (TileSet, "pharaoh/tilesets"):
        files = list((resources.files("nolipan") / folder).iterdir())
        assert files
        for file in files:
            assert design.parse(file.read_text("utf-8")) == design.named(file.name.removesuffix(".toml"))
