"""The workshop's heavy work. Each job runs in a worker process, and yields what a page shows."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import prod
from typing import Any, TypedDict, TypeVar

from nolipan import pharaoh
from nolipan.errors import NolipanError
from nolipan.files import textfile, tomlfile
from nolipan.i18n.phrases import Phrase
from nolipan.pharaoh import TileSet, chances
from nolipan.pharaoh import playtest as simulation
from nolipan.pharaoh.dice import Dice
from nolipan.pharaoh.tiles import read_tile_set, tile_set_from_data
from nolipan.simulation.estimates import Figure
from nolipan.tusks import Board, assessing
from nolipan.tusks.engine.limits import Signal, Watch

_Item = TypeVar("_Item")
_REPORT_SECONDS = 0.25


class OddsView(TypedDict):
    done: float  # the share of the counting that is finished
    rolls: int
    counts: dict[int, int] | None  # once done, how many rolls make each number


class FigureView(TypedDict):
    """An estimate. `texts` and `bar` each have the mean, then the two ends of its interval."""

    label: Phrase
    texts: Sequence[str]
    bar: list[float]  # from 0 to 1


class MeasuredView(TypedDict):
    games: int  # played so far
    total: int
    figures: list[FigureView]
    conclusions: Sequence[Phrase]


def odds(faces: Dice, operations: str, cancel: Signal) -> Iterator[OddsView]:
    for done, counts in _paced(chances.counting(faces, operations), cancel):
        yield {"done": done, "rolls": prod(faces), "counts": dict(counts) if done == 1 else None}


def design(choices: Mapping[str, Any], cancel: Signal) -> Iterator[TileSet]:
    _count_odds(choices["dice"], choices["operations"], cancel)
    yield pharaoh.design(**choices)


def checked(data: Mapping[str, object], cancel: Signal) -> Iterator[TileSet]:
    unchecked = tile_set_from_data(data, trusted=True)
    _count_odds(unchecked.dice, unchecked.operations, cancel)
    yield tile_set_from_data(data)


def read_upload(content: str | bytes, cancel: Signal) -> Iterator[tuple[str, Board | TileSet | Phrase]]:
    """Yield a file's text with the board or tile set that it holds, or with the reason why it is neither."""
    text = textfile.decode(content)
    found: Board | TileSet | Phrase
    try:
        keys = tomlfile.read(text, NolipanError, "bad-design").values
        if "dice" in keys or "tiles" in keys:
            unchecked = read_tile_set(text, trusted=True)
            _count_odds(unchecked.dice, unchecked.operations, cancel)
            found = TileSet.parse(text)
        else:
            found = Board.parse(text)
    except NolipanError as error:
        found = error.reason
    yield text, found


def playtest(data: Mapping[str, object], cancel: Signal) -> Iterator[MeasuredView]:
    for found in _paced(simulation.playtest(next(checked(data, cancel))), cancel):
        yield _measured(found.games, simulation.GAMES, simulation.figures(found))


def assess(board: Board, cancel: Signal) -> Iterator[MeasuredView]:
    for report in _paced(assessing.assess(board, cancel=cancel), cancel):
        conclusions = assessing.conclusions(report, board) if report.games == assessing.GAMES else []
        yield _measured(report.games, assessing.GAMES, assessing.figures(report, board), conclusions)


def _count_odds(faces: Dice, operations: str, cancel: Signal) -> None:
    """Count the odds ahead of need, making way for other jobs, since four large dice take seconds."""
    watch = Watch(cancel=cancel)
    for _ in chances.counting(faces, operations):
        watch.check()


def _measured(
    games: int, total: int, figures: Sequence[Figure], conclusions: Sequence[Phrase] = ()
) -> MeasuredView:
    return {
        "games": games,
        "total": total,
        "figures": [
            {
                "label": figure.label,
                "texts": figure.texts,
                "bar": [min(1, max(0, value / figure.scale)) for value in vars(figure.estimate).values()],
            }
            for figure in figures
        ],
        "conclusions": conclusions,
    }


def _paced(items: Iterable[_Item], cancel: Signal) -> Iterator[_Item]:
    """Yield only a few of the items each second, but always the last one."""
    watch, reported, held = Watch(cancel=cancel), time.monotonic(), []
    for item in items:
        watch.check()
        held = [item]
        if time.monotonic() - reported >= _REPORT_SECONDS:
            yield held.pop()
            reported = time.monotonic()
    yield from held
