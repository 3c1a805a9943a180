"""The action that starts play at tables. The pupils then send the game's own actions."""

from typing import Literal

from pydantic import Field

from nolipan.classroom.activities.pharaoh import StartPharaoh
from nolipan.pharaoh.game import MAX_SEATS


class StartTables(StartPharaoh):
    """Seats the pupils as `tables` lists them, or else at random at tables of about `size`."""

    type: Literal["start-tables"] = "start-tables"
    size: int = Field(4, ge=2, le=MAX_SEATS)
    tables: list[list[int]] | None = None
    expert: bool = False
