"""The command `nolipan tusks play`, and the text of positions and endings that other commands share."""

import os
import random
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from nolipan.cli.console import ask, say, worded
from nolipan.cli.options import Seed, argument, is_given, option
from nolipan.cli.tusks_reading import read_game, record_path
from nolipan.errors import NolipanError
from nolipan.files.disk import replacing
from nolipan.i18n.phrases import phrase
from nolipan.tusks import Move, Position, Record, words
from nolipan.tusks.drawing import diagram
from nolipan.tusks.ending import Ending
from nolipan.tusks.engine.levels import TOP_LEVEL, choose_move
from nolipan.tusks.pieces import PLAYERS, opponent
from nolipan.tusks.record import computer_name


class _Side(StrEnum):
    yellow = "yellow"
    blue = "blue"
    both = "both"


def ending_in_words(ending: Ending) -> str:
    """Say who won and why. A resignation or a loss on time comes first, since it explains the result."""
    headline, why = worded(words.headline(ending.winner)), worded(words.how_it_ended(ending))
    return f"{headline} {why}" if ending.outcome else f"{why} {headline}"


def ending_as_data(ending: Ending | None) -> dict[str, object] | None:
    return {"cause": ending.cause, "winner": ending.winner} if ending else None


def describe(position: Position, ending: Ending | None = None) -> None:
    """Print the position, and the `ending` of its game if that came before the last possible move."""
    say(diagram(position))
    if cuts := position.board.cut_names:
        say(phrase("Cut lines: {lines}", lines=", ".join(cuts)))
    variant = position.board.variant
    say(variant.standing(*(variant.points(variant.heights(position.stacks, player)) for player in PLAYERS)))
    if ending := ending or Record(position).ending():
        say(ending_in_words(ending))
    elif position.turn:
        say(phrase("{name} to move", name=words.PLAYER_NAMES[position.turn]))


def play(
    context: typer.Context,
    start: Annotated[
        list[str] | None,
        argument("[POSITION]", phrase("A board, a position, or a .tusks file to go on with.")),
    ] = None,
    colour: Annotated[_Side, option(phrase("Your colour; “both” is for two people."))] = _Side.yellow,
    level: Annotated[int, option(phrase("The computer's level."), min=1, max=TOP_LEVEL)] = 1,
    shuffle: Annotated[bool, option(phrase("Shuffle the start."), "--shuffle")] = False,
    seed: Seed = None,
    save: Annotated[Path | None, option(phrase("Keep the record in this file, after every move."))] = None,
) -> None:
    source = random.Random(seed)
    source_file = None if shuffle else record_path(start or [])
    if save:
        _check_may_write(save, source_file)
    opening = read_game(start or ["savanna"])
    if shuffle:
        opening = Record(Position.start(opening.start.board, seed=source.getrandbits(64)))
    # A saved game against the computer goes on with the same colours and level, unless others are given.
    if opening.computer_level("yellow") and not is_given(context, "colour"):
        colour = _Side.blue
    if not is_given(context, "level"):
        level = opening.computer_level("yellow") or opening.computer_level("blue") or level
    people = PLAYERS if colour == _Side.both else (colour.value,)
    say(phrase("Type a move like d3-d4, or: moves, undo, resign, quit."))
    game = opening if opening.ending() else _with_computer_named(opening, people, level)
    _save(game, save)
    with suppress(KeyboardInterrupt):  # while the computer thinks
        while later := _next_turn(game, people, level, source):
            game = later
            _save(game, save)
    if not game.ending():
        is_unsaved = not save and game.moves != opening.moves
        path = _offer_to_save(game, source_file) if is_unsaved else save or source_file
        _say_how_to_go_on(game, path, " --colour both" if colour == _Side.both else "")


def _with_computer_named(game: Record, people: tuple[str, ...], level: int) -> Record:
    """Name the computer's colour in the record, so that a review knows it. People's names are kept."""
    names = {"yellow": game.yellow, "blue": game.blue}
    for player in PLAYERS:
        if not names[player] or game.computer_level(player):
            names[player] = "" if player in people else computer_name(level)
    return replace(game, yellow=names["yellow"], blue=names["blue"])


def _next_turn(game: Record, people: tuple[str, ...], level: int, source: random.Random) -> Record | None:
    *earlier, position = game.positions()
    if position.turn and (ending := game.ending()):
        say(ending_in_words(ending))
        return None
    if position.turn and earlier and earlier[-1].turn == position.turn:
        say(words.goes_on_alone(opponent(position.turn), position.turn))
    if position.turn is None or position.turn in people:
        say()
        describe(position)
        return position.turn and _persons_turn(game, people)
    move = choose_move(position, level, source.getrandbits(32))
    say(phrase("The computer plays {move}.", move=move))
    return replace(game, moves=(*game.moves, move))


def _persons_turn(game: Record, people: tuple[str, ...]) -> Record | None:
    *earlier, position = game.positions()
    own_plies = [ply for ply, before in enumerate(earlier) if before.turn in people]
    while (answer := ask(phrase("Your move"))) is not None:
        match answer.lower():
            case "moves" | "?" | "" | "수":
                say(" ".join(map(str, position.legal_moves())))
            case "resign" | "기권":
                return replace(game, resigned=position.turn)
            case "undo" | "무르기" if own_plies:
                return replace(game, moves=game.moves[: own_plies[-1]])
            case "undo" | "무르기":
                say(phrase("You have no move to undo."))
            case _:
                try:
                    position.play(answer)
                    return replace(game, moves=(*game.moves, Move.parse(answer)))
                except NolipanError as error:
                    say(error.reason)
    return None


def _offer_to_save(game: Record, source_file: Path | None) -> Path | None:
    """Ask for a file's name until the game is saved there, and return its path, or None if none is given."""
    while name := ask(phrase("To save the game, type a name for its file (Enter for none)")):
        path = record_path([name]) or Path(f"{name}.tusks")
        try:
            _check_may_write(path, source_file)
            _save(game, path)
        except NolipanError as error:
            say(error.reason)
        else:
            return path
    return None


def _say_how_to_go_on(game: Record, path: Path | None, options: str) -> None:
    position = game.positions()[-1]
    if path:
        say(
            worded(phrase('To go on later: nolipan tusks play "{path}" --save "{path}"', path=path)) + options
        )
    else:
        resumed = position if position.board.is_built_in else f"BOARD.toml {position}"
        say(phrase('To go on later: nolipan tusks play "{position}"', position=resumed))


def _check_may_write(path: Path, source_file: Path | None) -> None:
    """Refuse to write over any file but the one that the game was read from."""
    if os.path.lexists(path) and not (source_file and source_file.resolve() == path.resolve()):
        reason = phrase("{path} already exists. Choose another name, or go on with that game.", path=path)
        raise NolipanError("file-exists", reason)


def _save(game: Record, path: Path | None) -> None:
    if path:
        with replacing(path) as file:
            file.write(str(game).encode())
