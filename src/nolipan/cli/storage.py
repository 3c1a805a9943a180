"""The flags that say where games are kept."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from nolipan.cli.console import worded
from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase

if TYPE_CHECKING:
    from nolipan.store.database import Place

Data = Annotated[
    str | None,
    typer.Option(
        envvar="NOLIPAN_DATA", metavar="DIR", help=worded(phrase("The folder where games are kept."))
    ),
]
Database = Annotated[
    str | None,
    typer.Option(
        envvar="NOLIPAN_DATABASE",
        metavar="URL",
        help=worded(phrase("Keep games in PostgreSQL instead: postgresql://USER:PASSWORD@HOST/NAME")),
    ),
]


def place_of(context: typer.Context, data: str | None, database: str | None) -> "Place":
    """Return the database that the flags choose. A flag wins over an environment variable."""
    from nolipan.store.database import postgres_address  # the other commands start faster without it

    # Mostly a variable that was not set. Taking the default instead could restore over the wrong games.
    for flag, value in (("--data", data), ("--database", database)):
        if value is not None and not value.strip():
            raise NolipanError(
                "empty-flag", phrase("{flag} is empty. Give it a value, or leave it out.", flag=flag)
            )
    if database and (_is_flag(context, "database") or not _is_flag(context, "data")):
        return postgres_address(database)
    return expanded(Path(data)) if data else platformdirs.user_data_path("nolipan", appauthor=False)


def expanded(path: Path) -> Path:
    """Return the path with a leading `~` replaced by the home folder."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path raises for a name such as ~old.backup


def _is_flag(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"
