"""A board, a position or a game as the command line names it."""

import re
from pathlib import Path
from typing import Annotated

from nolipan.cli.options import argument
from nolipan.files import disk
from nolipan.i18n.phrases import phrase
from nolipan.tusks import Position, Record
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
    """A position's text, a board for its start, or the end of the game in a `.tusks` file."""
    return read_game(parts).positions()[-1]


def record_path(parts: list[str]) -> Path | None:
    """Return the `.tusks` file that these words name, if they name one."""
    text = " ".join(parts)
    return Path(text) if text.lower().endswith(".tusks") else None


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
