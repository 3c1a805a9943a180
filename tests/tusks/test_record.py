import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nolipan.tusks import Move, Position, Record, RecordError
from tests.support.cases import cases
from tests.support.refusals import refused

FILES = Path(__file__).parent / "records"
EXPECTED = json.loads((FILES / "expected.json").read_text())
TEXT = '[Board "savanna"]\n[Yellow "김하늘"]\n\n1. d3-d4 {좋은 수} c3-c2\n'
GAME = Record(Position.start(), (Move("d3", "d4"), Move("c3", "c2")), "김하늘")


@pytest.mark.parametrize("game", cases("tusks-games"))
def test_a_record_reads_back(game):
    moves = tuple(map(Move.parse, game["moves"].split()))
    record = Record(Position.parse(game["start"]), moves, 'A "quoted" \\ ]name', "{바다}")
    assert Record.parse(str(record)) == record


def test_format_1_keeps_opening():
    text = """[NolipanFormat "1"]
[Board "calf"]
[Start "calf B./.Y./Y2.BY/B../.B y"]
[Yellow "하늘"]
[Blue "Nolipan 2"]
[Resigned "blue"]
[Result "1-0"]

1.c1-c3
"""
    record = Record.parse(text)
    assert (record.yellow, record.blue, record.resigned) == ("하늘", "Nolipan 2", "blue")
    assert str(record.positions()[-1]) == "calf B./.Y./..Y3Y/B../.B b"
    assert str(record) == text


@pytest.mark.parametrize(
    ("tag", "result", "cause", "winner"),
    [
        ('[OutOfTime "yellow"]', "0-1", "out-of-time", "blue"),
        ('[Counted "yes"]', "1-0", "counted", "yellow"),
    ],
)
def test_format_2_carries_a_loss_on_time_and_a_count(tag, result, cause, winner):
    text = f"""[NolipanFormat "2"]
[Board "calf"]
[Start "calf B./.Y./Y2.B2Y/B../.B y"]
{tag}
[Result "{result}"]

1.c1-c3
"""
    record = Record.parse(text)
    assert (record.ending().cause, record.ending().winner) == (cause, winner)
    assert str(record) == text


def test_a_game_that_was_played_out_has_no_other_ending():
    record = Record.parse('[Start "calf Y3B/.../..../.../.. b"] [OutOfTime "blue"] a2-a1')
    assert (record.ending().cause, record.ending().winner) == ("played-out", "blue")
    assert "OutOfTime" not in str(record)


def test_the_computer_is_known_by_its_name():
    levels = [Record(blue=name).computer_level("blue") for name in ("Nolipan 3", "Nolipan 9", "Nolipan", "")]
    assert levels == [3, None, None, None]


@pytest.mark.parametrize("name", EXPECTED)
def test_ordinary_files(name):
    content = (FILES / name).read_bytes()
    if code := EXPECTED[name].get("error"):
        with refused(code):
            Record.parse(content)
    else:
        assert str(Record.parse(content).positions()[-1]) == EXPECTED[name]["position"]


@pytest.mark.parametrize(
    "text",
    [
        "1.d3-d4 (1.a1-a2 (1.a1-b1 $2) 2.b1-b2 1-0) (1.g1-g2) 2.c3-c2 3.a1-a2 *",
        "1.d3-d4 (1.a1-a2 {sad :( or not} ; happy :)\n2.b1-b2) 2.c3-c2 {(} 3.a1-a2",
        "1) d3-d4 (the usual start, 50%) 2) c3-c2 3) a1-a2",
        "d3-d4 (a1-a2; b1-b2) c3-c2 a1-a2",
        "1. d3-d4 $1 $18 1... c3-c2?! +- 2. a1-a2‼ ± = ∞ +/- ⩲",
        "1.d3-d4 1.c3-c2 2.a1-a2",
        "```\n1: d3-d4 | c3-c2\n2: a1-a2 ⊕\n```",
        "d3-d4、c3-c2、a1-a2",
        "d3-d4+ c3-c2# a1-a2",
        "#1 d3-d4 #2 c3-c2\n#3 a1-a2",
        "* d3-d4\n* c3-c2\n* a1-a2",
        "1. d3-d4; 2. c3-c2! {good}; 3. a1-a2; 1-0",
        "d3-d4 ; c3-c2\na1-a2 ;",
        "d3-d4 ; a1-a2 was better\nc3-c2 # g3-g2\n; b1-b2\n% b1-b2\na1-a2",
        'd3-d4 c3-c2 a1-a2 1-0\n[Annotator "Sky"]',
        '[Note "one"]\n[Note "two"]\nd3-d4 c3-c2 a1-a2',
    ],
)
def test_all_the_moves_and_only_those_are_read(text):
    assert " ".join(map(str, Record.parse(text).moves)) == "d3-d4 c3-c2 a1-a2"


@pytest.mark.parametrize(
    "text",
    [
        "d3-d4 c3-c2 1-0 a1-a2 g3-g2",
        "d3-d4 c3-c2\n*\n\na1-a2 g3-g2",
        "d3-d4 c3-c2 ½–½ a1-a2",
        "1.d3-d4 2.c3-c2\n\n1.a1-a2 2.g3-g2",
        'd3-d4 c3-c2\n[Round "2"]\na1-a2 g3-g2',
        '[Event "A"]\n*\n[Event "B"]\nd3-d4',
    ],
)
def test_two_games_are_never_joined(text):
    with refused("several-games"):
        Record.parse(text)


@pytest.mark.parametrize(
    "content",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp949")),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        unicodedata.normalize("NFD", TEXT),
        '[yellow “김하늘”] [Event "Club night"] 1.D3–D4!? 2...c3→c2 *',
    ],
)
def test_it_reads_the_same_however_it_was_saved(content):
    assert Record.parse(content) == GAME


@pytest.mark.parametrize(
    ("content", "code", "mention"),
    [
        ("", "empty-record", "empty"),
        ("d3-d4\nd3-d4", "no-stack", "Line 2, move 2"),
        ("d3-d4 hello", "unreadable-move", "hello"),
        ("d3-d4 {oops", "unclosed-comment", "Line 1"),
        ("d3-d4 {oops c3-c2 a1-a2 {good} g3-g2", "unclosed-comment", "Line 1"),
        ("d3-d4\n(a1-a2 (b1-b2)\nc3-c2", "unclosed-variation", "Line 2"),
        ('d3-d4 (a1-a2\n[Event "B"]\n1) c3-c2', "unclosed-variation", "Line 1"),
        ("d3-d4 a1-a2) c3-c2", "unreadable-move", r"\)"),
        ("d3-d4; c3-c; a1-a2", "unreadable-move", "c3-c"),
        ("d3-d4; c3-c2\na1-a2; g3-g", "unreadable-move", "g3-g"),
        ("d3-d4 [c3-c2 a1-a2] g3-g2", "unreadable-tag", "Line 1"),
        ('[OutOfTime "me"]', "unreadable-tag", "OutOfTime"),
        ('[Resigned "blue"] [Counted "yes"]', "several-endings", "one ending"),
        ('[Board "chess"]', "unknown-board", "chess"),
        ('[Board "calf"] a1-a2 [Board "calf"]', "several-games", "one game"),
        ('[NolipanFormat "99"]', "newer-format", "newer"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x01", "not-text", "text"),
        pytest.param(" " * 300_000, "record-too-large", "256 KB", id="large"),
    ],
)
def test_a_broken_record_names_its_cause(content, code, mention):
    with pytest.raises(RecordError, match=mention) as raised:
        Record.parse(content)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("before", "piece", "after"),
    [
        ("d3", " ", "d4"),
        ("d3-d4", "; 1.", "; c3-c2"),
        ("d3-d4 (", "(a1-a2 ", ")" * 10_001),
        ("d3-d4 ", "$1 ", ""),
    ],
)
def test_long_runs_are_read_without_recursion(before, piece, after):
    assert Record.parse(before + piece * 10_000 + after).moves[0] == Move("d3", "d4")


@given(st.binary(max_size=60) | st.text('[]"{}\\ \nBoardStartcalf1.d3-4½();$#', max_size=60))
def test_a_record_is_read_or_refused(content):
    try:
        record = Record.parse(content)
    except RecordError:
        return
    assert Record.parse(str(record)) == record
