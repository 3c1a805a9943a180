"""Slow and plain answers from the readable rules, and boards that the engine was never trained on."""

import random
from functools import cache

from nolipan import tusks
from nolipan.tusks import Position
from nolipan.tusks.board_file import board_from_data


def _board(name, rows, scoring="most-herds", herd=4, grid="square", cuts=()):
    start = "\n".join(rows)
    return board_from_data(
        {
            "format": 1,
            "name": name,
            "grid": grid,
            "scoring": scoring,
            "herd": herd,
            "start": start,
            "cuts": list(cuts),
        }
    )


ODD_BOARDS = [
    _board("largest", ["Y B Y B Y B Y B", "B Y B Y B Y B Y"] * 4),
    _board("largest-tallest", ["Y B Y N Y B Y B", "B Y B Y N Y B Y"] * 4, "tallest-stack"),
    _board("pairs", ["Y B Y B", "B Y B Y"] * 2, herd=2),
    _board("sixes", ["Y B Y B Y", " B Y B Y B"] * 2, herd=6, grid="triangular"),
    _board("neutral-herds", ["Y B N B", " B N B Y", "Y Y N B", " B Y B Y"], herd=3, grid="triangular"),
    _board(
        "cut",
        ["Y B Y B Y", " B   B Y .", "Y N B Y B", " B Y B Y"],
        grid="triangular",
        cuts=["a2-a3", "b2-c3", "c4-d4"],
    ),
    _board("line", ["Y B Y B N B Y B Y Y B Y"], "tallest-stack"),
]


def random_game(board, seed):
    source = random.Random(seed)
    position = Position.start(board, seed=seed if seed % 2 else None)
    while position.turn:
        yield position
        position = position.play(source.choice(position.legal_moves()))


def small(game):
    """The last positions of a game, as far back as `plain_value` is quick."""
    return [position for position in game[-6:] if tusks.perft(position, 4) < 1500]


@cache
def plain_value(position, player):
    if outcome := position.outcome():
        return 0 if outcome.winner is None else 1 if outcome.winner == player else -1
    sign, best = (1 if position.turn == player else -1), -1
    for move in position.legal_moves():
        if (best := max(best, sign * plain_value(position.play(move), player))) == 1:
            break
    return sign * best


def value_after(position, move):
    after = position.play(move)
    value = tusks.solve(after, afresh=True).value
    return value if (after.turn or "yellow") == position.turn else -value
