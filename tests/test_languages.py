from string import Formatter

import pytest

from nolipan.i18n import languages
from nolipan.i18n.particles import PARTICLES, with_particle
from nolipan.i18n.phrases import phrase
from scripts.messages import stored, updated


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name]


def test_the_catalogue_matches_the_source():
    def entries(catalogue):
        return {m.id: {path for path, _ in m.locations} for m in catalogue if m.id}

    assert entries(stored()) == entries(updated()), "Run: python -m scripts.messages"


def test_everything_is_in_korean_with_the_same_blanks():
    for message in filter(lambda message: message.id, stored()):
        english, korean = forms(message.id)[-1], forms(message.string)[0]
        assert korean, english
        assert {name for name, _ in fields(korean)} == {name for name, _ in fields(english)}, english
        in_script = any(path.endswith(".js") for path, _ in message.locations)
        assert {spec for _, spec in fields(korean)} <= {"", *([] if in_script else PARTICLES)}, english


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
