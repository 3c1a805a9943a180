"""Small input that would take minutes to read. Each is stopped by a count, not by a clock."""

import unicodedata

import pytest

from nolipan.classroom.roster import read_roster
from nolipan.files import textfile
from nolipan.learning.profiles import read_profile
from nolipan.runtime.codes import read_code
from nolipan.runtime.names import checked_name
from nolipan.tusks import Board, Move, Position, Record
from nolipan.tusks.board_file import board_from_data, board_to_data
from tests.readers.files import BOOK, PARTS, SHEET, profile, workbook
from tests.readers.inputs import answer_of
from tests.support.refusals import refused
from tests.workshop.samples import POND

DRAFT = board_to_data(Board.parse(POND))
READERS = {
    "name": checked_name,
    "code": read_code,
    "move": Move.parse,
    "position": Position.parse,
    "record": Record.parse,
    "class list": read_roster,
    "board's name": lambda text: board_from_data(DRAFT | {"name": text}),
    "board's start": lambda text: board_from_data(DRAFT | {"start": text}),
}
SPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


@pytest.mark.parametrize("reader", READERS)
# Plain accents, accents that something unseen keeps apart, and letters that become accents.
@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0301\u200b\u0316", "\u0f73\uff9e"], ids=ascii)
def test_no_reader_sorts_an_endless_pile_of_accents(monkeypatch, reader, marks):
    normalize, lengths = unicodedata.normalize, []

    def watched(form, text):
        if "\u200b" not in text:  # where it is still there, there is no pile
            lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)
    answer_of(READERS[reader], "a" + marks * 500)
    assert max(lengths) < 100


def test_real_accents_are_kept():
    name = "Nguyễn Thị Phượng " * 5
    assert textfile.decode(unicodedata.normalize("NFD", name)) == name


@pytest.mark.parametrize("line", ["a" + ".a" * 300 + " = 1", "[a" + ".a" * 300 + "]"], ids=["key", "heading"])
def test_a_key_of_hundreds_of_parts(line):
    with refused("too-large"):
        Board.parse(POND + line)
    assert Board.parse(f"{POND}# {line}") == Board.parse(POND)


def test_one_text_in_many_cells():
    row = "<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    changes = {
        "[Content_Types].xml": PARTS["[Content_Types].xml"].replace("</Types>", listed),
        "xl/sharedStrings.xml": f"<sst {SPACE}><si><t>{'a' * 100_000}</t></si></sst>",
        SHEET: f"<worksheet {SPACE}><sheetData>{row}</sheetData></worksheet>",
    }
    with refused("workbook-too-large"):
        read_roster(workbook(changes))


def test_one_part_as_many_sheets():
    sheets = "".join(f'<sheet name="s{number}" sheetId="{number}" r:id="rId1"/>' for number in range(2, 40))
    padded = {SHEET: PARTS[SHEET].replace("<sheetData>", " " * 100_000 + "<sheetData>")}
    assert read_roster(workbook(padded)) == read_roster(workbook({}))
    with refused("damaged-workbook"):
        read_roster(workbook(padded | {BOOK: PARTS[BOOK].replace("</sheets>", f"{sheets}</sheets>")}))


def test_an_xml_entity():
    declared = PARTS[SHEET].replace("<worksheet", '<!DOCTYPE worksheet [<!ENTITY a "a">]><worksheet')
    with refused("damaged-workbook"):
        read_roster(workbook({SHEET: declared}))


def test_a_profile_is_given_up_at_its_first_damaged_note():
    with refused("bad-profile") as raised:
        read_profile(profile([None] * 1000))
    assert raised.value.__cause__.error_count() == 1
