"""What a record holds beside its game: comments, glyphs and variations, by the moves that lead to them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nolipan.errors import NolipanError
from nolipan.tusks.pieces import Move
from nolipan.tusks.position import Position
from nolipan.tusks.record_text import Comment, Glyph, Item, Variation

_DEEPEST = 100  # more variations inside each other than a game has moves


@dataclass(frozen=True)
class Annotation:
    """What a record says about one move, or about its start.

    `comment` follows the move and `before` introduces it. `glyphs` are signs such as `!?` and `$1`. `unread`
    holds the variations after it that are illegal or unreadable, each as it was written, with its brackets.
    """

    comment: str = ""
    glyphs: tuple[str, ...] = ()
    before: str = ""
    unread: tuple[str, ...] = ()


@dataclass
class Branch:
    """One move in the tree of a record's game and variations. Its first child is the main way on."""

    annotation: Annotation = Annotation()
    children: dict[str, "Branch"] = field(default_factory=dict)

    def at(self, moves: Sequence[str]) -> "Branch":
        """Return the branch that these moves lead to, adding it if it is new."""
        branch = self
        for move in moves:
            if move not in branch.children:
                branch.children[move] = Branch()
            branch = branch.children[move]
        return branch


def tree_of(moves: Sequence[Move], annotations: Mapping[str, Annotation]) -> Branch:
    """Return the start of a game, with every line that leads from it."""
    root = Branch()
    root.at([str(move) for move in moves])
    for line, annotation in annotations.items():
        root.at(line.split()).annotation = annotation
    return root


def read_annotations(start: Position, items: Sequence[Item]) -> dict[str, Annotation]:
    """Return the annotation of each move in a variation, and of each move of the game that has one."""
    reader = _Reader()
    game = _played(_Place("", start), items)
    reader.read(game, items, depth=0)
    found = {line: remarks.annotation() for line, remarks in reader.found.items()}
    in_game = {place.line for place in game}
    return {line: one for line, one in found.items() if line not in in_game or one != Annotation()}


class _Place(NamedTuple):
    line: str
    position: Position


def _played(start: _Place, items: Sequence[Item]) -> list[_Place]:
    """Return `start` and the place after each move. Raises NolipanError if one is illegal."""
    places = [start]
    for move in items:
        if isinstance(move, Move):
            line, position = places[-1]
            places.append(_Place(f"{line} {move}".lstrip(), position.play(move)))
    return places


@dataclass
class _Remarks:
    comments: list[str] = field(default_factory=list)
    glyphs: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def annotation(self) -> Annotation:
        comment, before = "\n".join(self.comments), "\n".join(self.before)
        return Annotation(comment, tuple(self.glyphs), before, tuple(self.unread))


class _Reader:
    """Gives each comment, glyph and variation to the move that it belongs to."""

    def __init__(self) -> None:
        self.found: defaultdict[str, _Remarks] = defaultdict(_Remarks)

    def read(self, places: list[_Place], items: Sequence[Item], depth: int) -> None:
        # A line's own moves are listed first, and so come before their alternatives.
        remarks, ply = [self.found[place.line] for place in places], 0
        for item in items:
            match item:
                case Move():
                    ply += 1
                case Comment(text, introduces=True) if ply + 1 < len(places):
                    remarks[ply + 1].before.append(text)
                case Comment(text):
                    remarks[ply].comments.append(text)
                case Glyph(text):
                    remarks[ply].glyphs.append(text)
                case Variation() if not self._read_variation(places[max(ply - 1, 0)], item, depth + 1):
                    remarks[ply].unread.append(item.text)

    def _read_variation(self, start: _Place, variation: Variation, depth: int) -> bool:
        """Return whether it is a legal line, and so has been read."""
        opening = next((item for item in variation.items if not isinstance(item, Comment)), None)
        if not (variation.is_readable and isinstance(opening, Move)) or depth > _DEEPEST:
            return False
        try:
            places = _played(start, variation.items)
        except NolipanError:
            return False
        self.read(places, variation.items, depth)
        return True
