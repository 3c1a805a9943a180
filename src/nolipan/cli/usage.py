"""Prints the `--help` pages. Typer's own have English labels, and take Hangul for half of its width."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from nolipan.cli.console import worded
from nolipan.i18n.phrases import Phrase, phrase

_Command = TyperCommand | TyperGroup
_Rows = list[tuple[str, str]]
_VALUES = {"str": "TEXT", "path": "FILE", "int": "N", "int range": "N", "float": "N"}
_WIDEST = 110


def show_help(root: TyperGroup, words: Sequence[str]) -> bool:
    """Print a command's help if the words ask for it, and return whether they did."""
    if "--help" not in words:
        return False
    command: _Command = root
    path = ["nolipan"]
    for word in words[: words.index("--help")]:
        if isinstance(command, TyperGroup):
            inner = command.commands.get(word)
            if not isinstance(inner, _Command):
                return False
            command = inner
            path.append(word)
    _print_page(command, " ".join(path))
    return True


def _print_page(command: _Command, path: str) -> None:
    from rich.console import Console  # the other commands start faster without these
    from rich.table import Table

    terminal = Console(markup=False, highlight=False, emoji=False)
    terminal.width = min(terminal.width - 2, _WIDEST)  # a Korean console draws “ and ” double width
    arguments = [one for one in command.params if isinstance(one, TyperArgument)]
    options = [one for one in command.params if isinstance(one, TyperOption)]
    inner = command.commands if isinstance(command, TyperGroup) else {}
    parts = [path, *(["COMMAND"] if inner else [one.metavar or "" for one in arguments])]
    sections: list[tuple[Phrase, _Rows]] = [
        (phrase("Commands"), [(name, one.help or "") for name, one in inner.items()]),
        (phrase("Arguments"), [(one.metavar or "", one.help) for one in arguments if one.help]),
        (
            phrase("Options"),
            [*(_row(one, command) for one in options), ("--help", worded(phrase("Show this.")))],
        ),
    ]
    with terminal.capture() as page:
        terminal.print(worded(phrase("Usage: {command} [options]", command=" ".join(parts))))
        terminal.print(f"\n{command.help}")
        for title, rows in sections:
            if not rows:
                continue
            table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True, collapse_padding=False)
            table.add_column(max_width=32, overflow="fold")
            table.add_column(overflow="fold")
            for row in rows:
                table.add_row(*row)
            terminal.print(f"\n{worded(title)}:", table, sep="\n")
    print(re.sub(r" +$", "", page.get(), flags=re.MULTILINE), end="")


def _row(option: TyperOption, command: _Command) -> tuple[str, str]:
    name, _ = option.get_help_record(typer.Context(command)) or ("", "")
    name = re.sub(r"<(.*)>", lambda kind: _VALUES.get(kind[1], kind[1]), name)
    notes = "; ".join(map(worded, _notes(option)))
    return name, f"{option.help} [{notes}]" if notes else option.help or ""


def _notes(option: TyperOption) -> Iterator[Phrase | str]:
    if option.required:
        yield phrase("required")
    if option.min is not None and option.max is not None:
        yield phrase("{least} to {most}", least=str(option.min), most=str(option.max))
    if not option.is_flag and option.default not in (None, ""):
        default = option.default.value if isinstance(option.default, Enum) else option.default
        yield phrase("default: {value}", value=str(default))
    if option.envvar:
        yield f"${option.envvar}"
