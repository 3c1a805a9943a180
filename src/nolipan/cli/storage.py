"""The flags that say where games are kept."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from nolipan.cli.console import worded
from nolipan.phrases import phrase

if TYPE_CHECKING:
    from nolipan.store.database import Place

Data = Annotated[
    Path | None, typer.Option(envvar="NOLIPAN_DATA", help=worded(phrase("The folder where games are kept.")))
]
Database = Annotated[
    str | None,
    typer.Option(
        envvar="NOLIPAN_DATABASE",
        metavar="URL",
        help=worded(phrase("Keep games in PostgreSQL instead: postgresql://USER:PASSWORD@HOST/NAME")),
    ),
]


def place_of(context: typer.Context, data: Path | None, database: str | None) -> "Place":
    from nolipan.store.database import postgres_address  # the other commands start faster without it

    if database and (_is_flag(context, "database") or not _is_flag(context, "data")):
        return postgres_address(database)
    return expanded(data) if data else platformdirs.user_data_path("nolipan", appauthor=False)


def expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path raises for a name such as ~old.backup


def _is_flag(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"
