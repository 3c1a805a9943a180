"""What one cell looks like: a number, a name, or a remark that is neither."""

import re
import unicodedata
from collections.abc import Iterable

from nolipan.textfile import normalized

_CIRCLED = "[①-⑳㉑-㉟㊱-㊿⑴-⒇❶-❿]"
_NUMBER = re.compile(r"""(?:no\.? ?|[#'(\[]|=")?(\d{1,9})(?:[.,]0+)? ?(?:번\.?|[.):\]"])?""", re.IGNORECASE)
_NUMBERED = re.compile(
    rf"({_CIRCLED}|(?:[Nn]o\.? ?|[#(（\[])?\d{{1,9}}(?!\d)(?:\.0+(?= ))?"
    r"(?: ?번(?![가-힣])| ?[.．)）\]:：]|번|(?=[ 가-힣])|(?=-\D)))"
    r"[ .:：、/–—-]*(\D.*)"
)
_BULLET = re.compile(r"(?:[•·∙◦▪▫■□●○◆◇▶▷►‣ㆍ※☐✓\uf0b7] ?|[-–—*+] |[-*](?=[가-힣])|\[[ x]\] )+")
_SURNAMES = (
    "김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민진나지"
    "엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용예경봉사"
    "부가복태목형피두감음빈동온호범라"
)
_FULL_KOREAN_NAME = re.compile(f"(?:남궁|황보|제갈|선우|독고|사공|서문|[{_SURNAMES}])[가-힣]{{2}}")
_GENDER = re.compile(r"\(?(?:[남여녀][자성]?|남학생|여학생|[mf]|male|female|boy|girl)\)?", re.IGNORECASE)
_DETAIL = re.compile(r"[\d\W]*\d[\d\W]*|(?:\d+ ?(?:학년|반|년|월|일|세|조|모둠) ?)+|\S+@\S+\.\w+")
_TOTAL = re.compile(
    r"(?:합 ?계|총 ?계|소 ?계|계|총원?|총? ?인원|재적|평균|끝|이하 ?[여빈][백칸]"
    r"|(?:grand |sub)?totals?|count|sum|average)(?! ?[^\W\d])",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"\d ?(?:학년|학기|반|명|모둠|년)|명 ?단|명 ?렬|명부|목록|출석부|학교|학급|우리 ?반"
    r"|담 ?임|선생님|교사|작성[일자]|출력일"
    r"|\b(?:class|roster|name list|list of|register|pupils|students"
    r"|school|teacher|homeroom|printed|exported|generated)\b"
    r"|\b(?:grade|year|room|period|page|group|term) ?\d|\d(?:th|st|nd|rd) grade|\b20\d\d\b"
    r"|^(?:mrs?|ms)\b|^(?:#(?!(?-i:[A-Z/0]{3}))|//|※)|:$|: |^[\W\d_]+$",
    re.IGNORECASE,
)
_CLASS_TITLE = re.compile(r"\d ?반|\bclass \w{1,3}\b", re.IGNORECASE)


def tidy(text: str) -> str:
    return " ".join(text.split())


def number_in(cell: str) -> int | None:
    """The number of a cell like `01`, `1.0`, `1번`, `(1)` or `①`."""
    if re.fullmatch(_CIRCLED, cell):
        return int(unicodedata.numeric(cell))
    if re.fullmatch(r"[1-9](?:\.\d+)?[Ee]\+0[0-2]", cell) and float(cell).is_integer():
        return int(float(cell))
    match = _NUMBER.fullmatch(normalized("NFKC", cell))
    return int(match[1]) if match else None


def without_bullet(cell: str) -> str:
    match = _BULLET.match(cell)
    return cell[match.end() :] if match else cell


def split_numbered(cell: str) -> tuple[str, ...]:
    """`1번 김하늘` as its number and its name. Any other cell stays whole."""
    match = _NUMBERED.fullmatch(cell)
    if match is None or number_in(cell) is not None:
        return (cell,)
    if re.match(r"\d+ ?(?:학년|학기|(?:반|명|년|월|모둠|조)(?![가-힣]))|20\d\d ", cell):
        return (cell,)
    return (match[1].strip(), match[2].strip()) if has_letters(match[2]) else (cell,)


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def is_hangul(cell: str) -> bool:
    return re.fullmatch("[가-힣]+", cell) is not None


def is_full_korean_name(cell: str) -> bool:
    return _FULL_KOREAN_NAME.fullmatch(cell) is not None


def is_gender(cell: str) -> bool:
    return _GENDER.fullmatch(cell) is not None


def is_detail(cell: str) -> bool:
    """A number, date, telephone number, address for mail, year group or gender."""
    if number_in(cell) is not None or is_gender(cell):
        return True
    return len(cell) < 80 and _DETAIL.fullmatch(cell) is not None


def is_total(cell: str) -> bool:
    return _TOTAL.match(cell) is not None


def is_remark(cell: str) -> bool:
    """A title, a footer or a rule."""
    return is_total(cell) or _REMARK.search(cell) is not None


def names_a_class(cell: str) -> bool:
    return _CLASS_TITLE.search(cell) is not None


def looks_like_name(cell: str) -> bool:
    words = cell.split()
    if not 0 < len(words) <= 4 or is_remark(cell) or is_detail(cell):
        return False
    letters = "".join(words)
    if is_hangul(letters):
        return 2 <= len(letters) <= 5
    return all(word[0].isalpha() and not word[0].islower() for word in (words[0], words[-1]))


def mostly(answers: Iterable[object]) -> bool:
    votes = [bool(answer) for answer in answers]
    return 2 * sum(votes) > len(votes)
