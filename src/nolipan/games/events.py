"""Everything that can happen in a room, as it is stored. A released field keeps its meaning."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from nolipan.games.seats import Seat
from nolipan.pharaoh.events import GameEvent
from nolipan.pharaoh.game import Rules
from nolipan.tusks.pieces import Player
from nolipan.tusks.scoring import Outcome


@dataclass(frozen=True)
class TusksSetup:
    """A game's start. One against the computer belongs to `profile`, or else to its browser's first."""

    board: dict[str, str | int | list[str]]
    start: str
    shuffled: bool = False
    seconds: float | None = None  # on each person's clock
    casual: bool = True  # undo and rematch are allowed
    hints: bool = False  # offered between people; see HintsDeclined
    game: Literal["tusks"] = "tusks"
    profile: str | None = None
    seconds_left: dict[Player, float] | None = None  # what remains of `seconds`, in a game that was saved


@dataclass(frozen=True)
class PharaohSetup:
    """A game's rules. One with no other person belongs to `profile`.

    Without that, a solo game belongs to its browser's first profile, and any other to none.
    """

    rules: Rules
    best_before: int | None = None  # only in older logs; the best is now looked up when it is shown
    game: Literal["pharaoh"] = "pharaoh"
    profile: str | None = None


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
class SeatAdded:
    """Someone joined a game of Pharaoh Code that had begun."""

    seat: Seat
    kind: Literal["seat-added"] = "seat-added"


@dataclass(frozen=True)
class HintsDeclined:
    """Someone sat down without agreeing to hints."""

    kind: Literal["hints-declined"] = "hints-declined"


@dataclass(frozen=True)
class Began:
    """Play began. Seats that were still vacant are gone."""

    kind: Literal["began"] = "began"


@dataclass(frozen=True)
class CalledOff:
    """The last person left before the game began."""

    kind: Literal["called-off"] = "called-off"


@dataclass(frozen=True)
class ListChanged:
    """The visitor removed the game from their own list, or brought it back by playing on."""

    visitor: str
    listed: bool
    kind: Literal["list-changed"] = "list-changed"


@dataclass(frozen=True)
class RematchAsked:
    """If the game belongs to a profile, `profile` is the one that the next game will belong to."""

    visitor: str
    kind: Literal["rematch-asked"] = "rematch-asked"
    profile: str | None = None


@dataclass(frozen=True)
class RematchDeclined:
    """The visitor turned down another's offer, or withdrew their own."""

    visitor: str
    kind: Literal["rematch-declined"] = "rematch-declined"


@dataclass(frozen=True)
class RematchOpened:
    room: str
    kind: Literal["rematch-opened"] = "rematch-opened"


@dataclass(frozen=True)
class Paused:
    """The clock stopped. `seat` asked for that, or is None when no person was connected."""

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
class OutOfTime:
    player: Player
    kind: Literal["out-of-time"] = "out-of-time"


@dataclass(frozen=True)
class TimeAdded:
    seconds: float
    kind: Literal["time-added"] = "time-added"


@dataclass(frozen=True)
class Scored:
    """The game was played out, or a teacher stopped it and it was counted as it stood."""

    outcome: Outcome
    kind: Literal["scored"] = "scored"


Event = (
    Opened
    | SeatChanged
    | SeatAdded
    | HintsDeclined
    | Began
    | CalledOff
    | ListChanged
    | RematchAsked
    | RematchDeclined
    | RematchOpened
    | Paused
    | Resumed
    | Moved
    | UndoAsked
    | UndoDeclined
    | Undone
    | Resigned
    | OutOfTime
    | TimeAdded
    | Scored
    | GameEvent
)
