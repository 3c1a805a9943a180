"""Turns a record into the draft that the analysis board edits, and a draft back into a record."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Annotated, TypedDict

from pydantic import BaseModel, Field

from nolipan.errors import NolipanError
from nolipan.files import textfile
from nolipan.i18n.phrases import phrase
from nolipan.learning.lines import LineView, MoveTexts, line_view, played
from nolipan.learning.study import tag_of
from nolipan.tusks import Annotation, Position, Record
from nolipan.tusks.annotations import Branch, tree_of
from nolipan.tusks.board import MAX_POINTS
from nolipan.tusks.pieces import Player
from nolipan.tusks.record import MAX_BYTES

MAX_MOVES = 5000  # with all the variations; the draft of so many still fits in one post


class AnnotationView(TypedDict):
    comment: str
    glyphs: list[str]
    before: str
    unread: list[str]


class NodeView(AnnotationView):
    """The start or one move. It follows the latest node whose `ply` is one less."""

    ply: int
    move: str  # empty at the start
    mover: Player | None


class DraftView(TypedDict):
    header: str  # the record without annotations, which the page only hands back
    title: str
    names: dict[Player, str]
    game: list[str]  # the moves of the main line
    hasResult: bool  # so further moves are a variation, and not more of the game
    nodes: list[NodeView]


class OpenedStudyView(TypedDict):
    """All that the analysis board begins with."""

    line: LineView  # to the position that it shows first
    draft: DraftView
    id: str | None  # if it is saved
    revision: str


class Node(BaseModel):
    """A `NodeView` that a page sends back."""

    ply: int = Field(ge=0, le=MAX_POINTS)
    move: Annotated[str, Field(pattern=r"^([a-z][0-9]{1,2}-[a-z][0-9]{1,2})?$")]
    comment: str = ""
    glyphs: tuple[str, ...] = ()
    before: str = ""
    unread: tuple[str, ...] = ()


class Draft(BaseModel):
    """A `DraftView` that a page sends back."""

    header: str
    title: str
    game: MoveTexts
    nodes: list[Node] = Field(fail_fast=True)


def opened(
    record: Record, moves: str = "", study_id: str | None = None, revision: str = ""
) -> OpenedStudyView:
    """Describe a record for the board, showing `moves`. Raises NolipanError if it is too long."""
    nodes = list(islice(_nodes(tree_of(record.moves, record.annotations), record.start), MAX_MOVES + 2))
    _check_length(len(nodes) - 1)
    draft: DraftView = {
        "header": str(replace(record, annotations={})),
        "title": tag_of(record, "title"),
        "names": {"yellow": record.yellow, "blue": record.blue},
        "game": [str(move) for move in record.moves],
        "hasResult": bool(record.ending() or tag_of(record, "result")),
        "nodes": nodes,
    }
    line = line_view(played(record.start, moves.split()))
    return {"line": line, "draft": draft, "id": study_id, "revision": revision}


def record_of(draft: Draft) -> Record:
    """Return the record as its file would be read. Raises NolipanError if it is wrong or too large."""
    _check_length(len(draft.nodes) - 1)
    record = Record.parse(draft.header)
    if (moves := played(record.start, draft.game).moves) != record.moves:
        # The result was that of another game.
        tags = tuple(tag for tag in record.tags if tag[0].lower() != "result")
        record = replace(record, moves=moves, resigned=None, out_of_time=None, counted=False, tags=tags)
    line: list[str] = []
    annotations = {}
    for node in draft.nodes:
        line[node.ply :] = [node.move]
        annotations[" ".join(line).strip()] = Annotation(node.comment, node.glyphs, node.before, node.unread)
    record = replace(record, tags=_titled(record, draft.title.strip()), annotations=annotations)
    text = textfile.decode(str(record), drop_controls=True)
    if len(text.encode()) > MAX_BYTES:
        reason = phrase("A study is at most {size} KB. Shorten its comments.", size=MAX_BYTES // 1024)
        raise NolipanError("study-too-large", reason)
    return Record.parse(text)


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        reason = phrase("A study has at most {most} moves, with its variations.", most=MAX_MOVES)
        raise NolipanError("study-too-large", reason)


def _titled(record: Record, title: str) -> tuple[tuple[str, str], ...]:
    tags = list(record.tags)
    place = next((place for place, (name, _) in enumerate(tags) if name.lower() == "title"), len(tags))
    tags[place : place + 1] = [("Title", title)] if title else []
    return tuple(tags)


def _nodes(
    branch: Branch, position: Position, ply: int = 0, move: str = "", mover: Player | None = None
) -> Iterator[NodeView]:
    said = branch.annotation
    yield {
        "ply": ply,
        "move": move,
        "mover": mover,
        "comment": said.comment,
        "glyphs": list(said.glyphs),
        "before": said.before,
        "unread": list(said.unread),
    }
    for next_move, child in branch.children.items():
        yield from _nodes(child, position.play(next_move), ply + 1, next_move, position.turn)
