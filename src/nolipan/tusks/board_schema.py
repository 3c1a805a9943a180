"""The keys of a board's file, and the values that each may have."""

from typing import Annotated

from pydantic import Field

from nolipan.files import schema
from nolipan.files.schema import Name, Text, Texts, Versioned, between, one_of
from nolipan.files.tomlfile import Table
from nolipan.i18n.phrases import phrase
from nolipan.tusks.grid import MAX_POINTS, STEPS
from nolipan.tusks.scoring import DEFAULT_HERD, VARIANTS


class _BoardKeys(Versioned):
    name: Name
    grid: Annotated[Text, one_of(STEPS)]
    scoring: Annotated[Text, one_of(VARIANTS)]
    herd: Annotated[int, between(2, MAX_POINTS)] = DEFAULT_HERD
    start: Text
    cuts: Texts = Field(default_factory=list)


def validate_board(table: Table, latest_format: int) -> Table:
    """Return the table with its values checked and tidied. Raises the table's error."""
    schema.check_format(table, latest_format, phrase("This board needs a newer version of Nolipan."))
    return schema.validate(_BoardKeys, table)
