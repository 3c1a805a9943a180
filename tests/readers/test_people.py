"""Names, class lists and profiles."""

import math
from dataclasses import astuple

from hypothesis import example, given
from hypothesis import strategies as st

from nolipan.classroom.roster import read_roster, write_roster
from nolipan.files import textfile
from nolipan.learning.profiles import Profile, profile_file, read_profile
from nolipan.runtime.codes import read_code
from nolipan.runtime.names import checked_name
from tests.readers.files import BOOK, PARTS, ROSTERS, SHEET, profile, workbook
from tests.readers.inputs import answer_of, check_storable, near, quick, saved, typed, values
from tests.support.cases import TESTS

LISTS = (
    *(
        textfile.decode(path.read_bytes())
        for path in sorted(ROSTERS.iterdir())
        if path.suffix in (".csv", ".txt")
    ),
    "번호 이름 성별\n1 김하늘 여\n2 이도윤 남\n",
    "번호\t1\t2\n이름\t김하늘\t이도윤\n",
    "No,Name,No,Name\n1,Ann Lee,3,Cy Oh\n2,Bo Kim,4,Di Ra\n",
    "sep=;\nFirst name;Last name;Class\nAnn;Lee;5\nBo;Kim;5\n",
    "5학년 2반: 김하늘, 이도윤, 박서준",
    "Name\n1. Park, Mina\n2. Lee, Bo\nTotal 2",
    "1\n김하늘\n2\n이도윤",
)
HEADINGS = ("학번", "성", "명", "반", "비고", "합계", "id", "Surname", "#", "sep=", "=A1", "**", "- ")
PROFILE = (TESTS / "learning" / "format-1.nolipan.json").read_text("utf-8")
NOTE = ["practice", "123", "", "wrong", 1790000200.0, "brackets"]
_INDEX_ROW_BYTES = 2600  # what PostgreSQL can index, less the profile's id and the activity


@quick
@given(typed("김하늘", "Ann Lee"))
def test_names_and_codes(text):
    check_storable(answer_of(checked_name, text), answer_of(read_code, text))


def check_list(content):
    if entries := answer_of(read_roster, content):
        check_storable([entry.name for entry in entries])
        # A list is kept only when its preview reads back the same.
        assert read_roster(write_roster(entries)) == entries


@quick
@given(saved(*LISTS, words=HEADINGS))
@example('sep="\n1"Ann')
def test_class_lists(content):
    check_list(content)


@quick
@given(
    st.one_of(
        *(near(PARTS[name]).map(lambda text, name=name: workbook({name: text})) for name in (SHEET, BOOK)),
        st.builds(
            lambda content, at, new: content[:at] + new + content[at + len(new) :],
            st.just(workbook({})),
            st.sampled_from(range(len(workbook({})))),
            st.binary(max_size=4),
        ),
    )
)
def test_workbooks(content):
    check_list(content)


@quick
@given(
    saved(PROFILE).map(
        lambda content: content if isinstance(content, bytes) else content.encode(errors="replace")
    )
    | st.builds(lambda at, value: profile([[*NOTE[:at], value, *NOTE[at + 1 :]]]), st.integers(0, 6), values)
    | st.builds(profile, st.just([]), values)
)
@example(profile([], "a\0"))
@example(profile([], "a\ud800"))
@example(profile([["puzzle", "\0", "", "wrong", 2e9, ""]]))
@example(profile([["puzzle", "", "\ud800", "wrong", 2e9, ""]]))
@example(profile([["puzzle", "", "", "wrong", 2e9, "a\n\0"]]))
@example(profile([["puzzle", "", "", "wrong", float("nan"), ""]]))
@example(profile([["puzzle", "🐘" * 400, "🐘" * 400, "wrong", 2e9, ""]]))
def test_profiles(content):
    if found := answer_of(read_profile, content):
        name, notes, _ = found
        check_storable(name, list(map(astuple, notes)))
        for note in notes:
            assert math.isfinite(note.at)
            assert len((note.subject + note.step).encode()) < _INDEX_ROW_BYTES
        assert len(read_profile(profile_file(Profile("", name), notes))[1]) == len(notes)
