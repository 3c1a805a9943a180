import io
import json
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nolipan.classroom.roster import MAX_BYTES, MAX_PUPILS, Entry, RosterError, read_roster, write_roster
from nolipan.runtime.names import checked_name
from tests.support.cases import TESTS
from tests.support.terminal import nolipan

SAMPLES = TESTS / "rosters"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
CLASS = [Entry(**pupil) for pupil in EXPECTED]
ROWS = [("번호", "이름"), *((entry.number, entry.name) for entry in CLASS)]
SHEET = "xl/worksheets/sheet1.xml"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"


def lines(pattern):
    return "".join(pattern.format(e.number, e.name, place) + "\n" for place, e in enumerate(CLASS, 1))


def workbook(*sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for place, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"{place}반")
        sheet.sheet_state = "hidden" if place in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def edited(content, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = parts[SHEET].decode().replace(" />", "/>").replace("<v></v>", "<v/>")
    assert old in sheet
    return zipped({**parts, SHEET: sheet.replace(old, new)})


def short(value):
    return "file" if isinstance(value, bytes) else str(value)[:24]


@pytest.mark.parametrize(
    "path", sorted(set(SAMPLES.glob("*.*")) - {SAMPLES / "expected.json"}), ids=lambda p: p.name
)
def test_the_samples(path):
    assert read_roster(path.read_bytes()) == CLASS


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp949"]
)
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, ending):
    assert read_roster(lines("{},{}").replace("\n", ending).encode(encoding)) == CLASS


@pytest.mark.parametrize("name", ["José", "Åsa", "Conceição", "Zoë O’Brien", "Müller"])
@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman"])
def test_western_encodings(name, encoding):
    assert read_roster(f"1,{name}\n2,Renée".encode(encoding)) == [Entry(1, name), Entry(2, "Renée")]


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", "|", " | ", "，", " ", "    ", " / ", ":"])
@pytest.mark.parametrize("title", ["", "2026학년도 5학년 2반 명렬표\n\n", "Sunflowers\nClass list, March\n"])
@pytest.mark.parametrize("header", ["", "번호\t성 명\n", "No.\tStudent name\n"])
def test_separators_titles_and_headers(separator, title, header):
    assert read_roster(title + (header + lines("{}\t{}")).replace("\t", separator)) == CLASS


@pytest.mark.parametrize(
    "pattern",
    [
        *("{}. {}", "{}.{}", "{}) {}", "({}) {}", "[{}] {}", "{}번 {}", "{} 번 {}", "{}번: {}", "{} - {}"),
        *(
            "{:02} {}",
            "#{} {}",
            "No. {} {}",
            "- {}. {}",
            "{}.\t{}",
            "{}.0,{}",
            "{:.2E},{}",
            "{}\n{}",
            '="{:02}",{}',
            '"{}","{}"',
        ),
        *("{1} {0}", "{1},{0}", "{1} ({0})", "{} {} 여", "{}. {}, 여", "5 2 {} {}", "5학년 2반 {}번 {}"),
        *("5,2,{},{},여,2015-03-02,", ",,{},{},,", "{0},{1},9{2}", "{},{},재학", "{},{}\n,\n", "{}. {},"),
    ],
)
def test_lines_without_a_header(pattern):
    assert read_roster(lines(pattern)) == CLASS


@pytest.mark.parametrize(
    "content",
    [
        unicodedata.normalize("NFD", "번호,이름\n" + lines("{},{}")),
        "연번,학년,반,번호,학번,성명,성별,보호자 성명\n" + lines("{2},5,2,{0},502{0:02},{1},여,김철수"),
        "No,번호,성명(한자),성명(한글)\n" + lines("{2},{0},金,{1}"),
        "번호/No.,이름/Name\n" + lines("{},{}"),
        "번호,이름,1,2,3\n" + lines("{},{},O,O,X"),
        "번호,인적 사항,\n,성명,성별\n" + lines("{},{},여"),
        "번호,학생,보호자\n,성명,성명\n" + lines("{},{},김철수"),
        "Place,Kid\n" + lines("{},{}"),
        "번호,이름\n" + lines("{},{}") + "13,\n합계,5명\n담임,홍길동\n,남 2명\n- 1 -\n",
        "Name;No.\n" + lines("{1};{0}") + "Total;5",
        lines("{}. {}") + "\n총 5명\n담임: 홍길동",
        "번호,이름\n" + lines("{},{}").replace("5,", "\n번호,이름\n5,"),
        "번호,이름,비고\n" + lines('{},{},"첫 줄, 그리고\n둘째 줄"'),
        "sep=;\nName;No.\n" + lines("{1};{0}"),
        "# 5-2\n| **No.** | **Name** |\n|--:|:--|\n" + lines("| {} | {} |"),
        "학년 반 번호 이름 성별\n" + lines("5 2 {} {} 여"),
        "No.  Name         Notes\n" + lines("{:<5}{:<13}sits in front"),
        "번호,이름,번호,이름\n1,김하늘,5,남궁별\n2,이도윤,12,Mina Park\n3,이도윤,,",
        "번호,이름,번호,이름\n" + lines("{0},{1},2{2},"),
        "1,김하늘,2,이도윤\n3,이도윤,5,남궁별\n12,Mina Park",
        "번호,1,2,3,5,12\n이름,김하늘,이도윤,이도윤,남궁별,Mina Park",
        "번호,성,이름\n1,김,하늘\n2,이,도윤\n3,이,도윤\n5,남궁,별\n12,Park,Mina",
        "번호,이름,성\n" + lines("{},{},여"),
        "①김하늘\n② 이도윤\n３．이도윤\n5남궁별\n１２　Mina\xa0 Park",
        lines("{}번 {}").replace("\n", ", "),
        lines("{}. {}").replace("\n", " "),
        write_roster(CLASS[:4]) + "12 Mina Park",
        workbook([["명렬표"], [], *((None, *row) for row in ROWS)]),
        workbook([["읽어 주세요"]], [], ROWS, [ROWS[0]], ROWS),
        workbook([ROWS[0], (1, "박지민")], ROWS, hidden=[1]),
        workbook([["Notes"]], ROWS[1:]),
        edited(workbook(ROWS), 'ref="A1:B6"', 'ref="A1:A1"'),
        edited(workbook([ROWS[0], ("=ROW()-1", "김하늘"), *ROWS[2:]]), "<v/>", "<v>1</v>"),
    ],
    ids=short,
)
def test_what_schools_produce(content):
    assert read_roster(content) == CLASS


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("김하늘", ["김하늘"]),
        ("No Name\n1 Anna M\n2 Tom F Lee", ["Anna M", "Tom F Lee"]),
        ("5학년 2반\n김하늘\n\n남궁 별\nmina park\n총 3명", ["김하늘", "남궁 별", "mina park"]),
        ("이름\n김하늘\n이도윤 1\n이도윤 2", ["김하늘", "이도윤 1", "이도윤 2"]),
        ("• 김하늘\n- Mina Park\n* Tom", ["김하늘", "Mina Park", "Tom"]),
        ("김하늘, 이도윤,Mina Park", ["김하늘", "이도윤", "Mina Park"]),
        ("우리 반: 김하늘, 이도윤, 허준", ["김하늘", "이도윤", "허준"]),
        ("김하늘 이도윤 허준", ["김하늘", "이도윤", "허준"]),
        ('"Park, Mina"\nO\'Brien\n=1+1', ["Park, Mina", "O'Brien", "=1+1"]),
        ("Name\nPark, Mina\nLee, Tom", ["Park, Mina", "Lee, Tom"]),
        ("1. Park, Mina\n2. Lee, Tom", ["Park, Mina", "Lee, Tom"]),
        ("1\tPark, Mina\n2\tName", ["Park, Mina", "Name"]),
        ("Last name,First name,Parent name,ID\nPark,Mina,Jo Park,S17", ["Mina Park"]),
        ("번호,이름\n,김하늘\n,이도윤", ["김하늘", "이도윤"]),
        ("김하늘,여\n이도윤,남", ["김하늘", "이도윤"]),
        (workbook([["Name"], ["=1+1"], ["Tom"]]), ["=1+1", "Tom"]),
    ],
    ids=short,
)
def test_names_stay_as_written_and_are_numbered_from_1(content, names):
    assert read_roster(content) == [Entry(*pair) for pair in enumerate(names, 1)]


def test_the_order_is_the_files():
    assert read_roster("학번,이름\n50209,이도윤\n50201,김하늘") == [
        Entry(50209, "이도윤"),
        Entry(50201, "김하늘"),
    ]


@pytest.mark.parametrize(
    ("content", "code", "mention"),
    [
        (" \n", "no-pupils", "No names"),
        ("번호,이름\n", "no-pupils", "No names"),
        ("•", "no-pupils", "No names"),
        ("1,김하늘\n2;이도윤\n3,남궁별", "no-number", "Line 2"),
        ("1,2\n3,4", "no-pupils", "No names"),
        ("번호,보호자\n1,김철수", "no-name-column", "Line 1"),
        ("번호\n1\n2", "no-name-column", "Name"),
        ("번호,이름\n#N/A,김하늘\n2,이도윤", "bad-number", "#N/A"),
        (b"1,Tom\n2,#REF!", "no-result", "Line 2"),
        ("학교,번호,이름\n한빛초등학교,1,김하늘\n한빛초등학교,,이도윤", "no-number", "Line 3"),
        ("1,김하늘\n\n1,이도윤", "repeated-number", "Line 3: Number 1 is on line 1"),
        ("반,번호,이름\n1,1,김하늘\n2,2,이도윤", "several-classes", "Line 3"),
        ("1반\n김하늘\n2반\n이도윤", "several-classes", "Line 3"),
        ("번호,이름,이름\n1,김하늘,김철수", "two-name-columns", "2 or 3"),
        ("1,김하늘,김철수\n2,이도윤,이영희", "two-name-columns", "2 or 3"),
        ("김하늘,이도윤\n남궁별", "two-name-columns", "1 or 2"),
        ("Park, Mina\nLee, Tom", "two-name-columns", "1 or 2"),
        ("Tom\nAnn\nPark, Mina", "two-name-columns", "1 or 2"),
        ("1,3,김하늘\n2,7,이도윤", "two-number-columns", "1 or 2"),
        ("번호,이름\n1,김하늘\n,이도윤", "no-number", "Line 3: “이도윤”"),
        ("김하늘\n2. 이도윤\n3. 남궁별", "no-number", "Line 1"),
        ("1. 김하늘\n2. 이도윤\nmina", "no-number", "Line 3"),
        ("번호,이름\n1,김하늘\n2,,이도윤", "no-name", "Line 3"),
        ("번호,이름\n1,김하늘\n2.5,이도윤", "bad-number", "2.5"),
        ("번호,이름\n-1,김하늘", "bad-number", "-1"),
        ("n/a,林小溪\n2,周子航", "bad-number", "Line 1"),
        ("ID,SIS Login ID,Section\n48,mq,5B\n47,tb,5B", "no-name-column", "Line 1"),
        ("1번 김하늘,2번 이도윤\n3번 허준,남궁별", "no-number", "남궁별"),
        ("0,김하늘", "bad-number", "“0”"),
        ("No.,Name\n1,Park, Mina", "unquoted-comma", "Park, Mina"),
        ('1,Tom\n2,"Ann\n3,Bo', "unclosed-quote", "Line 2"),
        ('1,"Tom\n2,"Ann\n3,Bo', "unclosed-quote", "Line 1"),
        ("No. Name Notes\n1 Mina Park", "unclear-columns", "Mina Park"),
        ("1," + "a" * 41, "name-too-long", "Line 1"),
        ("a" * 200_000, "line-too-long", "Line 1"),
        (b"1,???\n2,Mina", "lost-letters", "UTF-8"),
        (bytes(range(256)), "not-text", "text"),
        (b"%PDF-1.7", "other-format", "PDF"),
        (OLE, "damaged-workbook", "damaged"),
        (OLE + b"HWP Document File", "other-format", "HWP"),
        (zipped({"word/document.xml": ""}), "other-format", "Word"),
        (b"<html><table>", "other-format", "HTML"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "locked-workbook", "password"),
        (workbook(ROWS)[:900], "damaged-workbook", "damaged"),
        (workbook(ROWS, ROWS[:3]), "several-sheets", "“1반” and “2반”"),
        (workbook([*ROWS, (13, "=C1&D1")]), "no-result", "Line 7"),
        (workbook([*ROWS, (13, "#REF!")]), "no-result", "Line 7"),
        (workbook([ROWS[0], ("=ROW()-1", "김하늘")]), "no-result", "Line 2"),
        (zipped({SHEET: " " * 11 * MAX_BYTES}), "workbook-too-large", "too much"),
        (edited(workbook(ROWS), '<row r="6"', '<row r="2000000000"'), "damaged-workbook", "damaged"),
        (b"\n" * (MAX_BYTES + 1), "roster-too-large", "1 MB"),
        ("가" * (MAX_BYTES // 2), "roster-too-large", "1 MB"),
        ("Tom\n" * (MAX_PUPILS + 1), "too-many-pupils", "500"),
        ("Tom\n" * 200_000, "too-many-pupils", "500"),
    ],
    ids=short,
)
def test_a_refusal_names_its_cause(content, code, mention):
    with pytest.raises(RosterError, match=mention) as raised:
        read_roster(content)
    assert raised.value.code == code


def test_the_limits_themselves_are_allowed():
    assert len(read_roster(("Tom\n" * MAX_PUPILS).encode().ljust(MAX_BYTES, b"\n"))) == MAX_PUPILS


AWKWARD = [
    "Name",
    "No.",
    "12",
    "=1+1",
    "합계",
    "번호",
    '"',
    "Park, Mina",
    "1. Tom",
    "- a",
    "a|b;c",
    "???",
    "5반",
]
NAMES = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=["L", "M", "N", "P", "S", "Zs"]), min_size=1, max_size=12
).map(lambda text: " ".join(checked_name(text).split())).filter(bool)


@given(st.dictionaries(st.integers(1, 999_999_999), NAMES, min_size=1, max_size=6))
def test_a_written_list_reads_back(names):
    entries = [Entry(*pair) for pair in names.items()]
    assert read_roster(write_roster(entries)) == entries


PIECES = [*AWKWARD, *',;|\t\n\n "•', "이름", "성", "반", "1", "2", "①", "김하늘", "first", "sep=", "\ud800"]


@given(st.binary(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_anything_is_read_or_refused(content):
    try:
        entries = read_roster(content)
    except RosterError:
        return
    assert read_roster(write_roster(entries)) == entries


def test_the_command():
    assert json.loads(nolipan("class", "roster", SAMPLES / "titled.xlsx", "--json")) == EXPECTED
    assert " 12  Mina Park" in nolipan("class", "roster", SAMPLES / "pasted.txt")


def test_the_command_refuses(tmp_path):
    assert "Cannot read" in nolipan("class", "roster", tmp_path / "missing.csv", status=2)
    assert '"other-format"' in nolipan("class", "roster", SAMPLES / "expected.json", "--json", status=2)
