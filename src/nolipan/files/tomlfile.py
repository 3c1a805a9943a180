"""Reads hand-written TOML leniently, and remembers each key's line so that errors can name it."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nolipan.errors import NolipanError
from nolipan.files import textfile
from nolipan.i18n.phrases import Phrase, phrase

MAX_BYTES = 64 * 1024
MAX_NAME_LENGTH = 40

_MOST_DOTS = 200  # on a line: the time to read a key like a.b.c grows as the square of its parts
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
    """The keys and values of a file, or of a page's request, and the error to raise for a wrong one.

    `lines` gives each key's line, with the heading under "". `inner_lines` does so for each `[[table]]`.
    """

    values: Mapping[str, Any]
    error: type[NolipanError]
    code: str
    lines: Mapping[str, int] = field(default_factory=dict)
    inner_lines: Sequence[Mapping[str, int]] = ()
    source: Sequence[str] = ()

    def fault(self, key: str, cause: Phrase, *, line: int | None = None, code: str = "") -> NolipanError:
        """Return the error for a wrong value, with its line number if that is known."""
        if line := line or self.lines.get(key) or self.lines.get(""):
            cause = phrase("Line {line}: {cause}", line=line, cause=cause)
        return self.error(code or self.code, cause)

    def line_of(self, key: str, pattern: str) -> int | None:
        """Return the first line that matches the pattern, from the key's own line on."""
        first = self.lines.get(key, len(self.source) + 1)
        rest = enumerate(self.source[first - 1 :], first)
        return next((line for line, text in rest if re.search(pattern, text.partition("#")[0])), None)

    def tables(self, key: str) -> list["Table"]:
        """Return the tables that are listed under a key, each with its own line numbers."""
        tables = self.values[key]
        headed = self.inner_lines if len(self.inner_lines) == len(tables) else None
        places = headed or [{"": self.lines.get(key, 0)}] * len(tables)
        return [
            replace(self, values={name.lower(): value for name, value in table.items()}, lines=lines)
            for table, lines in zip(tables, places, strict=True)
        ]


def check_size(size: int, error: type[NolipanError] = NolipanError) -> None:
    """Refuse a file of this many bytes or letters if it is too large, before any work is spent on it."""
    if size > MAX_BYTES:
        raise error("too-large", phrase("Such a file is at most {size} KB.", size=MAX_BYTES // 1024))


def read(content: str | bytes, error: type[NolipanError], code: str) -> Table:
    """Parse TOML, accepting any usual encoding, keys in either case and a word processor's quotation marks.

    Raises `error`, with `code` for a fault of syntax. `nolipan.files.schema` checks the values.
    """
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
    """Return the text as a TOML string."""
    return json.dumps(text, ensure_ascii=False)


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
