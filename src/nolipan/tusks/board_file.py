"""Converts a board to and from the forms that carry it: a path, a stored game's keys, a layout and a code."""

from collections.abc import Mapping
from pathlib import Path

from nolipan.files import disk, tomlfile
from nolipan.i18n.phrases import phrase
from nolipan.tusks.board import BAD_BOARD, BUILT_IN, FORMAT, Board, board_from_table
from nolipan.tusks.errors import BoardError
from nolipan.tusks.grid import write_diagram


def load_board(name: str) -> Board:
    """Return the built-in board of this name, or read the board file at this path."""
    if name in BUILT_IN or not disk.is_path(name):
        return Board.named(name)
    return Board.parse(disk.read_file(Path(name), tomlfile.MAX_BYTES))


def board_from_data(data: Mapping[str, object]) -> Board:
    """Validate the keys of a board's file and return the board. Raises `BoardError`."""
    return board_from_table(tomlfile.Table(data, BoardError, BAD_BOARD))


def board_to_data(board: Board) -> dict[str, str | int | list[str]]:
    """Return the keys of the board's file, so that a game can keep the board that it was played on."""
    data: dict[str, str | int | list[str]] = {
        "format": FORMAT,
        "name": board.name,
        "grid": board.grid,
        "scoring": board.scoring,
        "herd": board.herd,
        "start": write_diagram(board.points, board.start),
    }
    return data | {"cuts": board.cut_names} if board.cuts else data


def layout_of(board: Board) -> str:
    """Return everything but the board's name as one line, which survives being wrapped at its spaces."""
    rows = write_diagram(board.points, board.start).replace(" ", "_").replace("\n", "/")
    return " ".join([board.grid, board.scoring, str(board.herd), rows, *board.cut_names])


def board_from_layout(name: str, layout: str) -> Board:
    """Read what `layout_of` wrote. Raises `BoardError`."""
    if len(parts := layout.split()) < 4:
        raise BoardError(BAD_BOARD, phrase("A layout has a grid, a scoring, a herd's size and rows."))
    grid, scoring, herd, rows, *cuts = parts
    start = rows.replace("_", " ").replace("/", "\n")
    return board_from_data(
        {"name": name, "grid": grid, "scoring": scoring, "herd": herd, "start": start, "cuts": cuts}
    )


def board_code(board: Board) -> str:
    """Return the name and layout for a link that must open on any server. A built-in board needs none."""
    return "" if board.is_built_in else f"{board.name}|{layout_of(board)}"


def board_from_code(code: str) -> Board:
    """Read what `board_code` wrote. Raises `BoardError`."""
    name, _, layout = code.rpartition("|")
    return board_from_layout(name, layout)
