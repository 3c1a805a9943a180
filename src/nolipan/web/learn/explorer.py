"""The explorer: what the dice on a real table can make, and whether a proof is right."""

import asyncio
import re
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel

from nolipan import pharaoh
from nolipan.errors import NolipanError
from nolipan.files.textfile import normalized
from nolipan.i18n.phrases import excerpt, phrase
from nolipan.web.common.rendering import page, status_of
from nolipan.web.security.fair_play import check_may_analyse
from nolipan.web.workshop.shelf import CurrentShelf

router = APIRouter()


class _Asked(BaseModel):
    """All as it was typed, so that a form that is refused comes back whole."""

    die: list[str] = []
    operations: list[str] = []
    proof: str = ""
    target: str = ""
    tiles: str = "standard"


@router.get("/pharaoh/explorer", dependencies=[Depends(check_may_analyse)])
async def explorer(request: Request, shelf: CurrentShelf, asked: Annotated[_Asked, Query()]) -> Response:
    found = verdict = problem = None
    tile_set, status = await shelf.tile_set(asked.tiles), 200
    chosen = "".join(asked.operations) if asked.tiles == "standard" else ""
    operations = chosen or tile_set.operations
    try:
        if asked.die:
            dice = [_number(text) for text in asked.die if text.strip()]
            found = await asyncio.to_thread(pharaoh.solutions, dice, operations=operations)
            if asked.proof.strip():
                verdict = pharaoh.judge(asked.proof, dice, _target(asked.target), operations=operations)
    except NolipanError as error:
        problem, status = error.reason, status_of(error)
    colours = {tile.number: tile.colour for tile in tile_set.tiles}
    values = {
        "asked": asked,
        "tile_sets": await shelf.titles("tiles"),
        "operations": operations,
        "found": found,
        "verdict": verdict,
        "problem": problem,
    }
    return page(request, "learn/explorer.html", status, colours=colours, **values)


def _target(text: str) -> int:
    if not text.strip():
        raise NolipanError("no-target", phrase("Give the number of the tile that the sum should make."))
    return _number(text)


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", plain := normalized("NFKC", text).strip()):
        raise NolipanError("not-a-number", phrase("“{text}” is not a whole number.", text=excerpt(text)))
    return int(plain)
