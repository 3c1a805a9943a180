"""Reads the TOML that people write by hand, and says where and why it is wrong."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from nolipan.errors import NolipanError
from nolipan.files import textfile
from nolipan.i18n.phrases import Phrase, excerpt, phrase

MAX_BYTES = 64 * 1024
MAX_NAME_LENGTH = 40

# Values also come from pages and links, which are not files. These are far beyond any real design.
_MOST_LETTERS, _MOST_ITEMS = 8000, 500
_MOST_DOTS = 200  # on a line: the time to read a key like a.b.c grows as the square of its parts
_Choice = TypeVar("_Choice", bound=str)
_HEADING = re.compile(r"\s*\[\[?\s*([A-Za-z]\w*)\s*\]\]?\s*(#.*)?")
_FENCE = re.compile(r"```\w*")  # copied along with the text from a chat or a web page
_KEY = re.compile(r"""\s*["']?([\w-]+)["']?\s*=""")
_ODD_SPACES = re.compile(r"[^\S\n\t]")
_UNCLOSED = phrase("A quotation mark is opened and never closed.")
# By how the reader's own messages begin, which are in English only.
_SYNTAX = {
    "Cannot overwrite": phrase("This key is given twice."),
    "Invalid value": phrase('Text goes in quotation marks, like name = "mine", and a list in [ ].'),
    "Unterminated": _UNCLOSED,
    "Illegal character": _UNCLOSED,
    "Unclosed array": phrase("A list lacks a comma or its closing bracket."),
}


@dataclass(frozen=True)
class Table:
    """Keys and values, from a file or a page. `lines` says where each key stood; "" is the heading."""

    values: Mapping[str, object]
    error: type[NolipanError]
    code: str
    lines: Mapping[str, int] = field(default_factory=dict)
    inner_lines: Sequence[Mapping[str, int]] = ()
    source: Sequence[str] = ()

    def fault(self, key: str, cause: Phrase, *, line: int | None = None, code: str = "") -> NolipanError:
        if line := line or self.lines.get(key) or self.lines.get(""):
            cause = phrase("Line {line}: {cause}", line=line, cause=cause)
        return self.error(code or self.code, cause)

    def line_of(self, key: str, pattern: str) -> int | None:
        """The first line of a long value that matches."""
        first = self.lines.get(key, len(self.source) + 1)
        rest = enumerate(self.source[first - 1 :], first)
        return next((line for line, text in rest if re.search(pattern, text.partition("#")[0])), None)

    def check_format(self, latest: int, newer: Phrase) -> None:
        if self.number("format", 1, 10**9, 1) > latest:
            raise self.error("newer-format", newer)

    def check_keys(self, *known: str) -> None:
        for key in self.values:
            if key not in known:
                cause = phrase(
                    "There is no key “{key}”. The keys are {keys}.", key=excerpt(key), keys=", ".join(known)
                )
                raise self.fault(key, cause, code="unknown-key")

    def text(self, key: str, default: str | None = None) -> str:
        if not isinstance(value := self._value(key, default), str):
            raise self.fault(key, phrase("“{key}” is text in quotation marks.", key=key))
        self._check_length(key, len(value), _MOST_LETTERS)
        return value

    def name(self) -> str:
        name = textfile.normalized("NFC", " ".join(self.text("name").split()))
        if not 1 <= len(name) <= MAX_NAME_LENGTH or not name.replace("\u200d", "").isprintable():
            raise self.fault("name", phrase("Give it a name of 1 to {most} letters.", most=MAX_NAME_LENGTH))
        return name

    def choice(self, key: str, choices: Sequence[_Choice]) -> _Choice:
        text = self.text(key)
        words = re.findall(r"[^\s_-]+", textfile.normalized("NFKC", text).lower())
        for choice in choices:
            if choice == "-".join(words):
                return choice
        cause = phrase(
            "“{key}” is one of {choices}, not “{text}”.",
            key=key,
            choices=", ".join(choices),
            text=excerpt(text),
        )
        raise self.fault(key, cause)

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        return self._whole(key, self._value(key, default), least, most)

    def numbers(self, key: str, least: int, most: int) -> list[int]:
        return [self._whole(key, value, least, most) for value in self._list(key, None)]

    def texts(self, key: str) -> list[str]:
        texts = [_as_text(value) for value in self._list(key, [])]
        self._check_length(key, sum(map(len, texts)), _MOST_LETTERS)
        return texts

    def tables(self, key: str) -> list["Table"]:
        values = self._list(key, None)
        tables = [value for value in values if isinstance(value, dict)]
        if len(tables) < len(values):
            raise self.fault(key, phrase("Each group begins with a line [[{key}]].", key=key))
        headed = self.inner_lines if len(self.inner_lines) == len(tables) else None
        places = headed or [{"": self.lines.get(key, 0)}] * len(tables)
        return [
            Table(
                {name.lower(): value for name, value in table.items()},
                self.error,
                self.code,
                lines,
                (),
                self.source,
            )
            for table, lines in zip(tables, places, strict=True)
        ]

    def _value(self, key: str, default: object) -> object:
        if (value := self.values.get(key, default)) is None:
            raise self.fault(key, phrase("The key “{key}” is missing.", key=key))
        return value

    def _list(self, key: str, default: object) -> list[object]:
        if not isinstance(value := self._value(key, default), list):
            raise self.fault(key, phrase("“{key}” is a list in [ ].", key=key))
        self._check_length(key, len(value), _MOST_ITEMS)
        return value

    def _check_length(self, key: str, length: int, most: int) -> None:
        if length > most:
            raise self.fault(key, phrase("“{key}” is far too long.", key=key), code="too-large")

    def _whole(self, key: str, value: object, least: int, most: int) -> int:
        if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value):
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            cause = phrase(
                "“{key}” takes whole numbers from {least} to {most}, not “{text}”.",
                key=key,
                least=least,
                most=most,
                text=excerpt(_as_text(value)),
            )
            raise self.fault(key, cause)
        return value


def check_size(size: int, error: type[NolipanError] = NolipanError) -> None:
    """Refuse a file of this many bytes or letters if it is too large, before any work is spent on it."""
    if size > MAX_BYTES:
        raise error("too-large", phrase("Such a file is at most {size} KB.", size=MAX_BYTES // 1024))


def read(content: str | bytes, error: type[NolipanError], code: str) -> Table:
    """Takes any usual encoding and line ends, keys in either case, and a word processor's quotation marks."""
    check_size(len(content), error)
    try:
        source = _ODD_SPACES.sub(" ", textfile.decode(content)).split("\n")
    except NolipanError as failure:
        raise error(failure.code, failure.reason) from failure
    places: list[dict[str, int]] = [{}]
    source = ["" if _FENCE.fullmatch(line.strip()) else line for line in source]
    for number, line in enumerate(source, 1):
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            cause = phrase("This line has too many dots.")
            raise error("too-large", phrase("Line {line}: {cause}", line=number, cause=cause))
        if found := _HEADING.fullmatch(line):
            places[0].setdefault(found[1].lower(), number)
            places.append({"": number})
        elif found := _KEY.match(line):
            places[-1][found[1].lower()] = number
        if found:
            line = line[: found.end(1)].lower() + line[found.end(1) :]
        source[number - 1] = line.rstrip() if re.search("[\"']", line) else re.sub("[“”]", '"', line.rstrip())
    try:
        values = tomllib.loads("\n".join(source))
    except (ValueError, RecursionError) as failure:
        raise error(code, _why_unreadable(str(failure), source)) from failure
    if not values:
        raise error(code, phrase("This file is empty."))
    return Table(values, error, code, places[0], places[1:], source)


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _as_text(value: object) -> str:
    """`str` itself raises for a huge number, and for a list that holds one or is nested deeply."""
    too_much = isinstance(value, list | dict) or (isinstance(value, int) and abs(value) > 10**20)
    return "…" if too_much else str(value)


def _why_unreadable(message: str, source: Sequence[str]) -> Phrase:
    cause = next(
        (cause for start, cause in _SYNTAX.items() if message.startswith(start)),
        phrase('This is not of the form key = "value".'),
    )
    if found := re.search(r"at line (\d+)", message):
        line = int(found[1])
    else:  # it read to the end, looking for the close of the last value
        line = max((number for number, text in enumerate(source, 1) if "=" in text), default=1)
    return phrase("Line {line}: {cause}", line=line, cause=cause)
