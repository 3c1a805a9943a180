"""The languages that Nolipan speaks, in pages, scripts and the terminal.

English is the source text. Every other language is one gettext file in `catalogues/`, named after its
code (`ko.po`, `pt_BR.po`). The file's header gives the language's own name and its plural rule.
"""

import gettext
import locale
import re
import string
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from nolipan.i18n.particles import PARTICLES, with_particle
from nolipan.i18n.phrases import Phrase

CATALOGUES = Path(__file__).parent / "catalogues"
_FILES = {file.stem.replace("_", "-"): file for file in sorted(CATALOGUES.glob("[a-z]*.po"))}
_HEADER_BYTES = 4096
_LISTED_COUNTS = range(200)  # pages are told the plural form of each of these


def _own_name(file: Path) -> str:
    """Read a language's name from the top of its file. Parsing the whole would delay the first page."""
    with file.open("rb") as opened:
        found = re.search(rb'"X-Language-Name: *(.+?)\\n"', opened.read(_HEADER_BYTES))
    return found[1].decode() if found else file.stem


# Each language's code, as HTML writes it, with the name that the language has for itself.
LANGUAGES = {code: _own_name(file) for code, file in _FILES.items()} | {"en": "English"}


class Catalogue(NamedTuple):
    """A language's file, once read."""

    translations: dict[str, list[str]]  # by English text, with the plural forms in the file's order
    for_scripts: dict[str, list[str]]  # the part of them that the browser needs
    plural_rule: Callable[[int], int]  # which of the forms a count takes


class Language(string.Formatter):
    """Words phrases in one language. Its file is read when the first phrase is worded."""

    def __init__(self, code: str) -> None:
        self.code = code

    def say(self, phrase: Phrase) -> str:
        """Return the phrase translated and filled in. Whatever has no translation stays in English."""
        text = ""
        if forms := self.catalogue.translations.get(phrase.text):
            text = forms[self._plural_form(phrase.count) if phrase.plural else 0]
        text = text or phrase.english
        return self.vformat(text, (), phrase.values) if phrase.values else text

    def _plural_form(self, count: float) -> int:
        # gettext has no rule for fractions, such as half a point. They take the form of a large count.
        return self.catalogue.plural_rule(_LISTED_COUNTS[-1] if count % 1 else abs(int(count)))

    def format_field(self, value: object, format_spec: str) -> str:
        text = self.say(value) if isinstance(value, Phrase) else str(value)
        return with_particle(text, format_spec) if format_spec in PARTICLES else text

    @cached_property
    def catalogue(self) -> Catalogue:
        return _read(_FILES[self.code]) if self.code in _FILES else Catalogue({}, {}, lambda _: 0)

    @cached_property
    def script_catalogue(self) -> dict[str, object]:
        """What `i18n.js` reads from each page: its translations, and the plural form of each count."""
        forms = map(self._plural_form, _LISTED_COUNTS)
        return {"translations": self.catalogue.for_scripts, "forms": list(forms)}


def _read(file: Path) -> Catalogue:
    from babel.messages.pofile import read_po  # English runs start faster without it

    with file.open("rb") as opened:
        entries = read_po(opened)
    catalogue = Catalogue({}, {}, gettext.c2py(entries.plural_expr))
    for entry in entries:
        if entry.id and entry.string and not entry.fuzzy:
            english = entry.id if isinstance(entry.id, str) else entry.id[0]
            forms = [entry.string] * entries.num_plurals if isinstance(entry.string, str) else [*entry.string]
            catalogue.translations[english] = forms
            # An entry that was written by hand does not say where it is used.
            if not entry.locations or any(path.endswith(".js") for path, _ in entry.locations):
                catalogue.for_scripts[english] = forms if entry.pluralizable else forms[:1]
    return catalogue


@cache
def language(code: str) -> Language:
    """Return the language with one of the codes in `LANGUAGES`."""
    return Language(code)


def choose(preferences: Iterable[str | None]) -> Language:
    """Return the first language that Nolipan speaks among the preferences, or else English.

    A preference is a tag such as `ko-KR`, `en_US.UTF-8` or `Korean_Korea`. Its region only decides
    between two files of the same language.
    """
    for tag in preferences:
        name, *rest = re.split(r"[-_.@]", (tag or "").strip().lower())
        if len(name) > 3:  # Windows spells the language out
            name = locale.normalize(name).partition("_")[0]
        if codes := [code for code in LANGUAGES if code.partition("-")[0] == name]:
            regional = (code for code in codes if code.lower().partition("-")[2] in rest)
            return language(next(regional, codes[0]))
    return language("en")
