import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nolipan.tusks import Move, Position, Record, RecordError
from tests.support.cases import cases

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


@given(st.binary(max_size=60) | st.text('[]"{}\\ \nBoardStartcalf1.d3-4½', max_size=60))
def test_a_record_is_read_or_refused(content):
    try:
        record = Record.parse(content)
    except RecordError:
        return
    assert Record.parse(str(record)) == record
