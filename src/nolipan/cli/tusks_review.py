"""The command `nolipan tusks review`, which finds the mistakes in a recorded game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from nolipan.cli.console import print_json, say, worded
from nolipan.cli.live import show_rounds
from nolipan.cli.options import AsJson, argument
from nolipan.cli.tusks_engine import Memory, Seconds, Threads, assessment_in_words, load_engine
from nolipan.cli.tusks_play import ending_as_data, ending_in_words
from nolipan.cli.tusks_reading import read_record
from nolipan.i18n.phrases import phrase
from nolipan.tusks import Record, engine, turning_point
from nolipan.tusks.engine.findings import ReviewedMove, TurningPoint
from nolipan.tusks.engine.limits import DEFAULT_MEMORY
from nolipan.tusks.explaining import how_it_turned, what_it_cost, why, won_throughout
from nolipan.tusks.pieces import PLAYERS, Move, Player
from nolipan.tusks.words import PLAYER_NAMES

_VERDICTS = {"mistake": phrase("Mistake."), "doubtful": phrase("Doubtful.")}


def review(
    file: Annotated[Path, argument("FILE", phrase("A game's record."))],
    seconds: Seconds = engine.REVIEW_SECONDS,
    threads: Threads = 1,
    memory: Memory = DEFAULT_MEMORY,
    as_json: AsJson = False,
) -> None:
    record = read_record(file)
    ending = record.ending()
    load_engine()

    def report(latest: Sequence[ReviewedMove]) -> None:
        if as_json:
            print_json(
                {
                    "start": str(record.start),
                    "players": {player: _player_as_data(record, player) for player in PLAYERS},
                    "ending": ending_as_data(ending),
                    "moves": [_as_data(one) for one in latest],
                    "turning_point": _turning_as_data(turning_point(latest, ending)),
                }
            )
            return
        if named := [player for player in PLAYERS if getattr(record, player)]:
            say(" · ".join(_player_in_words(record, player) for player in named))
        say("\n".join(_lines(latest)) or phrase("The record has no moves."))
        say(ending_in_words(ending) if ending else phrase("The game is unfinished."))
        if summary := won_throughout(latest):
            say(summary)
        if turn := turning_point(latest, ending):
            one = latest[turn.ply]
            where = phrase(
                "The turning point was move {number}, {move}.", number=turn.ply + 1, move=one.played.move
            )
            say(" ".join(map(worded, [where, *how_it_turned(turn, one)])))

    show_rounds(engine.review(record, seconds, threads=threads, memory=memory), _lines, report)


def _player_in_words(record: Record, player: Player) -> str:
    level = record.computer_level(player)
    name = worded(phrase("Computer, level {level}", level=level)) if level else getattr(record, player)
    return f"{worded(PLAYER_NAMES[player])}: {name}"


def _player_as_data(record: Record, player: Player) -> dict[str, object]:
    return {"name": getattr(record, player), "level": record.computer_level(player)}


def _lines(moves: Sequence[ReviewedMove]) -> list[str]:
    lines = []
    for number, one in enumerate(moves, 1):
        colour = worded(PLAYER_NAMES[one.position.turn or "yellow"])
        lines.append(f"{number:2}. {colour:6} {one.played.move!s:7} {assessment_in_words(one.played)}")
        if one.verdict:
            notes = [
                " ".join(map(worded, (_VERDICTS[one.verdict], what_it_cost(one), why(one)))),
                worded(phrase("What it allows: {line}", line=_spelled(one.punishment or [one.played.move]))),
                worded(phrase("Better: {line}", line=_spelled(_better_line(one)))),
            ]
            lines += [f"      {note}" for note in notes]
    return lines


def _better_line(one: ReviewedMove) -> Sequence[Move]:
    return one.line or [one.best.move]


def _spelled(line: Sequence[Move]) -> str:
    return " ".join(map(str, line))


def _turning_as_data(turn: TurningPoint | None) -> dict[str, object] | None:
    return {**vars(turn), "better": turn.better and str(turn.better)} if turn else None


def _as_data(one: ReviewedMove) -> dict[str, object]:
    return {
        **vars(one.played),
        "move": str(one.played.move),
        "practical": one.glance.after if one.glance else one.played.practical,
        "player": one.position.turn,
        "mistake": one.verdict == "mistake",
        "doubtful": one.verdict == "doubtful",
        "better": [str(move) for move in _better_line(one)] if one.verdict else None,
        "why": f"{worded(what_it_cost(one))} {worded(why(one))}" if one.verdict else None,
    }
