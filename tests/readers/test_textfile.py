"""Short files are the hard case for telling an encoding."""

import pytest

from nolipan.files import textfile

KOREAN = ("김하늘", "이도윤", "남궁별")
NAMES = {
    **dict.fromkeys(("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp949"), KOREAN),
    "gbk": ("林小溪", "周子航", "陈思远"),
    "big5": ("林小溪", "張偉", "陳思遠"),
    **dict.fromkeys(("cp932", "euc-jp"), ("山田 太郎", "佐藤 花子", "高橋 さくら")),
    "cp1250": ("Łucja Wróblak", "Błażej Żelazny", "Michał Dąbek"),
    **dict.fromkeys(("cp1251", "koi8-r", "cp866"), ("Иванов Пётр", "Смирнова Анна", "Козлов Артём")),
    "cp1252": ("Jördis Falk", "Malte Rösner", "Lena Weiß"),
}


@pytest.mark.parametrize("encoding", NAMES)
@pytest.mark.parametrize("length", [3, 500])
def test_a_list_in_each_code_page(encoding, length):
    text = "".join(f"{number + 1},{NAMES[encoding][number % 3]}\n" for number in range(length))
    assert textfile.decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("text", ['name = "연못"\n', '[Yellow "하늘"]\nd3-d4\n', '{"name": "하늘"}', "d3-d4"])
def test_one_word_among_plain_text(text, encoding):
    assert textfile.decode(text.encode(encoding)) == text


def test_the_whole_of_a_long_file_is_looked_at():
    text = "[1, 2, 3],\n" * 30_000 + '"하늘"'
    assert textfile.decode(text.encode()) == text
