"""What one cell looks like: a number, a name, or a remark that is neither."""

import re
import unicodedata
from collections.abc import Iterable

from nolipan.classroom.roster.words import any_of, plain, words
from nolipan.files.textfile import normalized

_CIRCLED = "[①-⑳㉑-㉟㊱-㊿⑴-⒇❶-❿]"
_SUFFIX = any_of("number-after")
_COUNTER = any_of("after-a-number", "class-after")
_NUMBER = re.compile(
    rf"""(?:no\.? ?|[#'(\[]|=")?(\d{{1,9}})(?:[.,]0+)? ?(?:{_SUFFIX}\.?|[.):\]"])?""", re.IGNORECASE
)
# The year and the class before a pupil's number, as in `5학년 2반 3번`, `2/3` and `5-2-03`.
_CLASS_PREFIX = re.compile(
    rf"(?:\d{{1,2}} ?{_COUNTER} ?){{1,2}}(?=\d{{1,2}} ?{_SUFFIX})|\d-\d{{1,2}} (?=\d{{1,2}} ?{_SUFFIX})"
    r"|(?:\d{1,2} ?[/-] ?){1,2}(?=\d{1,2}$)|\d-\d{1,2}-(?=\d{1,2} \D)"
)
_NUMBERED = re.compile(
    rf"({_CIRCLED}|(?:[Nn]o\.? ?|[#(（\[])?\d{{1,9}}(?!\d)(?:\.0+(?= ))?"
    rf"(?: ?{_SUFFIX}(?!\w)| ?[.．)）\]:：]|{_SUFFIX}|(?=[ 가-힣])|(?=-\D)))"
    r"[ .:：、/–—-]*(\D.*)"
)
_COUNT = re.compile(rf"\d+ ?(?:{_COUNTER}(?![^\W\d])|{any_of('people')}\.?$)|20\d\d ")
_BULLET = re.compile(r"(?:[•·∙◦▪▫■□●○◆◇▶▷►‣ㆍ※☐✓\uf0b7] ?|[-–—*+] |[-*](?=[가-힣])|\[[ x]\] )+")
_SURNAMES = (
    "김이박최정강조윤장임한오서신권황안송전홍유류고문양손배백허남심노하곽성차주우구민진나지"
    "엄채원천방공현함변염여추도소석선설마길연위표명기반왕금옥육인맹제모탁국어은편용예경봉사"
    "부가복태목형피두감음빈동온호범라"
)
_FULL_KOREAN_NAME = re.compile(f"(?:남궁|황보|제갈|선우|독고|사공|서문|[{_SURNAMES}])[가-힣]{{2}}")
_FORMULA_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")

# These are matched against `plain` text.
_GENDER = re.compile(rf"\(?{any_of('genders')}\)?")
_DETAIL = re.compile(rf"[\W]*+\d[\d\W]*|(?:\d+ ?{_COUNTER} ?)+|\S+@\S+\.\w+")
_TOTAL = re.compile(rf"{any_of('totals')}(?! ?[^\W\d])")
_REMARK = re.compile(
    rf"\d ?{_COUNTER}|{any_of('titles', whole=True)}|\b{any_of('before-a-number', 'class-before')} ?\d"
    rf"|^{any_of('openings')}\b|^\d+ {any_of('people')}\.?$|\b20\d\d\b|^(?:#|//|※)|:$|: |^[\W\d_]+$"
)
_CLASS_TITLE = re.compile(rf"\d ?{any_of('class-after')}|\b{any_of('class-before')} \w{{1,3}}\b")
_NAMED_GROUP = re.compile(rf"{any_of('before-a-number', 'class-before')} ?\d+ \D+")
_ADULT = re.compile(any_of("adults"))
_PLACEHOLDERS = frozenset(map(plain, words("placeholders")))


def tidy(text: str) -> str:
    return " ".join(text.split())


def _start(cell: str) -> str:
    """Return enough of a cell to tell what it is, in the form in which words are compared."""
    return plain(cell[:120])


def number_in(cell: str) -> int | None:
    """Return the number of a cell like `01`, `1.0`, `1번`, `(1)` or `①`."""
    if not 0 < len(cell) < 30 or cell.isalpha():
        return None
    if re.fullmatch(_CIRCLED, cell):
        return int(unicodedata.numeric(cell))
    if re.fullmatch(r"[1-9](?:\.\d+)?[Ee]\+0[0-2]", cell) and float(cell).is_integer():
        return int(float(cell))
    match = _NUMBER.fullmatch(normalized("NFKC", cell))
    return int(match[1]) if match else None


def pupil_number(cell: str) -> int | None:
    """Return the number in a cell that is known to hold one, where the class may come first: `2/3` is 3."""
    return number_in(_without_class(cell))


def _without_class(cell: str) -> str:
    match = _CLASS_PREFIX.match(cell)
    return cell[match.end() :] if match else cell


def without_bullet(cell: str) -> str:
    match = _BULLET.match(cell)
    return cell[match.end() :] if match else cell


def split_numbered(cell: str) -> tuple[str, ...]:
    """Split `1번 김하늘` into its number and its name. Any other cell stays whole."""
    numbered = _without_class(cell)
    match = _NUMBERED.fullmatch(numbered)
    if match is None or number_in(numbered) is not None or _COUNT.match(_start(numbered)):
        return (cell,)
    return (match[1].strip(), match[2].strip()) if has_letters(match[2]) else (cell,)


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def is_hangul(cell: str) -> bool:
    return re.fullmatch("[가-힣]+", cell) is not None


def is_han_or_kana(cell: str) -> bool:
    return re.fullmatch("[々ぁ-ヿ㐀-鿿豈-﫿\U00020000-\U0002ffff]+", cell) is not None


def is_full_korean_name(cell: str) -> bool:
    return _FULL_KOREAN_NAME.fullmatch(cell) is not None


def is_gender(cell: str) -> bool:
    return _GENDER.fullmatch(_start(cell)) is not None


def is_detail(cell: str) -> bool:
    """Tell whether a cell is a number, date, telephone number, address for mail, year group or gender."""
    if number_in(cell) is not None or is_gender(cell):
        return True
    return len(cell) < 80 and _DETAIL.fullmatch(plain(cell)) is not None


def is_total(cell: str) -> bool:
    return _TOTAL.match(_start(cell)) is not None


def is_remark(cell: str) -> bool:
    """Tell whether a cell is a title, a footer or a rule."""
    text = _start(cell)
    return bool(_TOTAL.match(text) or _REMARK.search(text)) and not is_formula_error(cell)


def is_placeholder(name: str) -> bool:
    """Tell whether a name is one that gradebooks add, such as `Points Possible` or `Test Student`."""
    return tidy(_start(name).replace(",", " ")) in _PLACEHOLDERS


def is_formula_error(cell: str) -> bool:
    return _FORMULA_ERROR.fullmatch(cell) is not None


def names_an_adult(cell: str) -> bool:
    return _ADULT.search(_start(cell)) is not None


def names_a_class(cell: str) -> bool:
    return _CLASS_TITLE.search(_start(cell)) is not None


def names_a_group(cell: str) -> bool:
    """Tell whether a cell is like `Year 4 Oak`."""
    return _NAMED_GROUP.fullmatch(_start(cell)) is not None


def class_title(heading: str, value: str) -> str:
    """Name a class by its column and its cell, as in `Class 5B` or `2반`."""
    if value.isdigit() and re.fullmatch(_COUNTER, heading):
        return value + heading
    return value if heading in value else f"{heading} {value}"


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
