"""A board, a position or a game as the command line names it."""

import re
from pathlib import Path
from typing import Annotated

from nolipan.cli.options import argument
from nolipan.errors import NolipanError
from nolipan.files import disk, textfile
from nolipan.i18n.phrases import phrase
from nolipan.tusks import Position, Record
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.board_file import load_board
from nolipan.tusks.position import start_or_position
from nolipan.tusks.record import MAX_BYTES

# A list, so that a position works with or without quotes around its three parts.
PositionWords = Annotated[
    list[str], argument("POSITION", phrase("A position, or a board's name or .toml file for its start."))
]


def read_record(path: Path) -> Record:
    return Record.parse(disk.read_file(path, MAX_BYTES))


def read_position(parts: list[str]) -> Position:
    """A position's text, a board for its start, or the end of the game in a record's file."""
    return read_game(parts).positions()[-1]


def record_path(parts: list[str]) -> Path | None:
    """Return the record's file that these words name: a `.tusks` file, or another that holds no board."""
    text = " ".join(parts)
    if text.lower().endswith(".tusks"):
        return Path(text)
    # Notepad adds `.txt` to a name, and `play --save` takes any name.
    is_other_file = text not in BUILT_IN and not text.lower().endswith(".toml") and disk.is_path(text)
    return Path(text) if is_other_file and _may_be_record(Path(text)) else None


def _may_be_record(path: Path) -> bool:
    """Tell whether a file is text with no `key =` line, which every board's file has."""
    try:
        text = textfile.decode(disk.read_file(path, MAX_BYTES))
    except NolipanError:
        return False
    return not re.search(r"""^[ \t]*["']?\w+["']?[ \t]*=""", text, re.MULTILINE)


def read_game(parts: list[str]) -> Record:
    if path := record_path(parts):
        return read_record(path)
    text = " ".join(parts)
    if disk.is_path(text.strip()):
        return Record(Position.start(load_board(text.strip())))
    # A board's file stands before a position on it, or in the place of its name.
    if found := re.fullmatch(r"(.+\.toml)\s+(?:\S+\s+)?(\S+\s+\S+)", text.strip(), re.IGNORECASE):
        board = load_board(found[1])
        return Record(Position.parse(f"{board.word} {found[2]}", board=board))
    return Record(start_or_position(text))
