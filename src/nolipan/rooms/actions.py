"""What a browser can ask of a room."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from nolipan.phrases import excerpt, phrase
from nolipan.rooms.seats import RefusedError


class _Action(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    id: str = Field(pattern=r"^[\w-]{1,40}$")


class Sit(_Action):
    type: Literal["sit"] = "sit"
    name: str = ""


class FreeSeat(_Action):
    type: Literal["free-seat"] = "free-seat"
    seat: int


class Begin(_Action):
    type: Literal["begin"] = "begin"


class Rematch(_Action):
    type: Literal["rematch"] = "rematch"


class AtPly(_Action):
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


class Resign(_Action):
    type: Literal["resign"] = "resign"
    seat: int


class InRound(_Action):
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

_ADAPTER: TypeAdapter[Action] = TypeAdapter(Annotated[Action, Field(discriminator="type")])


def read_action(message: object) -> Action:
    try:
        return _ADAPTER.validate_python(message)
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        field = excerpt(str(place[-1])) if len(place) > 1 else "type"
        raise RefusedError(
            "bad-message", phrase("The message's “{field}” is missing or wrong.", field=field)
        ) from error
