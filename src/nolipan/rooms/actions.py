"""What a browser can ask of a room."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field


class Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)

    id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")


class Sit(Message):
    type: Literal["sit"] = "sit"
    name: str = ""
    hints: bool = False  # agrees to them, if the host offered


class FreeSeat(Message):
    type: Literal["free-seat"] = "free-seat"
    seat: int


class Begin(Message):
    type: Literal["begin"] = "begin"


class Rematch(Message):
    type: Literal["rematch"] = "rematch"


class AtPly(Message):
    """`ply` is how many moves the sender had seen, so that a stale action is refused."""

    ply: int


class PlayMove(AtPly):
    type: Literal["move"] = "move"
    move: str


class AskUndo(AtPly):
    type: Literal["undo"] = "undo"


class AnswerUndo(AtPly):
    type: Literal["answer-undo"] = "answer-undo"
    agree: bool


class Resign(Message):
    type: Literal["resign"] = "resign"
    seat: int


class InRound(Message):
    """`round` is the number of the round that the sender last saw, or 0 before the first."""

    round: int


class Roll(InRound):
    type: Literal["roll"] = "roll"


class Pause(InRound):
    type: Literal["pause"] = "pause"


class Resume(InRound):
    type: Literal["resume"] = "resume"


class Take(InRound):
    type: Literal["take"] = "take"
    seat: int
    slot: int


class Pass(InRound):
    type: Literal["pass"] = "pass"
    seat: int


class Prove(InRound):
    type: Literal["prove"] = "prove"
    seat: int
    slot: int
    text: str


class GiveUp(InRound):
    type: Literal["give-up"] = "give-up"
    seat: int
    slot: int


Action = (
    Sit
    | FreeSeat
    | Begin
    | Rematch
    | PlayMove
    | AskUndo
    | AnswerUndo
    | Resign
    | Roll
    | Pause
    | Resume
    | Take
    | Pass
    | Prove
    | GiveUp
)
