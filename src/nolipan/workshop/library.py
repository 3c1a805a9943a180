"""The boards and tile sets that a visitor can pick: the built-in ones by name, and saved ones by id."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from nolipan.errors import NolipanError
from nolipan.games.tusks.diagrams import diagram
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.pharaoh import TileSet, tiles
from nolipan.pharaoh.tiles import read_tile_set
from nolipan.runtime.offload import Offload
from nolipan.runtime.referee import View
from nolipan.runtime.visitor import Visitor
from nolipan.tusks import Board, words
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.board_file import board_from_code
from nolipan.workshop.designs import Design, DesignKind, Designs
from nolipan.workshop.saving import Origin, is_saved, new_id


@dataclass(frozen=True)
class DesignLibrary:
    """The designs that one visitor can use.

    Whoever opens a class's private link may be the same teacher, a colleague or a stand-in. So those who
    teach a class can use and copy each other's designs, but only a design's maker can change it.
    """

    store: Designs
    visitor: Visitor
    offload: Offload
    class_id: str = ""

    async def own(self) -> list[Design]:
        return await self.store.of(self.visitor.id)

    async def shared(self) -> list[Design]:
        return await self.store.shared_with(self.visitor.id, self.class_id)

    async def titles(self, kind: DesignKind) -> dict[str, Phrase | str]:
        """Return the name of everything that can be picked, by its key. No design is parsed."""
        built_in = words.BOARD_NAMES if kind == "boards" else tiles.BUILT_IN
        own = {design.id: design.name for design in await self.own() if design.kind == kind}
        names = set(own.values())
        shared = {
            design.id: phrase("{name} (shared)", name=design.name) if design.name in names else design.name
            for design in await self.shared()
            if design.kind == kind
        }
        return {**built_in, **own, **shared}

    async def board_pictures(self) -> dict[str, View]:
        """Return a picture of every board that can be picked, by its key."""
        saved = [design for design in (*await self.own(), *await self.shared()) if design.kind == "boards"]
        return await self.offload(pictures_of, saved) if saved else pictures_of(())

    async def board(self, key: str) -> Board:
        """Return the board with this key, which may also be a whole board as a link carries it."""
        if "|" in key:
            return board_from_code(key)
        return Board.parse((await self.saved("boards", key)).text) if is_saved(key) else Board.named(key)

    async def tile_set(self, key: str) -> TileSet:
        if is_saved(key):
            return read_tile_set((await self.saved("tiles", key)).text, trusted=True)
        return TileSet.named(key)

    async def saved(self, kind: DesignKind, key: str) -> Design:
        """Return a design that the visitor may read. The server's owner may read any."""
        found = await self.store.of(None if self.visitor.owner else self.visitor.id, key)
        for design in found or await self.store.shared_with(self.visitor.id, self.class_id, key):
            if design.kind == kind:
                return design
        raise _not_in_workshop()

    async def is_own(self, key: str) -> bool:
        return bool(await self.store.of(self.visitor.id, key))

    async def keep(self, made: Board | TileSet, origin: Origin, draft_id: str = "") -> str:
        """Save a design over the visitor's own that it began from, or else as a new one. Return its key."""
        kind: DesignKind = "boards" if isinstance(made, Board) else "tiles"
        design = Design(new_id(self.visitor.id, kind, draft_id), kind, made.name, str(made), time.time())
        return (await self.store.save(design, self.visitor.id, origin.decide)).id

    async def delete(self, kind: DesignKind, key: str) -> None:
        """Delete one of the visitor's own designs. The server's owner may delete any."""
        design = await self.saved(kind, key)
        if not (self.visitor.owner or await self.is_own(key)):
            raise _not_in_workshop()
        await self.store.delete(design.id)


def _not_in_workshop() -> NolipanError:
    return NolipanError("no-such-page", phrase("That board or tile set is not in your workshop."))


def pictures_of(saved: Sequence[Design]) -> dict[str, View]:
    """Return a picture and a summary of each built-in board, and of each board among `saved`."""
    boards = {name: Board.named(name) for name in BUILT_IN}
    boards |= {one.id: Board.parse(one.text) for one in saved if one.kind == "boards"}
    return {
        key: {**diagram(board), "summary": board.variant.summary(len(board.points))}
        for key, board in boards.items()
    }


def tile_sets_of(saved: Sequence[Design]) -> dict[str, TileSet]:
    """Return each tile set among `saved`, and then each built-in one, by its key."""
    tile_sets = {one.id: read_tile_set(one.text, trusted=True) for one in saved if one.kind == "tiles"}
    return tile_sets | {name: TileSet.named(name) for name in tiles.BUILT_IN}
