import re
from string import Formatter

import pytest

from nolipan.i18n import languages
from nolipan.i18n.particles import PARTICLES, with_particle
from nolipan.i18n.phrases import phrase
from scripts.messages import codes, stored, updated


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name]


@pytest.mark.parametrize("code", codes())
def test_the_catalogue_matches_the_source(code):
    def entries(catalogue):
        return {m.id: {path for path, _ in m.locations} for m in catalogue if m.id}

    assert entries(stored(code)) == entries(updated(code)), "Run: python -m scripts.messages"


def test_everything_is_in_korean_with_the_same_blanks():
    for message in filter(lambda message: message.id, stored()):
        english, korean = forms(message.id)[-1], forms(message.string)[0]
        assert korean, english
        assert not message.fuzzy, english
        assert {name for name, _ in fields(korean)} == {name for name, _ in fields(english)}, english
        in_script = any(path.endswith(".js") for path, _ in message.locations)
        assert {spec for _, spec in fields(korean)} <= {"", *([] if in_script else PARTICLES)}, english


@pytest.mark.parametrize("code", codes())
def test_a_catalogue_has_its_name_and_no_blank_that_would_stay_unfilled(code):
    assert languages.LANGUAGES[code.replace("_", "-")] != code, "The header needs X-Language-Name"
    for message in filter(lambda message: message.id, stored(code)):
        known = {name for text in forms(message.id) for name, _ in fields(text)}
        used = {name for text in forms(message.string) for name, _ in fields(text)}
        assert used <= known | ({"count"} if message.pluralizable else set()), message.id


def test_the_korean_copula_follows_the_word():
    """이에요 follows a consonant and 예요 a vowel, just as 이 and 가 do."""
    for message in stored():
        for word, ending in re.findall(r"([가-힣0-9])(이에요|예요)", forms(message.string)[0]):
            assert (ending == "이에요") == with_particle(word, "이").endswith("이"), message.string


@pytest.mark.parametrize(
    ("tag", "code"),
    [("ko-KR", "ko"), ("ko_KR.UTF-8", "ko"), ("Korean_Korea", "ko"), ("English_Canada", "en"), ("C", "en")],
)
def test_a_language_is_known_by_any_of_its_tags(tag, code):
    assert languages.choose([None, "zz", tag]).code == code


@pytest.mark.parametrize(
    ("word", "particle", "joined"),
    [
        ("33", "을", "33을"),
        ("12", "을", "12를"),
        ("20", "이", "20이"),
        ("노랑", "이", "노랑이"),
        ("7", "으로", "7로"),
        ("Sky", "은", "Sky은(는)"),
    ],
)
def test_particles_follow_the_word(word, particle, joined):
    assert with_particle(word, particle) == joined


def test_a_value_is_never_read_as_a_template():
    assert languages.language("ko").say(phrase("{name} wins!", name="{count}")) == "{count} 승리!"
