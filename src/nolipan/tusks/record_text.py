"""Splits a record's text into its tags and the moves of its game.

What PGN allows around the moves is passed over: numbers, comments, variations, glyphs and the result.
Text that would lose moves or join two games that way is refused. The work is linear in the text's length.
"""

import re
import unicodedata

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
# The tags that we read, and two that every game of a PGN file has. A second value means a second game.
_SINGLE_TAGS = (
    *("nolipanformat", "board", "layout", "start", "yellow", "blue", "resigned", "outoftime", "counted"),
    *("event", "result"),
)


def scan(text: str) -> tuple[dict[str, str], list[tuple[int, Move]]]:
    """Return the tags by their lower-case names, and each move of the game with its line's number.

    Raises RecordError for unreadable text, for a second game, and for a later version of the format.
    """
    scanner = _Scanner(text)
    while scanner.offset < len(text):
        scanner.read_next()
    if not scanner.tags and not scanner.moves:
        raise RecordError("empty-record", phrase("This record is empty."))
    return scanner.tags, scanner.moves


class _Scanner:
    """Reads a record's text from left to right, collecting its tags and moves."""

    def __init__(self, text: str) -> None:
        self.tags: dict[str, str] = {}
        self.moves: list[tuple[int, Move]] = []
        self.offset = 0
        self._line = 1
        # Names keep their letters, so tags are read from the text, and all else from a copy in plain width.
        self._text = text
        self._plain = text.translate({ord(char): _plain(char) for char in set(text)})
        self._game_is_closed = False
        self._list_ends_at = 0  # the end of the last line on which `;` or `#` stood between moves

    def read_next(self) -> None:
        if self._take(_SPACE) or self._take(_BULLET) or self._take_comment():
            return
        if self._take(_RESULT):
            self._game_is_closed = bool(self.moves)
        elif number := self._take(_NUMBER):
            # A pair of moves may share the number 1, but a third move cannot have it.
            self._game_is_closed |= number[1] == "1" and len(self.moves) >= 2
        elif move := MOVE_PATTERN.match(self._plain, self.offset):
            self._add_move(move)
        elif tag := self._match_tag():
            self._add_tag(tag)
        elif self._plain[self.offset] == "(":
            self._pass_variation()
        elif not (self._take(_GLYPHS) or self._take_line_comment()):
            raise self._refusal(*_why_unreadable(self._plain[self.offset :]))

    def _add_move(self, move: re.Match[str]) -> None:
        if self._game_is_closed:
            raise self._refusal(
                "several-games",
                phrase("{move} comes after the end of the game: a record holds one game.", move=move[0]),
            )
        self.moves.append((self._line, Move.parse(move[0])))
        self._advance(move.end())

    def _match_tag(self) -> re.Match[str] | None:
        """Match a tag, but not moves in square brackets, which look like a tag without quotation marks."""
        tag = _TAG.match(self._text, self.offset)
        unquoted_and_unknown = tag and tag[2] is None and tag[1].lower() not in _SINGLE_TAGS
        return None if tag and unquoted_and_unknown and MOVE_PATTERN.search(tag[0]) else tag

    def _add_tag(self, tag: re.Match[str]) -> None:
        name, value = tag[1].lower(), re.sub(r"\\(.)", r"\1", tag[2] or tag[3] or "").strip()
        if name in self.tags and name in _SINGLE_TAGS and (self.moves or self.tags[name] != value):
            raise self._refusal(
                "several-games", phrase("A second {tag} tag: a record holds one game.", tag=tag[1])
            )
        if name == "nolipanformat" and value not in _READABLE_FORMATS:
            raise RecordError("newer-format", phrase("This record needs a newer version of Nolipan."))
        self.tags[name] = value
        self._game_is_closed = bool(self.moves)
        self._advance(tag.end())

    def _take_comment(self) -> bool:
        comment = _COMMENT.match(self._plain, self.offset)
        if comment is None:
            return False
        # A comment that lacks its `}` would end with the next comment, and swallow the moves between.
        if MOVE_PATTERN.search(comment[0].rpartition("{")[0]):
            raise self._refusal(*_why_unreadable("{"))
        self._advance(comment.end())
        return True

    def _take_line_comment(self) -> bool:
        """Pass over a comment to the end of its line, or only over its sign if moves follow that."""
        if self.offset < self._list_ends_at and self._plain[self.offset] in ";#":
            self._advance(self.offset + 1)
            return True
        comment = _LINE_COMMENT.match(self._plain, self.offset)
        if comment and self._is_list_of_moves(comment[0]):
            self._list_ends_at = comment.end()
        elif comment:
            self._advance(comment.end())
        return comment is not None

    def _is_list_of_moves(self, comment: str) -> bool:
        """Tell `d3-d4; c3-c2`, `d3-d4# c3-c2` and `#1 d3-d4` from a comment, even one that names moves."""
        follows_move = bool(self.moves) and self.moves[-1][0] == self._line
        if comment[0] == ";" and follows_move:
            # Once a record has listed moves this way, a mistyped one must not pass for a comment.
            is_habit = self._list_ends_at > 0 and _POINT.search(comment) is not None
            return is_habit or any(map(_is_only_moves, comment.split(";")))
        is_attached = follows_move and not self._plain[self.offset - 1].isspace()
        return comment[0] == "#" and (is_attached or comment[1:2].isdigit()) and _is_only_moves(comment)

    def _pass_variation(self) -> None:
        """Pass over a variation and those inside it. They are not checked, since they are not the game."""
        opened_on, depth = self._line, 0
        while piece := self._take(_IN_VARIATION):
            depth += (piece[0] == "(") - (piece[0] == ")")
            if depth == 0:
                return
        self._line = opened_on
        raise self._refusal("unclosed-variation", phrase("A variation is opened with “(” and never closed."))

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
