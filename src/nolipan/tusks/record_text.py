"""Splits a record's text into its tags, its moves, and the comments, glyphs and variations among them.

Numbers, separators and the result are passed over.
Text that would lose moves or join two games that way is refused. The work is linear in the text's length.
"""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from nolipan.i18n.phrases import Phrase, excerpt, phrase
from nolipan.tusks.errors import RecordError
from nolipan.tusks.pieces import MOVE_PATTERN, Move

_TAG = re.compile(r'\[\s*+(\w++)\s*+(?:["“”]((?:[^\\\n]|\\.)*?)["“”]\s*+|([^"\[\]\n]*+))\]')
_COMMENT = re.compile(r"\{[^}]*+\}")
_LINE_COMMENT = re.compile(r"[;%#].*")
_RESULT = re.compile(r"1 ?[-–:] ?0(?!\d)|0 ?[-–:] ?1(?!\d)|(?:1/2|½|0\.5) ?[-–:] ?(?:1/2|½|0\.5)|\*")
_BULLET = re.compile(r"^[*•](?= +\w)", re.MULTILINE)
_NUMBER = re.compile(r"(\d++)(?:\s*+[.):]++|(?=\s))")
_GLYPHS = re.compile(r"\$\d++|[,、.!?+=/|`~±∓⩲⩱∞□○⊕⨀↑→⇆⇄∆\-–−]++")
GLYPH = re.compile(r"\$\d++|[/\-–−]*+[!?+=~±∓⩲⩱∞□○⊕⨀↑→⇆⇄∆][!?+=/~±∓⩲⩱∞□○⊕⨀↑→⇆⇄∆\-–−]*+")
_GLYPH_OR_DASHES = re.compile(rf"({GLYPH.pattern})|[/\-–−]++")
_NUMBER_IN_VARIATION = re.compile(r"\d++\s*+[.:]*+")
# What a comment cannot hold as it is: braces of any width, and what reading a file drops or refuses.
_UNWRITABLE = re.compile(r"[{}｛｝﹛﹜︷︸\x00-\x08\r\x0e-\x1b\xad\u200b\u200e\u200f\u2060\ufeff]")
_ESCAPED = re.compile(r"&#([0-9]{1,5});")
_POINT = re.compile(r"[a-z]\d", re.IGNORECASE)
_SPACE = re.compile(r"\s++")
_IN_VARIATION = re.compile(
    r"[()]|[^(){;\n]++"
    r"|\{[^{}]*+\}"  # a bracket in a comment does not count
    rf"|;(?=[ \d.]*+{MOVE_PATTERN.pattern}[!? ]*+[;)])|;.*"  # `;` between moves, or else a comment
    r'|\n(?!\[\w+ ")',  # a tag that starts a line is the next game's
    re.IGNORECASE,
)
# All that may stand between the moves of a list, as opposed to the words of a comment.
_NO_WORDS = re.compile(rf"(?:\{{[^{{}}]*+\}}|\([^()]*+\)|{_GLYPHS.pattern}|[\s\d#*½:)])*+")
_READABLE_FORMATS = ("1", "2")
OWN_TAGS = ("nolipanformat", "board", "layout", "start", "yellow", "blue", "resigned", "outoftime", "counted")
# Every game of a PGN file has the last two. A second value means a second game.
_SINGLE_TAGS = (*OWN_TAGS, "event", "result")


class Comment(NamedTuple):
    text: str
    introduces: bool  # it is about the next move, and not the last


class Glyph(NamedTuple):
    text: str


@dataclass
class Variation:
    """All that stands in one pair of brackets. Its moves have not been checked."""

    source: str = field(repr=False)  # the whole record, since a copy for each depth would be quadratic
    start: int
    end: int = 0
    items: list["Item"] = field(default_factory=list)
    is_readable: bool = True

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]


Item = Move | Comment | Glyph | Variation


@dataclass
class Scanned:
    """The parts of a record's text."""

    tags: dict[str, str] = field(default_factory=dict)  # by their lower-case names
    written_tags: list[tuple[str, str]] = field(default_factory=list)  # in order, with any repeats
    moves: list[tuple[int, Move]] = field(default_factory=list)  # of the game, each with its line's number
    items: list[Item] = field(default_factory=list)


def scan(text: str) -> Scanned:
    """Split a record's text.

    Raises RecordError for unreadable text, for a second game, and for a later version of the format.
    """
    scanner = _Scanner(text)
    while scanner.offset < len(text):
        scanner.read_next()
    if not scanner.found.tags and not scanner.found.moves:
        raise RecordError("empty-record", phrase("This record is empty."))
    return scanner.found


def escape_comment(text: str) -> str:
    """Return a comment as it stands between braces, where `}` is written `&#125;`.

    A backslash would not do, because earlier releases end a comment at any `}`.
    """
    text = _ESCAPED.sub(
        lambda found: found[0] if _unescaped(found) == found[0] else f"&#38;{found[0][1:]}", text
    )
    return _UNWRITABLE.sub(lambda found: f"&#{ord(found[0])};", text)


def _unescaped(found: re.Match[str]) -> str:
    char = chr(int(found[1]))
    return char if char == "&" or _UNWRITABLE.match(char) else found[0]


class _Scanner:
    """Reads a record's text from left to right, collecting its parts."""

    def __init__(self, text: str) -> None:
        self.found = Scanned()
        self.offset = 0
        self._line = 1
        # Names and comments keep their letters, so they are read from the text, and all else from a copy in
        # plain width.
        self._text = text
        self._plain = text.translate({ord(char): _plain(char) for char in set(text)})
        self._game_is_closed = False
        self._list_ends_at = 0  # the end of the last line on which `;` or `#` stood between moves
        self._move_is_due = False  # a number or a bracket has come since the last move

    def read_next(self) -> None:
        if self._take(_SPACE) or self._take(_BULLET) or self._take_comment():
            return
        if self._take(_RESULT):
            self._game_is_closed = bool(self.found.moves)
        elif number := self._take(_NUMBER):
            # A pair of moves may share the number 1, but a third move cannot have it.
            self._game_is_closed |= number[1] == "1" and len(self.found.moves) >= 2
            self._move_is_due = True
        elif move := MOVE_PATTERN.match(self._plain, self.offset):
            self._add_move(move)
        elif tag := self._match_tag():
            self._add_tag(tag)
        elif self._plain[self.offset] == "(":
            self._take_variation()
        elif glyphs := self._take(_GLYPHS):
            self.found.items += self._glyphs(glyphs)
        elif not self._take_line_comment():
            raise self._refusal(*_why_unreadable(self._plain[self.offset :]))

    def _add_move(self, move: re.Match[str]) -> None:
        if self._game_is_closed:
            raise self._refusal(
                "several-games",
                phrase("{move} comes after the end of the game: a record holds one game.", move=move[0]),
            )
        self.found.moves.append((self._line, Move.parse(move[0])))
        self.found.items.append(self.found.moves[-1][1])
        self._move_is_due = False
        self._advance(move.end())

    def _match_tag(self) -> re.Match[str] | None:
        """Match a tag, but not moves in square brackets, which look like a tag without quotation marks."""
        tag = _TAG.match(self._text, self.offset)
        unquoted_and_unknown = tag and tag[2] is None and tag[1].lower() not in _SINGLE_TAGS
        return None if tag and unquoted_and_unknown and MOVE_PATTERN.search(tag[0]) else tag

    def _add_tag(self, tag: re.Match[str]) -> None:
        name, value = tag[1].lower(), re.sub(r"\\(.)", r"\1", tag[2] or tag[3] or "").strip()
        if (
            name in self.found.tags
            and name in _SINGLE_TAGS
            and (self.found.moves or self.found.tags[name] != value)
        ):
            raise self._refusal(
                "several-games", phrase("A second {tag} tag: a record holds one game.", tag=tag[1])
            )
        if name == "nolipanformat" and value not in _READABLE_FORMATS:
            raise RecordError("newer-format", phrase("This record needs a newer version of Nolipan."))
        self.found.tags[name] = value
        self.found.written_tags.append((tag[1], value))
        self._game_is_closed = bool(self.found.moves)
        self._advance(tag.end())

    def _take_comment(self) -> bool:
        comment = _COMMENT.match(self._plain, self.offset)
        if comment is None:
            return False
        # A comment that lacks its `}` would end with the next comment, and swallow the moves between.
        if MOVE_PATTERN.search(comment[0].rpartition("{")[0]):
            raise self._refusal(*_why_unreadable("{"))
        self.found.items += self._comment(comment)
        self._advance(comment.end())
        return True

    def _take_line_comment(self) -> bool:
        """Take a comment to the end of its line, or only its sign if moves follow that."""
        if self.offset < self._list_ends_at and self._plain[self.offset] in ";#":
            self._advance(self.offset + 1)
            return True
        comment = _LINE_COMMENT.match(self._plain, self.offset)
        if comment and self._is_list_of_moves(comment[0]):
            self._list_ends_at = comment.end()
        elif comment:
            self.found.items += self._comment(comment)
            self._advance(comment.end())
        return comment is not None

    def _is_list_of_moves(self, comment: str) -> bool:
        """Tell `d3-d4; c3-c2`, `d3-d4# c3-c2` and `#1 d3-d4` from a comment, even one that names moves."""
        follows_move = bool(self.found.moves) and self.found.moves[-1][0] == self._line
        if comment[0] == ";" and follows_move:
            # Once a record has listed moves this way, a mistyped one must not pass for a comment.
            is_habit = self._list_ends_at > 0 and _POINT.search(comment) is not None
            return is_habit or any(map(_is_only_moves, comment.split(";")))
        is_attached = follows_move and not self._plain[self.offset - 1].isspace()
        return comment[0] == "#" and (is_attached or comment[1:2].isdigit()) and _is_only_moves(comment)

    def _take_variation(self) -> None:
        """Take a variation and those inside it. They are not the game, so any text will do."""
        opened_on = self._line
        unclosed: list[Variation] = []
        while piece := self._take(_IN_VARIATION):
            if piece[0] == "(":
                variation = Variation(self._text, piece.start())
                (unclosed[-1] if unclosed else self.found).items.append(variation)
                unclosed.append(variation)
                self._move_is_due = True
            elif piece[0] == ")":
                unclosed.pop().end = piece.end()
                self._move_is_due = True
                if not unclosed:
                    return
            elif piece[0][0] in "{;":
                unclosed[-1].items += self._comment(piece)
            else:
                unclosed[-1].is_readable &= self._read_moves(*piece.span(), unclosed[-1].items)
        self._line = opened_on
        raise self._refusal("unclosed-variation", phrase("A variation is opened with “(” and never closed."))

    def _read_moves(self, offset: int, end: int, items: list[Item]) -> bool:
        """Add the moves and glyphs in a stretch of a variation, and return whether it has nothing else."""
        while offset < end:
            if found := _RESULT.match(self._plain, offset, end):
                items.append(Comment(found[0], self._move_is_due))
            elif found := _NUMBER_IN_VARIATION.match(self._plain, offset, end):
                self._move_is_due = True
            elif found := MOVE_PATTERN.match(self._plain, offset, end):
                items.append(Move.parse(found[0]))
                self._move_is_due = False
            elif found := _GLYPHS.match(self._plain, offset, end):
                items += self._glyphs(found)
            elif not (found := _SPACE.match(self._plain, offset, end)):
                return False
            offset = found.end()
        return True

    def _comment(self, found: re.Match[str]) -> list[Comment]:
        """Return the comment without its signs, unless it is empty."""
        text = self._text[found.start() + 1 : found.end()]
        if found[0][0] == "{":
            text = _ESCAPED.sub(_unescaped, text[:-1])
        return [Comment(text.strip(), self._move_is_due)] if text.strip() else []

    def _glyphs(self, found: re.Match[str]) -> list[Glyph]:
        """Return the glyphs in a run of signs, without the commas and dashes that only separate moves."""
        signs = unicodedata.normalize("NFKC", self._text[found.start() : found.end()])
        return [Glyph(glyph) for glyph in _GLYPH_OR_DASHES.findall(signs) if glyph]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._plain, self.offset):
            self._advance(match.end())
        return match

    def _advance(self, offset: int) -> None:
        self._line += self._plain.count("\n", self.offset, offset)
        self.offset = offset

    def _refusal(self, code: str, cause: Phrase) -> RecordError:
        return RecordError(code, phrase("Line {line}: {cause}", line=self._line, cause=cause))


def _plain(char: str) -> str:
    return char if char == "½" else unicodedata.normalize("NFKC", char)[0]


def _is_only_moves(text: str) -> bool:
    rest, moves = MOVE_PATTERN.subn(" ", text)
    return moves > 0 and _NO_WORDS.fullmatch(rest) is not None


def _why_unreadable(rest: str) -> tuple[str, Phrase]:
    if rest.startswith("{"):
        return "unclosed-comment", phrase("A comment is opened and never closed.")
    if rest.startswith("["):
        return "unreadable-tag", phrase('A tag is written like [Board "savanna"].')
    return "unreadable-move", phrase(
        "“{text}” is not a move. Write one like d3-d4.", text=excerpt(rest.split()[0])
    )
