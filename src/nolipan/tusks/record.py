"""A game as text (`.tusks`), laid out like chess's PGN."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from nolipan import textfile
from nolipan.errors import NolipanError
from nolipan.phrases import Phrase, excerpt, phrase
from nolipan.tusks.board import Board
from nolipan.tusks.board_file import board_from_layout, layout_of
from nolipan.tusks.errors import RecordError
from nolipan.tusks.pieces import MOVE_PATTERN, Move, Player, opponent
from nolipan.tusks.position import Position

FORMAT = 1
MAX_BYTES = 256 * 1024

_RESULTS: dict[Player | None, str] = {"yellow": "1-0", "blue": "0-1", None: "1/2-1/2"}
_TAG = re.compile(r'\[\s*+(\w++)\s*+(?:["“”]((?:[^\\\n]|\\.)*?)["“”]\s*+|([^"\[\]\n]*+))\]')
_COMMENT = re.compile(r"\{[^}]*\}|[;%#].*")
_PASSED_OVER = re.compile(r"[\s,]+|1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|\*|\d+\s*[.)]+|\d+(?=\s)|\.+|[!?]+")
_KNOWN_TAGS = ("nolipanformat", "board", "layout", "start", "yellow", "blue", "resigned")


@dataclass(frozen=True)
class Record:
    """A legal game, finished or not. `str()` writes it and `Record.parse` reads it."""

    start: Position = field(default_factory=Position.start)
    moves: tuple[Move, ...] = ()
    yellow: str = ""
    blue: str = ""
    resigned: Player | None = None

    @classmethod
    def parse(cls, content: str | bytes) -> Self:
        """Read a record's text, or the bytes of its file in any usual encoding."""
        if len(content) > MAX_BYTES:
            raise RecordError(
                "record-too-large", phrase("A record is at most {size} KB.", size=MAX_BYTES // 1024)
            )
        try:
            tags, moves = _scan(textfile.decode(content))
            position = start = _start(tags)
        except NolipanError as error:
            raise RecordError(error.code, error.reason) from error
        for number, (line, move) in enumerate(moves, 1):
            try:
                position = position.play(move)
            except NolipanError as error:
                raise RecordError(
                    error.code,
                    phrase(
                        "Line {line}, move {number} ({move}): {cause}",
                        line=line,
                        number=number,
                        move=move,
                        cause=error.reason,
                    ),
                ) from error
        return cls(
            start,
            tuple(move for _, move in moves),
            tags.get("yellow", ""),
            tags.get("blue", ""),
            _resigned(tags) if position.turn else None,
        )

    def positions(self) -> list[Position]:
        """The start, and the position after each move."""
        positions = [self.start]
        for move in self.moves:
            positions.append(positions[-1].play(move))
        return positions

    def __str__(self) -> str:
        outcome = self.positions()[-1].outcome()
        winner = outcome.winner if outcome else self.resigned and opponent(self.resigned)
        tags = {
            "NolipanFormat": str(FORMAT),
            "Board": self.start.board.name,
            "Layout": "" if self.start.board.is_built_in else layout_of(self.start.board),
            "Start": "" if self.start == Position.start(self.start.board) else str(self.start),
            "Yellow": self.yellow,
            "Blue": self.blue,
            "Resigned": self.resigned,
            "Result": _RESULTS[winner] if outcome or self.resigned else "*",
        }
        header = "".join(f'[{name} "{_escape(value)}"]\n' for name, value in tags.items() if value)
        # Each move is numbered: turns do not come in pairs when a player is stuck.
        numbered = " ".join(f"{number}.{move}" for number, move in enumerate(self.moves, 1))
        return f"{header}\n{textwrap.fill(numbered, 78, break_on_hyphens=False)}\n"


def _escape(value: str) -> str:
    return re.sub(r'([\\"“”])', r"\\\1", " ".join(value.splitlines()))


def _scan(text: str) -> tuple[dict[str, str], list[tuple[int, Move]]]:
    """The tags that we know, and each move with its line."""
    tags: dict[str, str] = {}
    moves: list[tuple[int, Move]] = []
    tagged = False
    for line, match in _tokens(text):
        if match.re is MOVE_PATTERN:
            moves.append((line, Move.parse(match[0])))
            continue
        tagged = True
        name, value = match[1].lower(), re.sub(r"\\(.)", r"\1", match[2] or match[3] or "").strip()
        if name not in _KNOWN_TAGS:
            continue
        if name in tags and (moves or tags[name] != value):
            raise _on_line(
                line, "several-games", phrase("A second {tag} tag: a record holds one game.", tag=match[1])
            )
        tags[name] = value
        if name == "nolipanformat" and value != str(FORMAT):
            raise RecordError("newer-format", phrase("This record needs a newer version of Nolipan."))
    if not tagged and not moves:
        raise RecordError("empty-record", phrase("This record is empty."))
    return tags, moves


def _tokens(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    # Names keep their letters, so tags are read from `text`; all else from a copy in plain width.
    plain = "".join(_plain(char) for char in text)
    offset, line = 0, 1
    while offset < len(text):
        match = _TAG.match(text, offset) or MOVE_PATTERN.match(plain, offset)
        if match:
            yield line, match
        else:
            match = _COMMENT.match(plain, offset) or _PASSED_OVER.match(plain, offset)
        if match is None:
            raise _on_line(line, *_why_unreadable(plain[offset:]))
        line += match[0].count("\n")
        offset = match.end()


def _plain(char: str) -> str:
    return char if char == "½" else unicodedata.normalize("NFKC", char)[0]


def _why_unreadable(rest: str) -> tuple[str, Phrase]:
    if rest.startswith("{"):
        return "unclosed-comment", phrase("A comment is opened and never closed.")
    if rest.startswith("["):
        return "unreadable-tag", phrase('A tag is written like [Board "savanna"].')
    return "unreadable-move", phrase(
        "“{text}” is not a move. Write one like d3-d4.", text=excerpt(rest.split()[0])
    )


def _on_line(line: int, code: str, cause: Phrase) -> RecordError:
    return RecordError(code, phrase("Line {line}: {cause}", line=line, cause=cause))


def _start(tags: dict[str, str]) -> Position:
    name, layout = tags.get("board"), tags.get("layout")
    board = board_from_layout(name or "board", layout) if layout else Board.named(name or "savanna")
    standard = Position.start(board)
    if not tags.get("start"):
        return standard
    start = Position.parse(tags["start"], board=board)
    if tags.get("board") and start.board != standard.board:
        raise RecordError("board-mismatch", phrase("The Board and Start tags name different boards."))
    return start


def _resigned(tags: dict[str, str]) -> Player | None:
    match tags.get("resigned", "").lower():
        case "yellow":
            return "yellow"
        case "blue":
            return "blue"
        case "":
            return None
    raise RecordError("unreadable-tag", phrase("The Resigned tag is “yellow” or “blue”."))
