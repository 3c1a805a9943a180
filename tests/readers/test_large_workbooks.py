"""Small workbooks that stand for a great deal. Each is read, or refused by a limit."""

import sys
import zipfile

import pytest

from nolipan.classroom.roster import read_roster
from tests.classroom.test_roster import CLASS, zipped
from tests.readers.files import PARTS, ROSTERS, SHEET, workbook
from tests.support.refusals import refused


def with_styles(count):
    styles = PARTS["xl/styles.xml"].replace("</cellXfs>", "<xf/>" * count + "</cellXfs>")
    assert len(styles) > count
    return workbook({"xl/styles.xml": styles})


def test_millions_of_empty_styles():
    assert read_roster(with_styles(1_900_000)) == CLASS
    with refused("workbook-too-large"):
        read_roster(with_styles(2_200_000))


@pytest.mark.parametrize(("column", "line"), [("XFD", 1048576), ("Z", 1000000), ("XFD", 900), ("ZZ", 9999)])
def test_one_far_away_cell_of_an_xlsx(column, line):
    row = f'<row r="{line}"><c r="{column}{line}" t="inlineStr"><is><t>x</t></is></c></row></sheetData>'
    assert read_roster(workbook({SHEET: PARTS[SHEET].replace("</sheetData>", row)})) == CLASS


def ods(added):
    with zipfile.ZipFile(ROSTERS / "open-document.ods") as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    return zipped(
        parts | {"content.xml": parts["content.xml"].replace("</table:table>", added + "</table:table>")}
    )


def ods_row(rows=1, columns=1, gap=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{gap}"/>'
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">'
        "<text:p>Tom</text:p></table:table-cell></table:table-row>"
    )


def test_one_far_away_cell_of_an_ods():
    assert read_roster(ods(ods_row(gap=16_000))) == CLASS


def test_repeated_rows_of_an_ods():
    with refused("workbook-too-large"):
        read_roster(ods(ods_row(1_000_000, 16_000)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the reader's memory")
def test_running_out_of_memory_ends_only_the_reader():
    with refused("workbook-too-large"):
        read_roster(ods(ods_row(999, 999) * 90))
