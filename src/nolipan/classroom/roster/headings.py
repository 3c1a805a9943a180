"""What the headings of a class list mean."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from nolipan.classroom.roster.cells import number_in
from nolipan.classroom.roster.model import Row
from nolipan.textfile import normalized

Role = Literal["number", "id", "name", "given", "middle", "family", "class", "detail", "note"]

# Of two columns with one role, that from the earlier group is read: 번호 before 연번.
_WORDS: dict[Role, tuple[str, ...]] = {
    "number": (
        "번호 번 출석번호 학생번호 반번호 番號 rollno rollnumber seatno seatnumber classno classnumber",
        "no number num nr # studentno studentnumber student# pupilno pupilnumber roll roll# seat",
        "연번 순번 순 순서 일련번호 index sn sno slno",
    ),
    "id": ("학번 id studentid pupilid",),
    "name": (
        "학생이름 학생성명 학생명 아동명 원아명 studentname studentsname pupilname pupilsname childname "
        "childsname learnername nameofstudent nameofpupil studentfullname studentnames",
        "성명 성함 姓名 fullname 한글이름 한글성명",
        "이름 name names",
        "학생 아동 student students pupil pupils child learner",
        "영문이름 영어이름 영문성명 englishname displayname",
    ),
    "given": ("firstname firstnames first givenname givennames forename studentfirstname legalfirstname 명",),
    "middle": ("middlename",),
    "family": ("lastname last surname familyname studentlastname legallastname 성 성씨",),
    "class": ("학년 반 학급 학년반 반명 class homeroom",),
    "detail": ("성별 생년월일 생일 연락처 전화번호 나이 gender sex grade year age dob birthday phone email",),
    "note": ("비고 메모 특기사항 보호자 학부모 주소 note notes remarks comment comments parent guardian",),
}
_SOMEONE_ELSE = re.compile("보호자|부모|담임|교사|parent|guardian|mother|father|teacher", re.IGNORECASE)


class Heading(NamedTuple):
    role: Role
    rank: float


_HEADINGS = {
    word: Heading(role, rank)
    for role, groups in _WORDS.items()
    for rank, group in enumerate(groups)
    for word in group.split()
}


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading | None:
    if len(cell) > 40:
        return None
    text = normalized("NFKC", cell).casefold()
    if exact := _look_up(text):
        return exact
    if is_someone_else(text):
        return None
    # Qualified, like 성명(한자), or in two languages, like 이름/Name.
    if qualified := _look_up(re.sub(r"\(.*\)|\[.*\]", "", text)):
        return qualified._replace(rank=qualified.rank + (0.25 if "한글" in text else 0.5))
    korean, english = _look_up(re.sub("[a-z]", "", text)), _look_up(re.sub("[가-힣]", "", text))
    return korean if korean and english and korean.role == english.role else None


def _look_up(text: str) -> Heading | None:
    return _HEADINGS.get(re.sub(r"[^\w#]|_", "", text))


def is_someone_else(cell: str) -> bool:
    return _SOMEONE_ELSE.search(cell) is not None


def role_of(cell: str) -> Role | None:
    found = heading(cell)
    return found.role if found else None


def columns_for(role: Role, header: Row) -> list[int]:
    """The columns that have the best heading for a role."""
    found = [(column, heading(cell)) for column, cell in enumerate(header.cells)]
    ranks = {column: meaning.rank for column, meaning in found if meaning and meaning.role == role}
    best = min(ranks.values(), default=None)
    return [column for column, rank in ranks.items() if rank == best]


def find_header(rows: Sequence[Row]) -> Row | None:
    """The first row that heads names and numbers, or else the first that heads names."""
    names_only = None
    for row in rows:
        roles = set(map(role_of, row.cells))
        if roles.isdisjoint(("name", "given")):
            continue
        if "number" in roles:
            return row
        # `Students: 25` is a title, and `3, Name` is a pupil.
        if names_only is None and all(number_in(cell) is None for cell in row.cells[:3]):
            names_only = row
    return names_only
