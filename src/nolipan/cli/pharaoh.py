"""`nolipan pharaoh`."""

import re
from typing import Annotated

import typer

from nolipan import pharaoh
from nolipan.cli.console import AsJson, Seed, print_json, say, worded
from nolipan.pharaoh.bots import LEVELS
from nolipan.pharaoh.dice import Dice, DiceError
from nolipan.phrases import excerpt, phrase

app = typer.Typer(rich_markup_mode=None)

_NOT_CORRECT = 1


# Without the setting, a proof that begins with a minus sign would be taken for an option.
@app.command(help=worded(phrase("Judge a proof.")), context_settings={"ignore_unknown_options": True})
def check(
    expression: Annotated[str, typer.Argument(metavar="EXPRESSION", help='"(5-2)x11"')],
    dice: Annotated[str, typer.Option(help=worded(phrase("The roll, like 2,5,11.")))],
    target: Annotated[int, typer.Option(help=worded(phrase("The tile's number.")))],
    as_json: AsJson = False,
) -> None:
    verdict = pharaoh.judge(expression, _read_dice(dice), target)
    if as_json:
        print_json({"verdict": verdict.code, "correct": verdict.correct, "message": worded(verdict.reason)})
    else:
        say(f"{verdict.code}: {worded(verdict.reason)}")
    if not verdict.correct:
        raise typer.Exit(_NOT_CORRECT)


@app.command(help=worded(phrase("List every number that a roll makes, and how.")))
def solve(
    dice: Annotated[list[str], typer.Argument(metavar="DICE", help=worded(phrase("The roll, like 2 5 11.")))],
    as_json: AsJson = False,
) -> None:
    roll = _read_dice(" ".join(dice))
    found = pharaoh.solutions(roll)
    if as_json:
        print_json({"dice": roll, "solutions": found})
        return
    for number, expressions in found.items():
        say(f"{number:>4} = {'   '.join(expressions)}")


@app.command(help=worded(phrase("Play in the terminal.")))
def play(
    computers: Annotated[
        int, typer.Option(min=0, max=4, help=worded(phrase("How many computer players; 0 to play alone.")))
    ] = 1,
    level: Annotated[
        int, typer.Option(min=1, max=LEVELS[-1], help=worded(phrase("The computer's level.")))
    ] = 1,
    expert: Annotated[
        bool, typer.Option("--expert", help=worded(phrase("Take several tiles in a round.")))
    ] = False,
    seed: Seed = None,
) -> None:
    from nolipan.cli.pharaoh_play import TerminalGame  # the other commands start faster without the rooms

    TerminalGame(computers, level, expert=expert, seed=seed).play()


def _read_dice(text: str) -> Dice:
    words = re.findall(r"[^\s,，]+", text)
    for word in words:
        if not word.isdecimal() or len(word) > 9:
            raise DiceError("die-value", phrase("“{text}” is not a number on a die.", text=excerpt(word)))
    return tuple(map(int, words))
