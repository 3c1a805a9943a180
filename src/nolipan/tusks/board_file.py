"""A board as text: its TOML file, the same keys in a stored game, and one line for a record or a link."""

import re
import string
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import get_args

from nolipan.files import disk, tomlfile
from nolipan.files.textfile import normalized
from nolipan.files.tomlfile import Table, quoted
from nolipan.i18n.phrases import Phrase, excerpt, phrase
from nolipan.tusks.board import BUILT_IN, MAX_POINTS, Board, Grid, Point, Scoring
from nolipan.tusks.errors import BoardError, NotationError
from nolipan.tusks.pieces import COLOUR_OF_LETTER, Move, Stack

FORMAT = 1
_MOST_ACROSS = len(string.ascii_lowercase)  # rows, and places in a row
_DEFAULT_HERD = 4
_CODE = "bad-board"


def load_board(name: str) -> Board:
    """A built-in board by its name, or any other by its file's path."""
    if name in BUILT_IN or not disk.is_path(name):
        return Board.named(name)
    return read_board(disk.read_file(Path(name), tomlfile.MAX_BYTES))


def read_board(content: str | bytes) -> Board:
    return _from_table(tomlfile.read(content, BoardError, _CODE))


def board_from_data(data: Mapping[str, object]) -> Board:
    return _from_table(Table(data, BoardError, _CODE))


def board_to_data(board: Board) -> dict[str, str | int | list[str]]:
    """The keys of the board's file, so that a game can keep the board that it was played on."""
    data: dict[str, str | int | list[str]] = {
        "format": FORMAT,
        "name": board.name,
        "grid": board.grid,
        "scoring": board.scoring,
        "herd": board.herd,
        "start": _diagram(board),
    }
    return data | {"cuts": cut_names(board)} if board.cuts else data


def write_board(board: Board) -> str:
    cuts = f"cuts = [{', '.join(map(quoted, cut_names(board)))}]\n" if board.cuts else ""
    return (
        f'format = {FORMAT}\nname = {quoted(board.name)}\ngrid = "{board.grid}"\n'
        f'scoring = "{board.scoring}"\nherd = {board.herd}\nstart = """\n{_diagram(board)}\n"""\n{cuts}'
    )


def layout_of(board: Board) -> str:
    """All but the name, in one line whose spaces may be reflowed."""
    rows = _diagram(board).replace(" ", "_").replace("\n", "/")
    return " ".join([board.grid, board.scoring, str(board.herd), rows, *cut_names(board)])


def board_from_layout(name: str, layout: str) -> Board:
    if len(parts := layout.split()) < 4:
        raise BoardError(_CODE, phrase("A layout has a grid, a scoring, a herd's size and rows."))
    grid, scoring, herd, rows, *cuts = parts
    start = rows.replace("_", " ").replace("/", "\n")
    return board_from_data(
        {"name": name, "grid": grid, "scoring": scoring, "herd": herd, "start": start, "cuts": cuts}
    )


def board_code(board: Board) -> str:
    """What a link carries, so that it opens anywhere and outlives the board. Empty for a built-in one."""
    return "" if board.is_built_in else f"{board.name}|{layout_of(board)}"


def board_from_code(code: str) -> Board:
    name, _, layout = code.rpartition("|")
    return board_from_layout(name, layout)


def _diagram(board: Board) -> str:
    lines = [""] * len(board.rows)
    for point, stack in zip(board.points, board.start, strict=True):
        lines[point.row] = lines[point.row].ljust(point.column) + str(stack or ".")
    return "\n".join(lines)


def cut_names(board: Board) -> list[str]:
    return ["-".join(board.points[end].name for end in cut) for cut in sorted(board.cuts)]


def _from_table(table: Table) -> Board:
    table.check_format(FORMAT, phrase("This board needs a newer version of Nolipan."))
    table.check_keys("format", "name", "grid", "scoring", "herd", "start", "cuts")
    name = table.name()
    grid: Grid = table.choice("grid", get_args(Grid))
    scoring: Scoring = table.choice("scoring", get_args(Scoring))
    herd = table.number("herd", 2, MAX_POINTS, _DEFAULT_HERD)
    whole = _reused(Board(name, grid, scoring, herd, *_read_diagram(table, grid)))
    cuts = frozenset(_read_cut(table, whole, text) for text in table.texts("cuts"))
    board = _reused(replace(whole, cuts=cuts))
    if not any(board.start[one] and board.start[other] for one, other in board.paths):
        raise table.fault("start", phrase("No elephant can move: none has another beside it on a line."))
    return board


@lru_cache(maxsize=16)
def _reused(board: Board) -> Board:
    """Return an equal board that was read lately, so that a tournament's games share its tables of lines."""
    return board


def _read_diagram(table: Table, grid: Grid) -> tuple[tuple[Point, ...], tuple[Stack | None, ...]]:
    lines = normalized("NFKC", table.text("start")).upper().expandtabs(2).split("\n")
    opening = table.lines.get("start")
    # TOML drops a line break that comes straight after the quotation marks.
    first_line = opening and opening + table.source[opening - 1].endswith(('"""', "'''"))
    rows = [(offset, line) for offset, line in enumerate(lines) if line.strip()]
    count = len("".join("".join(lines).split()))
    if not 2 <= count <= MAX_POINTS:
        cause = phrase("A board has 2 to {most} points, not {found}.", most=MAX_POINTS, found=count)
        raise table.fault("start", cause)
    indent = min(len(line) - len(line.lstrip()) for _, line in rows)
    if len(rows) > _MOST_ACROSS or max(len(line.rstrip()) for _, line in rows) - indent > 2 * _MOST_ACROSS:
        raise table.fault(
            "start", phrase("A board is at most {most} points high and wide.", most=_MOST_ACROSS)
        )
    points: list[Point] = []
    start: list[Stack | None] = []
    for row, (offset, line) in enumerate(rows):
        for place, found in enumerate(re.finditer(r"\S", line[indent:]), 1):
            points.append(Point(f"{string.ascii_lowercase[row]}{place}", row, found.start()))
            if fault := _fault_at(points[-1], found[0], points[0], grid):
                raise table.fault("start", fault[1], line=first_line and first_line + offset, code=fault[0])
            start.append(None if found[0] == "." else Stack(COLOUR_OF_LETTER[found[0]], 1))
    return tuple(points), tuple(start)


def _fault_at(point: Point, mark: str, first: Point, grid: Grid) -> tuple[str, Phrase] | None:
    if mark not in (".", *COLOUR_OF_LETTER):
        return _CODE, phrase(
            "{point} is “{text}”. A point is Y, B, N or a dot.", point=point.name, text=excerpt(mark)
        )
    if (point.column - first.column + (point.row if grid == "triangular" else 0)) % 2 == 0:
        return None
    rule = (
        phrase("Put one space between points, and shift each row by one space from the last.")
        if grid == "triangular"
        else phrase("Put one space between points, and each straight under the one above.")
    )
    return "ragged-diagram", phrase(
        "The diagram is ragged: {point} is off the grid. {rule}", point=point.name, rule=rule
    )


def _read_cut(table: Table, whole: Board, text: str) -> tuple[int, int]:
    try:
        move = Move.parse(text)
        one, other = sorted((whole.index_of[move.origin], whole.index_of[move.target]))
        if (one, other) in whole.paths:
            return one, other
    except (NotationError, KeyError):
        pass
    cause = phrase("The cut “{text}” does not name two neighbours, like a1-a2.", text=excerpt(text))
    raise table.fault("cuts", cause, line=table.line_of("cuts", re.escape(text)))
