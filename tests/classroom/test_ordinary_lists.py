"""Class lists as schools and gradebooks export them, in eight languages. The names are invented."""

import json

import pytest

from nolipan.classroom.roster import Entry, read_roster
from tests.classroom.test_roster import SAMPLES, short, workbook

ORDINARY = SAMPLES / "ordinary"
EXPECTED = json.loads((ORDINARY / "expected.json").read_text("utf-8"))
ENGLISH = ["Mara Quill", "Theo Brandt"]
GERMAN = ["Jördis Falk", "Anna Schüler"]
FRENCH = ["Maëlle Vallois", "Noé de la Tour"]
POLISH = ["Łucja Wróblak", "Błażej Żelazny"]
RUSSIAN = ["Иванов Пётр", "Смирнова Анна"]
CHINESE = ["林小溪", "周子航", "欧阳明"]
JAPANESE = ["山田 太郎", "名取 さくら", "林 蓮"]
KOREAN = ["김하람", "이도윤", "박세아", "남궁솔"]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_files(name):
    assert read_roster((ORDINARY / name).read_bytes()) == [Entry(**pupil) for pupil in EXPECTED[name]]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (
            'Student,ID,Section,Quiz\n,,,Manual Posting\n  Points Possible,,,20\n"Quill, Mara",48,5B,1\n'
            '"Brandt, Theo",47,5B,2\nTest Student,51,5B,',
            ENGLISH,
        ),
        ("Last Name,First Name,Username,Student ID\nQuill,Mara,mq,4811\nBrandt,Theo,tb,4790", ENGLISH),
        ("Last Name,First Name,Quiz\nPoints,,20\nClass average,,16\nQuill,Mara,18\nBrandt,Theo,15", ENGLISH),
        ('"Name (Last, First)",Age\n"Quill, Mara",10\n"Brandt, Theo",11', ENGLISH),
        ("Name,First name\nMara Quill,Mara\nTheo Brandt,Theo", ENGLISH),
        ("Last_name,Middle_name,First_name\nQuill,Jo,Mara\nBrandt,,Theo", ENGLISH),
        ("name\tlongName\tforeName\nFalkJör\tFalk\tJördis\nSchüAnn\tSchüler\tAnna", GERMAN),
        ("Nazwisko ucznia;Imiona ucznia\nWróblak;Łucja\nŻelazny;Błażej", POLISH),
        ("氏名(カナ),氏名(漢字)\nヤマダ,山田 太郎\nナトリ,名取 さくら\nハヤシ,林 蓮", JAPANESE),
        ("Class 4 Oak\nMara Quill\nTheo Brandt", ENGLISH),
        ("Year 4 Oak - Mrs Patel\nMara Quill\nTheo Brandt", ENGLISH),
        ("Group 1 Mara Quill\nGroup 2 Theo Brandt", ENGLISH),
        ("1. Mara Quill\n2. Theo Brandt\n2 pupils", ENGLISH),
        ("John W Smith\nAnna K\nTom Lee", ["John W Smith", "Anna K", "Tom Lee"]),
        ("1 Anna W F\n2 Tom Lee M", ["Anna W", "Tom Lee"]),
        ("Suma\nIne\nData\nEva Lista\nTom Lehrer", ["Suma", "Ine", "Data", "Eva Lista", "Tom Lehrer"]),
        ("Surname,First name\nDate,Masa\nWeight,Tom", ["Masa Date", "Tom Weight"]),
        ("Klassenliste 5b\nJördis Falk\nAnna Schüler\nGesamt: 2\nFrau Roth", GERMAN),
        ("Vorname;Name;Geschlecht\nJördis;Falk;w\nAnna;Schüler;w".encode("cp1252"), GERMAN),
        ("Lfd. Nr.;Nachname;Vorname\n1;Falk;Jördis\n2;Schüler;Anna\n2 Schüler;;", GERMAN),
        ("Schüler/in\nJördis Falk\nAnna Schüler", GERMAN),
        ("Liste des élèves\nN°;NOM;PRENOM\n1;Vallois;Maëlle\n2;de la Tour;Noé\nEffectif;2;", FRENCH),
        ("Classe de CM2\nNom et prénom\nMaëlle Vallois\nNoé de la Tour".encode("cp1252"), FRENCH),
        ("Lp.;Nr w dzienniku;Imię;Nazwisko\n7;1;Łucja;Wróblak\n8;2;Błażej;Żelazny\nRazem;2", POLISH),
        ("Klasa 5b\nUczeń\nŁucja Wróblak\nBłażej Żelazny\nWychowawca Jan Nowak".encode("cp1250"), POLISH),
        ("№ п/п;Ф.И.О.;Пол\n1;Иванов Пётр;м\n2;Смирнова Анна;ж\nИтого;2;".encode("cp1251"), RUSSIAN),
        ("Список 5 «А» класса\nИванов Пётр\nСмирнова Анна\nВсего: 2", RUSSIAN),
        (
            "№;Фамилия;Имя;Отчество\n1;Иванов;Пётр;Ильич\n2;Орлова;Анна;Львовна",
            ["Пётр Иванов", "Анна Орлова"],
        ),
        (
            "五年级二班名单\n序号,姓名,性别\n1,林小溪,女\n2,周子航,男\n3,欧阳明,男\n合计,3人".encode("gbk"),
            CHINESE,
        ),
        ("姓,名\n林,小溪\n周,子航\n欧阳,明", CHINESE),
        ("1、林小溪\n2、周子航\n3、欧阳明\n共3人", CHINESE),
        (
            "5年2組 名簿\n出席番号,氏名,ふりがな\n1,山田\u3000太郎,やまだ\n"
            "2,名取 さくら,なとり\n3,林 蓮,はやし\n計,3名".encode("cp932"),
            JAPANESE,
        ),
        ("番号,姓,名\n1,山田,太郎\n2,名取,さくら\n3,林,蓮", JAPANESE),
        ("5年2組\n1 山田 太郎\n2 名取 さくら\n3 林 蓮", JAPANESE),
        ("학년-반-번호,성명\n5-2-01,김하람\n5-2-02,이도윤\n5-2-03,박세아\n5-2-04,남궁솔", KOREAN),
        (
            "번호,성명,비고\n1,김하람\n2,이도윤\n3,박세아\n4,남궁솔\n1,/,1,가람초등학교\n1/1,가람초등학교",
            KOREAN,
        ),
        (
            "사진명렬표,,\n5-2 1번 김하람,,5-2 2번 이도윤\n5-2 3번 박세아,,5-2 4번 남궁솔\n1 / 1,,가람초",
            KOREAN,
        ),
        ("5학년 2반 1번 김하람\n5학년 2반 2번 이도윤\n5학년 2반 3번 박세아\n5학년 2반 4번 남궁솔", KOREAN),
        ("사진명렬표\n1번,2번,3번\n김하람,이도윤,박세아\n4번\n남궁솔", KOREAN),
        ("2번 이도윤,1번 김하람,checked\n4번 남궁솔,3번 박세아,checked", KOREAN),
        ("1. 김하람\t3. 박세아\n2. 이도윤\t4. 남궁솔", KOREAN),
        (
            workbook([["1번\n김하람", None, "2번\n이도윤", "3번\n박세아"], [], ["4번\n남궁솔"], [1, "/", 1]]),
            KOREAN,
        ),
    ],
    ids=short,
)
def test_others_of_the_same_kinds(content, names):
    assert read_roster(content) == [Entry(*pair) for pair in enumerate(names, 1)]
