"""The stored plan of play at tables. Its events are the games' own, each inside an `AtTable`."""

from dataclasses import dataclass
from typing import Literal

from nolipan.pharaoh.game import Rules


@dataclass(frozen=True)
class TablesPlan:
    rules: Rules
    size: int
    way: Literal["tables"] = "tables"
