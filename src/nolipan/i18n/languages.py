"""The languages. English is the source text; `ko.po` words all of it, for pages, scripts and terminal."""

import string
from collections.abc import Iterable
from functools import cache, cached_property
from importlib import resources

from nolipan.i18n.particles import PARTICLES, with_particle
from nolipan.i18n.phrases import Phrase

LANGUAGES = {"ko": "한국어", "en": "English"}
_SOURCE = "en"


class Language(string.Formatter):
    def __init__(self, code: str) -> None:
        self.code = code

    def say(self, phrase: Phrase) -> str:
        text = self.catalogue.get(phrase.text, phrase.english)
        return self.vformat(text, (), phrase.values) if phrase.values else text

    def format_field(self, value: object, format_spec: str) -> str:
        text = self.say(value) if isinstance(value, Phrase) else str(value)
        return with_particle(text, format_spec) if format_spec in PARTICLES else text

    @cached_property
    def catalogue(self) -> dict[str, str]:
        """Each English text with its translation."""
        return {text: translation for text, translation, _ in self._entries}

    @cached_property
    def script_catalogue(self) -> dict[str, str]:
        """The part of the catalogue that the browser's scripts use."""
        return {text: translation for text, translation, in_script in self._entries if in_script}

    @cached_property
    def _entries(self) -> list[tuple[str, str, bool]]:
        if self.code == _SOURCE:
            return []
        from babel.messages.pofile import read_po  # English runs start faster without it

        with resources.files(__package__).joinpath("catalogues", f"{self.code}.po").open("rb") as file:
            return [
                (_first(entry.id), translation, any(path.endswith(".js") for path, _ in entry.locations))
                for entry in read_po(file)
                if entry.id and (translation := _first(entry.string or ""))
            ]


def _first(forms: str | Iterable[str]) -> str:
    """Korean has a single plural form."""
    return forms if isinstance(forms, str) else next(iter(forms))


@cache
def language(code: str) -> Language:
    return Language(code)


def choose(preferences: Iterable[str | None]) -> Language:
    """The first language we speak among tags such as `ko-KR`, `en_US.UTF-8` or `Korean_Korea`."""
    for tag in preferences:
        name = (tag or "").strip().lower().replace("_", "-").replace(".", "-").partition("-")[0]
        code = {"korean": "ko", "english": "en"}.get(name, name)
        if code in LANGUAGES:
            return language(code)
    return language(_SOURCE)
