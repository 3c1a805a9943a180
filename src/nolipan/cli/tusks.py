"""`nolipan tusks`."""

from typing import Annotated

import typer

from nolipan import tusks
from nolipan.cli import tusks_play
from nolipan.cli.console import AsJson, print_json, say, worded
from nolipan.cli.tusks_play import describe, read_position
from nolipan.errors import NolipanError
from nolipan.phrases import excerpt, phrase
from nolipan.tusks.words import PLAYER_NAMES

app = typer.Typer(rich_markup_mode=None)

_DEFAULT_DEPTH = 3
# A list, so that a position works with or without quotes around its three parts.
_PositionWords = Annotated[
    list[str],
    typer.Argument(metavar="POSITION", help=worded(phrase("A position, or a board's name for its start."))),
]


@app.command(help=worded(phrase("Draw a position.")))
def show(words: _PositionWords, as_json: AsJson = False) -> None:
    position = read_position(words)
    if not as_json:
        describe(position)
        say(str(position))
        return
    outcome = position.outcome()
    stacks = zip(position.board.points, position.stacks, strict=True)
    print_json(
        {
            "position": str(position),
            "board": position.board.name,
            "turn": position.turn,
            "stacks": {point.name: stack._asdict() for point, stack in stacks if stack},
            "outcome": outcome and vars(outcome),
        }
    )


@app.command(help=worded(phrase("List the legal moves.")))
def moves(words: _PositionWords, as_json: AsJson = False) -> None:
    position = read_position(words)
    legal = [str(move) for move in position.legal_moves()]
    if as_json:
        print_json({"position": str(position), "moves": legal})
    else:
        say("\n".join(legal) or phrase("The game is over."))


@app.command(help=worded(phrase("Find the best move in a given time.")))
def best(
    words: _PositionWords,
    seconds: Annotated[float, typer.Option(help=worded(phrase("How long to think.")))] = 1.0,
    as_json: AsJson = False,
) -> None:
    position = read_position(words)
    move = str(tusks.best_move(position, seconds))
    if as_json:
        print_json({"position": str(position), "move": move})
    else:
        say(move)


@app.command(help=worded(phrase("Find the exact result. Above 24 stacks this can take hours.")))
def solve(words: _PositionWords, as_json: AsJson = False) -> None:
    position = read_position(words)
    solution = tusks.solve(position)
    if as_json:
        print_json(
            {"position": str(position), "value": solution.value, "move": solution.move and str(solution.move)}
        )
    elif position.turn is None:
        describe(position)
    else:
        values = {"colour": PLAYER_NAMES[position.turn], "move": solution.move}
        results = {
            1: phrase("{colour} wins with {move}.", **values),
            0: phrase("{colour} draws with {move}.", **values),
            -1: phrase("{colour} loses, whatever the move.", **values),
        }
        say(results[solution.value])


@app.command(help=worded(phrase("Count the move sequences of a given length.")))
def perft(
    words: _PositionWords,
    depth: Annotated[
        int, typer.Option(help=worded(phrase("The length. It may also follow the position.")))
    ] = _DEFAULT_DEPTH,
    as_json: AsJson = False,
) -> None:
    # What follows a whole position is the depth, unless it is rows that follow a board's name.
    if len(words) > 1 and (words[-1].isdecimal() or ("/" not in words[-1] and _is_position(words[:-1]))):
        depth = _read_depth(words.pop())
    position = read_position(words)
    count = tusks.perft(position, depth)
    if as_json:
        print_json({"position": str(position), "depth": depth, "count": count})
    else:
        say(str(count))


def _is_position(words: list[str]) -> bool:
    try:
        read_position(words)
    except NolipanError:
        return False
    return True


def _read_depth(text: str) -> int:
    if not text.isdecimal():
        raise NolipanError(
            "bad-depth", phrase("The depth is a whole number, not “{text}”.", text=excerpt(text))
        )
    return int(text)


app.command("play", help=worded(phrase("Play in the terminal.")))(tusks_play.play)
