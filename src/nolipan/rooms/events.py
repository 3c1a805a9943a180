"""Everything that can happen in a room, as it is stored. A released field keeps its meaning."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, JsonValue, TypeAdapter

from nolipan.errors import NolipanError
from nolipan.pharaoh.facts import Fact
from nolipan.pharaoh.game import Rules
from nolipan.phrases import phrase
from nolipan.rooms.seats import Seat
from nolipan.tusks.pieces import Player
from nolipan.tusks.scoring import Outcome

FORMAT = 1


@dataclass(frozen=True)
class TusksSetup:
    board: dict[str, str | int]
    start: str
    shuffled: bool = False
    game: Literal["tusks"] = "tusks"


@dataclass(frozen=True)
class PharaohSetup:
    rules: Rules
    best_before: int | None = None
    game: Literal["pharaoh"] = "pharaoh"


@dataclass(frozen=True)
class Opened:
    """Always a room's first event. `seed` is secret; `code` is set if friends can join."""

    setup: Annotated[TusksSetup | PharaohSetup, Field(discriminator="game")]
    seats: tuple[Seat, ...]
    host: str
    seed: str
    code: str | None = None
    kind: Literal["opened"] = "opened"


@dataclass(frozen=True)
class SeatChanged:
    index: int
    seat: Seat
    kind: Literal["seat-changed"] = "seat-changed"


@dataclass(frozen=True)
class Began:
    """Play began. Seats that were still vacant are gone."""

    kind: Literal["began"] = "began"


@dataclass(frozen=True)
class RematchAsked:
    visitor: str
    kind: Literal["rematch-asked"] = "rematch-asked"


@dataclass(frozen=True)
class RematchOpened:
    room: str
    kind: Literal["rematch-opened"] = "rematch-opened"


@dataclass(frozen=True)
class Paused:
    """`seat` asked for it, or is None when no person was connected."""

    seat: int | None
    kind: Literal["paused"] = "paused"


@dataclass(frozen=True)
class Resumed:
    kind: Literal["resumed"] = "resumed"


@dataclass(frozen=True)
class Moved:
    move: str
    position: str
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True)
class UndoAsked:
    player: Player
    kind: Literal["undo-asked"] = "undo-asked"


@dataclass(frozen=True)
class UndoDeclined:
    kind: Literal["undo-declined"] = "undo-declined"


@dataclass(frozen=True)
class Undone:
    """The game went back to where `ply` moves had been played."""

    ply: int
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True)
class Resigned:
    player: Player
    kind: Literal["resigned"] = "resigned"


@dataclass(frozen=True)
class Scored:
    outcome: Outcome
    kind: Literal["scored"] = "scored"


Event = (
    Opened
    | SeatChanged
    | Began
    | RematchAsked
    | RematchOpened
    | Paused
    | Resumed
    | Moved
    | UndoAsked
    | UndoDeclined
    | Undone
    | Resigned
    | Scored
    | Fact
)

_ADAPTER: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])


def encode(event: Event) -> JsonValue:
    data: JsonValue = _ADAPTER.dump_python(event, mode="json")
    return data


def decode(data: JsonValue, version: int) -> Event:
    if version != FORMAT:
        raise NolipanError("newer-format", phrase("This game was saved by a newer version of Nolipan."))
    return _ADAPTER.validate_python(data)
