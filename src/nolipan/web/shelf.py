"""The boards and tile sets that a visitor can pick: the built-in ones by name, and their own by id."""

import secrets
import time
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from nolipan.errors import NolipanError
from nolipan.pharaoh import TileSet, tiles
from nolipan.pharaoh.tiles_file import read_tile_set
from nolipan.phrases import Phrase, phrase
from nolipan.rooms.seats import Visitor
from nolipan.tusks import Board, words
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.board_file import board_from_code
from nolipan.web.context import site_of, visitor_of
from nolipan.workshop.designs import MAX_DESIGNS, Design, Designs, Kind

_ID_BYTES = 10


@dataclass(frozen=True)
class Shelf:
    store: Designs
    visitor: Visitor

    async def titles(self, kind: Kind) -> dict[str, Phrase | str]:
        built_in = words.BOARD_NAMES if kind == "boards" else tiles.BUILT_IN
        return {**built_in, **{design.id: design.name for design in await self._own(kind)}}

    async def boards(self) -> dict[str, Board]:
        own = {design.id: Board.parse(design.text) for design in await self._own("boards")}
        return {name: Board.named(name) for name in BUILT_IN} | own

    async def tile_sets(self) -> dict[str, TileSet]:
        own = {design.id: read_tile_set(design.text, trusted=True) for design in await self._own("tiles")}
        return {name: TileSet.named(name) for name in tiles.BUILT_IN} | own

    async def board(self, key: str) -> Board:
        """`key` may also be a whole board, as a link carries it."""
        if "|" in key:
            return board_from_code(key)
        return Board.parse((await self.saved("boards", key)).text) if is_saved(key) else Board.named(key)

    async def tile_set(self, key: str) -> TileSet:
        if is_saved(key):
            return read_tile_set((await self.saved("tiles", key)).text, trusted=True)
        return TileSet.named(key)

    async def saved(self, kind: Kind, key: str) -> Design:
        for design in await self._own(kind, key):
            return design
        raise NolipanError("no-such-page", phrase("That board or tile set is not in your workshop."))

    async def keep(self, made: Board | TileSet, key: str = "") -> str:
        """In the place of the one with this key if that is still there, or else as a new one."""
        kind: Kind = "boards" if isinstance(made, Board) else "tiles"
        if not (is_saved(key) and await self._own(kind, key)):
            key = secrets.token_hex(_ID_BYTES)
            if len(await self.store.of(self.visitor.id)) >= MAX_DESIGNS:
                reason = phrase(
                    "A workshop holds {most} boards and tile sets. Delete one first.", most=MAX_DESIGNS
                )
                raise NolipanError("too-many-designs", reason)
        await self.store.save(Design(key, kind, made.name, str(made), time.time()), self.visitor.id)
        return key

    async def _own(self, kind: Kind, key: str | None = None) -> list[Design]:
        designs = await self.store.of(None if self.visitor.owner else self.visitor.id, key)
        return [design for design in designs if design.kind == kind]


def is_saved(key: str) -> bool:
    return len(key) == 2 * _ID_BYTES and key.isascii() and key.isalnum()


def shelf_of(connection: HTTPConnection) -> Shelf:
    return Shelf(site_of(connection).designs, visitor_of(connection))


async def _shelf(connection: HTTPConnection) -> Shelf:
    return shelf_of(connection)


CurrentShelf = Annotated[Shelf, Depends(_shelf)]
