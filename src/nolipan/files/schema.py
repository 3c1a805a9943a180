"""Validates the values of a board's or tile set's file with pydantic, and words its errors plainly.

Importing pydantic takes longer than importing either game, so the games import their schemas on first use.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictStr, ValidationError

from nolipan.errors import NolipanError
from nolipan.files.textfile import normalized
from nolipan.files.tomlfile import MAX_NAME_LENGTH, Table
from nolipan.i18n.phrases import Phrase, excerpt, phrase

# Values also come from pages and links, which have no file size. These are far beyond any real design.
_MAX_LETTERS, _MAX_ITEMS = 8000, 500
_Item = TypeVar("_Item")


class _InvalidError(ValueError):
    """A validator's refusal. Its `kind` and `details` are worded by `_explain`, which knows the key."""

    def __init__(self, kind: str, **details: object) -> None:
        self.kind, self.details = kind, details


def _short(text: str) -> str:
    if len(text) > _MAX_LETTERS:
        raise _InvalidError("too_long")
    return text


def _few(items: object) -> object:
    if isinstance(items, list) and len(items) > _MAX_ITEMS:
        raise _InvalidError("too_long")
    return items


def _as_texts(values: list[object]) -> list[str]:
    texts = [_as_text(value) for value in values]
    _short("".join(texts))
    return texts


def _as_text(value: object) -> str:
    """Return `str(value)`, but an ellipsis for a huge number or a container, for which `str` may raise."""
    too_much = isinstance(value, list | dict) or (isinstance(value, int) and abs(value) > 10**20)
    return "…" if too_much else str(value)


def _tidy_name(text: str) -> str:
    name = normalized("NFC", " ".join(text.split()))
    if not 1 <= len(name) <= MAX_NAME_LENGTH or not name.replace("\u200d", "").isprintable():
        raise NolipanError("", phrase("Give it a name of 1 to {most} letters.", most=MAX_NAME_LENGTH))
    return name


Text = Annotated[StrictStr, AfterValidator(_short)]
Name = Annotated[Text, AfterValidator(_tidy_name)]
Items = Annotated[list[_Item], Field(strict=True), BeforeValidator(_few)]
Texts = Annotated[Items[Any], AfterValidator(_as_texts)]


def one_of(choices: Iterable[str]) -> AfterValidator:
    """Return a validator for text that is one of the choices, in any case and with any separators."""
    known = list(choices)

    def check(text: str) -> str:
        choice = "-".join(re.findall(r"[^\s_-]+", normalized("NFKC", text).lower()))
        if choice not in known:
            raise _InvalidError("choice", choices=", ".join(known), text=excerpt(text))
        return choice

    return AfterValidator(check)


def between(least: int, most: int) -> BeforeValidator:
    """Return a validator for a whole number in a range, which may be written in quotation marks."""

    def check(value: object) -> int:
        if isinstance(value, str) and re.fullmatch(r"\s*\d{1,9}\s*", value):
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            raise _InvalidError("range", least=least, most=most, text=excerpt(_as_text(value)))
        return value

    return BeforeValidator(check)


class Versioned(BaseModel):
    """The key that every file may have: the version of its format."""

    format: Annotated[int, between(1, 10**9)] = 1


def check_format(table: Table, latest: int, reason: Phrase) -> None:
    """Refuse a file of a later format. Call it first, since such a file may have keys that are unknown."""
    if _parse(Versioned, table).format > latest:
        raise table.error("newer-format", reason)


def validate(schema: type[BaseModel], table: Table) -> Table:
    """Return the table with its values checked and tidied. Raises the table's error for the first fault."""
    known = [field.alias or name for name, field in schema.model_fields.items()]
    for key in table.values:
        if key not in known:
            cause = phrase(
                "There is no key “{key}”. The keys are {keys}.", key=excerpt(key), keys=", ".join(known)
            )
            raise table.fault(key, cause, code="unknown-key")
    return replace(table, values=vars(_parse(schema, table)))


_Model = TypeVar("_Model", bound=BaseModel)


def _parse(schema: type[_Model], table: Table) -> _Model:
    try:
        return schema.model_validate(dict(table.values))
    except ValidationError as failure:
        first = failure.errors()[0]
    key, cause = str(first["loc"][0]), first.get("ctx", {}).get("error")
    if table.values.get(key) is None:
        raise table.fault(key, phrase("The key “{key}” is missing.", key=key))
    if isinstance(cause, NolipanError):
        raise table.fault(key, cause.reason, code=cause.code)
    fault = cause if isinstance(cause, _InvalidError) else _InvalidError(first["type"])
    raise table.fault(key, _explain(fault, key), code="too-large" if fault.kind == "too_long" else "")


def _explain(fault: _InvalidError, key: str) -> Phrase:
    match fault.kind:
        case "too_long":
            return phrase("“{key}” is far too long.", key=key)
        case "list_type":
            return phrase("“{key}” is a list in [ ].", key=key)
        case "dict_type":
            return phrase("Each group begins with a line [[{key}]].", key=key)
        case "choice":
            return phrase("“{key}” is one of {choices}, not “{text}”.", key=key, **fault.details)
        case "range":
            return phrase(
                "“{key}” takes whole numbers from {least} to {most}, not “{text}”.", key=key, **fault.details
            )
    return phrase("“{key}” is text in quotation marks.", key=key)
