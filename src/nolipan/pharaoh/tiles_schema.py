"""The keys of a tile set's file, and the values that each may have."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter

from nolipan.files import schema
from nolipan.files.schema import Items, Name, Text, Texts, Versioned, between, one_of
from nolipan.files.tomlfile import Table
from nolipan.i18n.phrases import phrase
from nolipan.pharaoh.dice import MAX_FACES, MIN_FACES, checked_faces
from nolipan.pharaoh.operations import ALL, checked_operations
from nolipan.pharaoh.tile import COLOUR_NAMES, MAX_NUMBER, MAX_SCARABS

_Colour = Annotated[Text, one_of(COLOUR_NAMES)]
_TEXTS = TypeAdapter(Texts)


def _joined(signs: object) -> object:
    """Accept the operations as a list of signs too."""
    return "".join(_TEXTS.validate_python(signs)) if isinstance(signs, list) else signs


class _TileSetKeys(Versioned):
    name: Name
    dice: Annotated[Items[Annotated[int, between(MIN_FACES, MAX_FACES)]], AfterValidator(checked_faces)]
    operations: Annotated[Text, BeforeValidator(_joined), AfterValidator(checked_operations)] = ALL
    tiles: Items[dict[Any, Any]]


class _GroupKeys(BaseModel):
    colour: _Colour
    scarabs: Annotated[int, between(1, MAX_SCARABS)]
    numbers: Items[Annotated[int, between(1, MAX_NUMBER)]]


class _AmericanGroupKeys(_GroupKeys):
    colour: _Colour = Field(alias="color")


def validate_tile_set(table: Table, latest_format: int) -> tuple[Table, list[Table]]:
    """Return the table and its `[[tiles]]` groups, checked and tidied. Raises the table's error."""
    schema.check_format(table, latest_format, phrase("This tile set needs a newer version of Nolipan."))
    table = schema.validate(_TileSetKeys, table)
    return table, [_validate_group(group) for group in table.tables("tiles")]


def _validate_group(group: Table) -> Table:
    american = "color" in group.values and "colour" not in group.values
    return schema.validate(_AmericanGroupKeys if american else _GroupKeys, group)
