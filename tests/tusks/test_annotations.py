"""A record keeps its tags, comments, glyphs and variations."""

import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nolipan.tusks import Annotation, Move, Position, Record, RecordError
from tests.readers.inputs import quick
from tests.support.refusals import refused
from tests.support.terminal import nolipan
from tests.tusks.test_record import FILES

STUDY = (FILES / "format-2.tusks").read_text(encoding="utf-8")


def whole(record):
    return record, record.tags, record.annotations


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_each_format_is_written_back_as_it_was(version):
    text = (FILES / f"format-{version}.tusks").read_text(encoding="utf-8")
    assert str(Record.parse(text)) == text


def test_everything_goes_to_the_move_that_it_is_about():
    record = Record.parse(STUDY)
    assert record.tags == (("Title", "첫 수 연구"),)
    assert record.annotations == {
        "": Annotation("누가 이길까요?"),
        "d3-d4": Annotation('The "centre" :)', ("!?", "$14"), unread=("(1.a1-g1 is illegal)",)),
        "a1-a2": Annotation(before="Or"),
        "a1-a2 b1-b2": Annotation(),
        "a1-a2 b1-b2 d3-d4": Annotation(glyphs=("±",)),
        "a1-a2 c3-c2": Annotation("なぜ？", ("??",)),
        "a1-a2 c3-c2 d3-d4": Annotation(),
        "g2-g1": Annotation(),
        "d3-d4 c3-c2 a1-a2": Annotation("would have held"),
    }


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("% made by hand\nd3-d4 ; good\nc3-c2 # bad", "{made by hand} 1.d3-d4 {good} 2.c3-c2 {bad}"),
        ("d3-d4 {one} {two} {}", "1.d3-d4 {one\ntwo}"),
        ("d3-d4‼, c3-c2 +/- | a1-a2 -", "1.d3-d4!! 2.c3-c2 +/- 3.a1-a2"),
        ("d3-d4 ({Or} a1-a2 1-0) {Now} c3-c2", "1.d3-d4 (1. {Or} a1-a2 {1-0}) 2. {Now} c3-c2"),
        ("d3-d4 (a1-a2) {at last}", "1.d3-d4 {at last} (1.a1-a2)"),
        ("(a1-a2) d3-d4 (d3-d4 {again} a2-a1) c3-c2", "1.d3-d4 {again} (1.a1-a2) 2.c3-c2 (2.a2-a1)"),
        ("d3-d4 (a1-a2 (a1-g1 {no}) b1-b2)", "1.d3-d4 (1.a1-a2 (a1-g1 {no}) 2.b1-b2)"),
        ("d3-d4 （좋은 수, 50%） () ({only words})", "1.d3-d4 （좋은 수, 50%） () ({only words})"),
        ("d3-d4 (oops ; sad :)\n(a1-a2))", "1.d3-d4 (oops ; sad :)\n(a1-a2))"),
        (r"d3-d4 {C:\} c3-c2 {a {b &#65; &amp;}", r"1.d3-d4 {C:\} 2.c3-c2 {a &#123;b &#65; &amp;}"),
    ],
)
def test_other_ways_of_writing_lose_nothing(text, written):
    record = Record.parse(text)
    assert str(record).partition("\n\n")[2] == f"{written}\n"
    assert Record.parse(str(record)).annotations == record.annotations


def test_a_result_is_kept_only_if_the_moves_do_not_give_one():
    assert '[Result "1-0"]' in str(Record.parse('[Result "1-0"] d3-d4'))
    resigned = Record.parse('[Result "1-0"] [Resigned "yellow"] d3-d4')
    assert '[Result "0-1"]' in str(resigned)
    assert '[Result "*"]' in str(replace(resigned, resigned=None))


def test_what_would_not_read_back_is_not_written():
    with refused("unreadable-tag"):
        str(Record(tags=(("two words", ""),)))
    with refused("unreadable-glyph"):
        str(Record(annotations={"": Annotation(glyphs=("a1-a2",))}))
    with refused("unreadable-move"):
        str(Record(annotations={"hello": Annotation()}))


def test_variations_too_deep_to_follow_keep_their_text():
    text = str(Record.parse("d3-d4 " + "(a1-a2 " * 3000 + "{deep}" + ")" * 3000))
    assert "{deep}" in text


_PIECES = [*'{}｛｝()（）;%#"\\\n\r\0\u200b 하🐘א', "&#125;", "&#38;", "&", "d3-d4", '\n[Event "x"]', "1-0"]
_comments = st.lists(st.sampled_from(_PIECES) | st.text(max_size=2), max_size=6).map(
    lambda pieces: unicodedata.normalize("NFC", "".join(pieces)).strip()
)
_glyphs = st.lists(st.sampled_from(["!", "?!", "$1", "-+", "→", "="]), max_size=2).map(tuple)


@st.composite
def studies(draw):
    lines = {"": Position.start("calf")}
    for _ in range(draw(st.integers(0, 10))):
        line = draw(st.sampled_from(list(lines)))
        if moves := lines[line].legal_moves():
            move = draw(st.sampled_from(moves))
            lines[f"{line} {move}".strip()] = lines[line].play(move)
    annotations = {
        line: Annotation(draw(_comments), draw(_glyphs), draw(_comments) if line else "", ("(why?)",))
        for line in lines
    }
    game = tuple(map(Move.parse, draw(st.sampled_from(list(lines))).split()))
    return Record(lines[""], game, annotations=annotations)


@quick
@given(studies())
def test_any_study_reads_back(study):
    again = Record.parse(str(study))
    assert whole(again) == whole(study)
    assert str(again) == str(study)


@quick
@given(st.lists(st.sampled_from([*"(()){};\n!#", "d3-d4", "a1-a2", "c3-c2", "1.", "$1", "x", "{c}", "1-0"])))
def test_whatever_is_read_is_written_whole(words):
    try:
        record = Record.parse("d3-d4 " + " ".join(words))
    except RecordError:
        return
    assert whole(Record.parse(str(record))) == whole(record)


def test_a_game_that_goes_on_in_the_terminal_keeps_what_was_written_about_it(tmp_path):
    (path := tmp_path / "game.tusks").write_text('[Event "Club"] d3-d4! (a1-a2) c3-c2 {rash}')
    nolipan("tusks", "play", path, "--colour=both", "--save", path, typed="undo\na2-a1\nquit\n")
    text = path.read_text()
    assert '[Event "Club"]' in text
    assert text.endswith("\n1.d3-d4! (1.a1-a2) 2.a2-a1 (2.c3-c2 {rash})\n")
