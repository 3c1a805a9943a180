"""Writes a record's tags, and its moves with their comments, glyphs and variations."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from nolipan.i18n.phrases import excerpt, phrase
from nolipan.tusks.annotations import Annotation, Branch, tree_of
from nolipan.tusks.errors import RecordError
from nolipan.tusks.pieces import Move
from nolipan.tusks.record_text import GLYPH, escape_comment

_WIDTH = 78


def tag_line(name: str, value: str) -> str:
    """Return a tag as a line. Raises RecordError if its name is not one word."""
    if not re.fullmatch(r"\w+", name):
        raise RecordError("unreadable-tag", phrase('A tag is written like [Board "savanna"].'))
    escaped = re.sub(r'([\\"“”])', r"\\\1", " ".join(value.splitlines()))
    return f'[{name} "{escaped}"]\n'


def move_text(moves: Sequence[Move], annotations: Mapping[str, Annotation]) -> str:
    """Return all that follows the tags. Lines are wrapped between moves, and never inside a comment."""
    root = tree_of(moves, annotations)
    game = [str(move) for move in moves]
    words = [*_comment(root.annotation.before), *root.annotation.glyphs, *_remarks(root.annotation)]
    words += _onward(root, 1, len(game))
    # A variation replaces the move before it, so one that goes on from the game's end repeats that move.
    end = root.at(game)
    for move, branch in end.children.items():
        repeated = [f"{len(game)}.{game[-1]}"] if game else []
        words += _bracketed([*repeated, *_variation(move, branch, len(game) + 1)])
    return _wrapped(words)


def _onward(branch: Branch, number: int, last: int | None = None) -> Iterator[str]:
    """Yield the main way on from a branch, up to the move numbered `last`, with the alternatives to it."""
    while branch.children and (last is None or number <= last):
        (move, branch), *others = branch.children.items()
        yield from _move(move, branch.annotation, number)
        for other in others:
            yield from _bracketed(_variation(*other, number))
        number += 1


def _variation(move: str, branch: Branch, number: int) -> list[str]:
    return [*_move(move, branch.annotation, number), *_onward(branch, number + 1)]


def _move(move: str, annotation: Annotation, number: int) -> list[str]:
    glyphs, played = list(annotation.glyphs), str(Move.parse(move))
    if glyphs and not glyphs[0].strip("!?"):
        played += glyphs.pop(0)
    # Each move is numbered: turns do not come in pairs when a player is stuck.
    before = _comment(annotation.before)
    numbered = [f"{number}.", *before, played] if before else [f"{number}.{played}"]
    return [*numbered, *glyphs, *_remarks(annotation)]


def _remarks(annotation: Annotation) -> list[str]:
    for glyph in annotation.glyphs:
        if not GLYPH.fullmatch(glyph):
            reason = phrase("“{text}” is not a glyph. Write one like !? or $1.", text=excerpt(glyph))
            raise RecordError("unreadable-glyph", reason)
    return [*_comment(annotation.comment), *annotation.unread]


def _comment(text: str) -> list[str]:
    return [f"{{{escape_comment(text.strip())}}}"] if text.strip() else []


def _bracketed(words: list[str]) -> list[str]:
    words[0] = f"({words[0]}"
    words[-1] += ")"
    return words


def _wrapped(words: Iterable[str]) -> str:
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < _WIDTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)
