"""`nolipan class`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from nolipan.cli.console import AsJson, print_json, say, worded
from nolipan.files import read_file
from nolipan.phrases import phrase

app = typer.Typer(rich_markup_mode=None)


@app.command(help=worded(phrase("Show how a class list is read.")))
def roster(
    path: Annotated[
        Path, typer.Argument(metavar="FILE", help=worded(phrase("A CSV, TSV, text or xlsx file.")))
    ],
    as_json: AsJson = False,
) -> None:
    from nolipan.classroom.roster import MAX_BYTES, read_roster  # the other commands start faster without it

    entries = read_roster(read_file(path, MAX_BYTES))
    if as_json:
        print_json([asdict(entry) for entry in entries])
        return
    for entry in entries:
        say(f"{entry.number:>3}  {entry.name}")
