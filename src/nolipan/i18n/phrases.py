"""Sentences that are written in English now and worded in the reader's language later."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast


@dataclass(frozen=True)
class Phrase:
    """A catalogue entry with the values for its `{placeholders}`. A value may be a phrase itself."""

    text: str
    values: Mapping[str, object]
    plural: str | None = None

    @property
    def count(self) -> float:
        """The number that chooses the plural form. Only a phrase made by `counted` has one."""
        return cast(float, self.values["count"])

    @property
    def english(self) -> str:
        """The source text, not yet filled in. As in gettext, only a count of 1 takes the singular."""
        return self.text if self.plural is None or self.count == 1 else self.plural

    def __str__(self) -> str:
        return self.english.format_map(self.values)

    def __hash__(self) -> int:
        return hash(self.text)


def phrase(text: str, /, **values: object) -> Phrase:
    """Mark an English text for translation, with the values for its placeholders."""
    return Phrase(text, values)


def counted(singular: str, plural: str, count: float, /, **values: object) -> Phrase:
    """Mark a text whose form depends on `count`. Each language's plural rule chooses the form."""
    return Phrase(singular, {"count": count, **values}, plural)


def excerpt(text: str, limit: int = 24) -> str:
    """Return enough of someone's input to quote in a message, on one line and without control characters."""
    shown = "".join(char if char.isprintable() else " " for char in text[:limit])
    return shown + "…" if len(text) > limit else shown
