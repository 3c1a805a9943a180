"""The record of a game, and its text format (`.tusks`), which is laid out like chess's PGN."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Self

from nolipan.errors import NolipanError
from nolipan.files import textfile
from nolipan.i18n.phrases import phrase
from nolipan.tusks.annotations import Annotation, read_annotations
from nolipan.tusks.board import Board
from nolipan.tusks.board_file import board_from_layout, layout_of
from nolipan.tusks.ending import Ending
from nolipan.tusks.errors import RecordError
from nolipan.tusks.pieces import Move, Player
from nolipan.tusks.position import Position
from nolipan.tusks.record_text import OWN_TAGS, Scanned, scan
from nolipan.tusks.record_writing import move_text, tag_line
from nolipan.tusks.words import LEVEL_NAMES

FORMAT = 2
MAX_BYTES = 256 * 1024

_RESULTS: dict[Player | None, str] = {"yellow": "1-0", "blue": "0-1", None: "1/2-1/2"}


def computer_name(level: int) -> str:
    """Return the name that a record gives the computer, the same in every language."""
    return f"Nolipan {level}"


@dataclass(frozen=True)
class Record:
    """A legal game, finished or not. `str()` writes it and `Record.parse` reads it.

    A game may end before its last possible move: a player has `resigned` or is `out_of_time`, or a
    teacher stopped it and it was `counted` as it stood.

    `tags` are the names and values of the tags that have no field here. `annotations` maps a line from the
    start, such as `"d3-d4 c3-c2"` or `""`, to what is said about its last move. A line that leaves the game's
    moves is a variation. Records of the same game are equal, whatever their tags and annotations.
    """

    start: Position = field(default_factory=Position.start)
    moves: tuple[Move, ...] = ()
    yellow: str = ""
    blue: str = ""
    resigned: Player | None = None
    out_of_time: Player | None = None
    counted: bool = False
    _: KW_ONLY
    tags: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)
    annotations: Mapping[str, Annotation] = field(default_factory=dict, compare=False, repr=False)
    _tag_order: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def parse(cls, content: str | bytes) -> Self:
        """Read a record's text, or the bytes of its file in any usual encoding.

        Raises `RecordError` if it is unreadable, too large or has an illegal move.
        """
        if len(content) > MAX_BYTES:
            raise RecordError(
                "record-too-large", phrase("A record is at most {size} KB.", size=MAX_BYTES // 1024)
            )
        try:
            scanned = scan(textfile.decode(content))
            tags, moves = scanned.tags, scanned.moves
            position = start = _start(tags)
        except NolipanError as error:
            raise RecordError(error.code, error.reason) from error
        for number, (line, move) in enumerate(moves, 1):
            try:
                position = position.play(move)
            except NolipanError as error:
                reason = phrase(
                    "Line {line}, move {number} ({move}): {cause}",
                    line=line,
                    number=number,
                    move=move,
                    cause=error.reason,
                )
                raise RecordError(error.code, reason) from error
        game = cls(
            start,
            tuple(move for _, move in moves),
            tags.get("yellow", ""),
            tags.get("blue", ""),
            *(_early_ending(tags) if position.turn else (None, None, False)),
        )
        return replace(
            game,
            tags=_other_tags(scanned, game),
            annotations=read_annotations(start, scanned.items),
            _tag_order=tuple(name.lower() for name, _ in scanned.written_tags),
        )

    def positions(self) -> list[Position]:
        """Return the starting position, followed by the position after each move."""
        positions = [self.start]
        for move in self.moves:
            positions.append(positions[-1].play(move))
        return positions

    def ending(self) -> Ending | None:
        """Return how the game ended and who won, or None if it is unfinished."""
        last = self.positions()[-1]
        outcome = last.board.variant.score(last.stacks) if self.counted else last.outcome()
        return Ending.of(
            outcome, counted=last.turn is not None, resigned=self.resigned, out_of_time=self.out_of_time
        )

    def computer_level(self, player: Player) -> int | None:
        """Return the level at which the computer played this colour, or None if a person played it."""
        name = self.yellow if player == "yellow" else self.blue
        return next((level for level in LEVEL_NAMES if name == computer_name(level)), None)

    def __str__(self) -> str:
        header = "".join(tag_line(*tag) for tag in _in_order(self._all_tags(), self._tag_order))
        return f"{header}\n{move_text(self.moves, self.annotations)}\n"

    def _needs_format_2(self) -> bool:
        """A reader of version 1 misses two of the endings, and refuses variations and glyphs."""
        game = f"{' '.join(map(str, self.moves))} "
        return bool(self.out_of_time or self.counted) or any(
            one.glyphs or one.unread or not game.startswith(f"{line} ".lstrip())
            for line, one in self.annotations.items()
        )

    def _all_tags(self) -> list[tuple[str, str]]:
        ending = self.ending()
        claimed = next((value for name, value in self.tags if name.lower() == "result"), "*")
        own = {
            "NolipanFormat": str(FORMAT) if self._needs_format_2() else "1",
            "Board": self.start.board.name,
            "Layout": "" if self.start.board.is_built_in else layout_of(self.start.board),
            "Start": "" if self.start == Position.start(self.start.board) else str(self.start),
            "Yellow": self.yellow,
            "Blue": self.blue,
            "Resigned": self.resigned,
            "OutOfTime": self.out_of_time,
            "Counted": "yes" if self.counted else "",
            "Result": _RESULTS[ending.winner] if ending else claimed,
        }
        others = [(name, value) for name, value in self.tags if name.lower() not in (*OWN_TAGS, "result")]
        return [(name, value) for name, value in own.items() if value] + others


def _other_tags(scanned: Scanned, game: Record) -> tuple[tuple[str, str], ...]:
    """Return the tags that the game does not give. A result is one, if the moves do not show it."""
    claims_result = scanned.tags.get("result", "*") != "*" and not game.ending()
    given = OWN_TAGS if claims_result else (*OWN_TAGS, "result")
    return tuple((name, value) for name, value in scanned.written_tags if name.lower() not in given)


def _in_order(tags: list[tuple[str, str]], order: tuple[str, ...]) -> list[tuple[str, str]]:
    """Put tags in the order of these lower-case names. The rest follow, but the version leads."""
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    for place, name in enumerate(order if "nolipanformat" in order else ("nolipanformat", *order)):
        places[name].append(place)

    def place_of(tag: tuple[str, str]) -> int:
        left = places[tag[0].lower()]
        return left.popleft() if left else len(order) + 1

    return sorted(tags, key=place_of)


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


def _loser(tags: dict[str, str], name: str) -> Player | None:
    match tags.get(name.lower(), "").lower():
        case "yellow":
            return "yellow"
        case "blue":
            return "blue"
        case "":
            return None
    raise RecordError("unreadable-tag", phrase("The {tag} tag is “yellow” or “blue”.", tag=name))


def _early_ending(tags: dict[str, str]) -> tuple[Player | None, Player | None, bool]:
    """Return who resigned, who ran out of time, and whether the game was counted as it stood."""
    counted = tags.get("counted", "").lower()
    if counted not in ("yes", "no", ""):
        raise RecordError("unreadable-tag", phrase("The Counted tag is “yes” or “no”."))
    found = _loser(tags, "Resigned"), _loser(tags, "OutOfTime"), counted == "yes"
    if sum(map(bool, found)) > 1:
        reason = phrase("A game has one ending. Keep one of the tags Resigned, OutOfTime and Counted.")
        raise RecordError("several-endings", reason)
    return found
