"""The explorer: what the dice on a real table can make, and whether a proof is right."""

import re

from pydantic import BaseModel

from nolipan import pharaoh
from nolipan.errors import NolipanError
from nolipan.files.textfile import normalized
from nolipan.i18n.phrases import excerpt, phrase
from nolipan.runtime.offload import Offload
from nolipan.runtime.referee import View


class Question(BaseModel):
    """The explorer's form, as it was typed, so that one that is refused can be shown again whole."""

    die: list[str] = []
    operations: list[str] = []
    proof: str = ""
    target: str = ""
    tiles: str = "standard"


async def explorer_page(
    asked: Question, tile_set: pharaoh.TileSet, offload: Offload
) -> tuple[View, NolipanError | None]:
    """Solve the dice and judge the proof. Return the page's values, and the fault in the form if any."""
    found = verdict = fault = None
    chosen = "".join(asked.operations) if asked.tiles == "standard" else ""
    operations = chosen or tile_set.operations
    try:
        if asked.die:
            dice = [_number(text) for text in asked.die if text.strip()]
            found = await offload(pharaoh.solutions, dice, operations=operations)
            if asked.proof.strip():
                verdict = pharaoh.judge(asked.proof, dice, _target(asked.target), operations=operations)
    except NolipanError as error:
        fault = error
    return {
        "asked": asked,
        "colours": {tile.number: tile.colour for tile in tile_set.tiles},
        "operations": operations,
        "found": found,
        "verdict": verdict,
        "problem": fault and fault.reason,
    }, fault


def _target(text: str) -> int:
    if not text.strip():
        raise NolipanError("no-target", phrase("Give the number of the tile that the sum should make."))
    return _number(text)


def _number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", plain := normalized("NFKC", text).strip()):
        raise NolipanError("not-a-number", phrase("“{text}” is not a whole number.", text=excerpt(text)))
    return int(plain)
