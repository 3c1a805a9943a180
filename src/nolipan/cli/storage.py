"""The flags that say where games are kept."""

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


def place_of(data: Path | None, database: str | None) -> "Place":
    from nolipan.store.database import postgres_address  # the other commands start faster without it

    if database:
        return postgres_address(database)
    return data.expanduser() if data else platformdirs.user_data_path("nolipan", appauthor=False)
