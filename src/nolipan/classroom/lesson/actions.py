"""What a pupil or a teacher can ask of a lesson. A pupil at a table sends that game's own actions."""

from typing import Literal, Self

from pydantic import Field

from nolipan.classroom.lesson.events import Ranking
from nolipan.games import actions as game
from nolipan.pharaoh.designing import narrowed
from nolipan.pharaoh.game import MAX_SEATS
from nolipan.pharaoh.operations import ALL, checked_operations
from nolipan.pharaoh.tiles import TileSet
from nolipan.runtime.message import Message
from nolipan.tusks import Board
from nolipan.tusks.engine.levels import LEVELS

MAX_PUPILS = 60
MAX_TEAMS = 10


class Join(Message):
    """`namesake` says that the pupil is not the one who already has this name."""

    type: Literal["join"] = "join"
    name: str
    namesake: bool = False


class Pick(Message):
    """With no pupil, it drops a request for a seat."""

    type: Literal["pick"] = "pick"
    pupil: int | None


class Leave(Message):
    """The pupil picked or typed the wrong name."""

    type: Literal["leave"] = "leave"


class InRound(Message):
    """`round` is the mark that the sender's view had, so that a stale action is refused."""

    round: str


class Answer(InRound):
    type: Literal["answer"] = "answer"
    slot: int
    text: str


class SitOut(InRound):
    type: Literal["sit-out"] = "sit-out"


class Command(Message):
    """Only the teacher may send these."""


class StartPharaoh(Command):
    """`operations` narrow the standard tiles. Any other set has its own, and the server looks it up."""

    tiles: str = "standard"
    operations: str = ALL
    _found: TileSet | None = None

    def with_tiles(self, tile_set: TileSet) -> Self:
        action = self.model_copy()
        action._found = tile_set
        return action

    @property
    def tile_set(self) -> TileSet:
        if self.tiles == "standard":
            return narrowed(checked_operations(self.operations))
        return self._found or TileSet.named(self.tiles)


class StartRace(StartPharaoh):
    type: Literal["start-race"] = "start-race"
    rounds: int = Field(10, ge=1, le=50)
    seconds: int = Field(60, ge=5, le=600)
    winners: int = Field(0, ge=0, le=MAX_PUPILS)
    penalty: bool = True
    teams: list[str] | None = None


class StartTables(StartPharaoh):
    """Without `tables`, the class is split at random into tables of about `size`."""

    type: Literal["start-tables"] = "start-tables"
    size: int = Field(4, ge=2, le=MAX_SEATS)
    tables: list[list[int]] | None = None
    expert: bool = False


class StartTournament(Command):
    type: Literal["start-tournament"] = "start-tournament"
    board: str = "savanna"
    rounds: int = Field(4, ge=1, le=15)
    minutes: int = Field(0, ge=0, le=60)
    level: int = Field(1, ge=LEVELS[0], le=LEVELS[-1])
    _found: Board | None = None

    def with_board(self, board: Board) -> Self:
        action = self.model_copy()
        action._found = board
        return action

    @property
    def chosen_board(self) -> Board:
        return self._found or Board.named(self.board)


class LessonCommand(Command):
    type: Literal["hold", "release", "lock", "unlock", "end-activity", "end-lesson"]


class RoundCommand(Command, InRound):
    type: Literal["next", "practise", "start-clock", "extend", "skip", "step-back"]


class Claim(Command, InRound):
    type: Literal["claim"] = "claim"
    team: int
    slot: int
    text: str


class Strike(Command, InRound):
    type: Literal["strike"] = "strike"
    team: int


class Rename(Command):
    type: Literal["rename"] = "rename"
    pupil: int
    name: str


class Remove(Command):
    type: Literal["remove"] = "remove"
    pupil: int


class AnswerMove(Command):
    type: Literal["answer-move"] = "answer-move"
    request: int
    allow: bool


class MoveWork(Command):
    """Credits pieces of work to the pupil `to`. Any that were struck count again."""

    type: Literal["move-work"] = "move-work"
    work: list[str] = Field(min_length=1)
    to: int


class StrikeWork(Command):
    """Makes pieces of work count for nobody."""

    type: Literal["strike-work"] = "strike-work"
    work: list[str] = Field(min_length=1)


class Merge(Command):
    """Says that `pupil` is really `into`, who gets all their work and their device."""

    type: Literal["merge"] = "merge"
    pupil: int
    into: int


class UndoCorrection(Command):
    """Undoes the latest move, strike or merge. It is named by its number, so that two taps undo only one."""

    type: Literal["undo-correction"] = "undo-correction"
    correction: int


class ChooseRanking(Command):
    type: Literal["choose-ranking"] = "choose-ranking"
    ranking: Ranking


class ChooseAddress(Command):
    type: Literal["choose-address"] = "choose-address"
    address: str = Field(max_length=300, pattern=r"^https?://[!-~]+$")


Start = StartRace | StartTables | StartTournament
RegisterCommand = Rename | Remove | AnswerMove
Correction = MoveWork | StrikeWork | Merge | UndoCorrection
Action = (
    Join
    | Pick
    | Leave
    | Answer
    | SitOut
    | Start
    | LessonCommand
    | RoundCommand
    | Claim
    | Strike
    | RegisterCommand
    | Correction
    | ChooseRanking
    | ChooseAddress
    | game.Action
)
