"""`nolipan backup` and `nolipan restore`."""

from pathlib import Path
from typing import Annotated

import typer

from nolipan.cli.console import say, worded
from nolipan.cli.storage import Data, Database, expanded, place_of
from nolipan.phrases import Phrase, phrase

_File = Annotated[Path, typer.Argument(metavar="FILE", readable=False)]


def backup(context: typer.Context, file: _File, data: Data = None, database: Database = None) -> None:
    from nolipan.store.backup import back_up  # the other commands start faster without it

    counts = back_up(place_of(context, data, database), expanded(file))
    say(phrase("Saved in {path}. {contents}", path=file, contents=_contents(counts)))


def restore(
    context: typer.Context,
    file: _File,
    data: Data = None,
    database: Database = None,
    replace: Annotated[
        bool, typer.Option("--replace", help=worded(phrase("Erase what the database holds now.")))
    ] = False,
) -> None:
    from nolipan.store import backup

    counts = backup.restore(expanded(file), place_of(context, data, database), replace=replace)
    say(phrase("Restored from {path}. {contents}", path=file, contents=_contents(counts)))


def _contents(counts: dict[str, int]) -> Phrase:
    return phrase(
        "Games and lessons: {rooms}. Classes: {classes}. Profiles: {profiles}. Designs: {designs}.",
        **{name: counts.get(name, 0) for name in ("rooms", "classes", "profiles", "designs")},
    )
