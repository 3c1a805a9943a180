"""The action that starts a tournament. The pupils then send the game's own actions."""

from typing import Literal, Self

from pydantic import Field

from nolipan.classroom.lesson.actions import Designs, Start
from nolipan.tusks import Board
from nolipan.tusks.engine.levels import LEVELS


class StartTournament(Start):
    type: Literal["start-tournament"] = "start-tournament"
    board: str = "savanna"
    rounds: int = Field(4, ge=1, le=15)
    minutes: int = Field(0, ge=0, le=60)
    level: int = Field(1, ge=LEVELS[0], le=LEVELS[-1])
    _found: Board | None = None

    async def with_designs(self, designs: Designs) -> Self:
        action = self.model_copy()
        action._found = await designs.board(self.board)
        return action

    @property
    def chosen_board(self) -> Board:
        return self._found or Board.named(self.board)
