"""The tags in which a record keeps the clocks of a game between friends."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

from nolipan.games.events import TusksSetup
from nolipan.i18n.phrases import phrase
from nolipan.tusks.errors import RecordError
from nolipan.tusks.pieces import Player
from nolipan.tusks.record import Record

_WHOLE_TIME = "TimeControl"
_TIME_LEFT: dict[Player, str] = {"yellow": "YellowClock", "blue": "BlueClock"}
_SECONDS = re.compile(r"[0-9]{1,5}")


def clock_tags(seconds: float, left: Mapping[Player, float]) -> tuple[tuple[str, str], ...]:
    """Return the tags for each player's whole time and the time left, rounded up as a clock shows it."""
    times = {_WHOLE_TIME: seconds} | {_TIME_LEFT[player]: time for player, time in left.items()}
    return tuple((name, str(math.ceil(time))) for name, time in times.items())


def with_clocks_of(record: Record, setup: TusksSetup) -> TusksSetup:
    """Return the setup with the record's clocks, if any. Raises `RecordError` for an unreadable one."""
    tags = {name.lower(): value for name, value in record.tags}
    whole = tags.get(_WHOLE_TIME.lower(), "")
    # Other programs also write such things as “-” and “300+2” there, and those records open without clocks.
    if not (_SECONDS.fullmatch(whole) and int(whole)):
        return setup
    left: dict[Player, float] = {}
    for player, name in _TIME_LEFT.items():
        if not _SECONDS.fullmatch(time := tags.get(name.lower(), whole)):
            reason = phrase("The {tag} tag is the seconds left, as a whole number such as 90.", tag=name)
            raise RecordError("unreadable-tag", reason)
        left[player] = int(time)
    return replace(setup, seconds=int(whole), seconds_left=left)
