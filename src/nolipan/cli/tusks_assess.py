"""`nolipan tusks assess`."""

from dataclasses import asdict
from typing import Annotated

import typer

from nolipan.cli.console import AsJson, Seed, worded
from nolipan.cli.measuring import Games, measure
from nolipan.cli.tusks_engine import wake_engine
from nolipan.i18n.phrases import phrase
from nolipan.tusks import assessing
from nolipan.tusks.assessing import BoardReport
from nolipan.tusks.board_file import load_board
from nolipan.tusks.engine.levels import TOP_LEVEL


def assess(
    name: Annotated[
        str, typer.Argument(metavar="BOARD", help=worded(phrase("A board's name, or its .toml file.")))
    ],
    games: Games = assessing.GAMES,
    level: Annotated[
        int, typer.Option(min=1, max=TOP_LEVEL, help=worded(phrase("The computer's level.")))
    ] = assessing.LEVEL,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    board = load_board(name)
    wake_engine()

    def as_data(report: BoardReport) -> object:
        return {"board": board.name, "level": level, **asdict(report), "mirror_pays": report.mirror_pays}

    measure(
        assessing.assess(board, games, level, seed),
        games,
        lambda report: (assessing.figures(report, board), assessing.conclusions(report, board)),
        as_data if as_json else None,
    )
