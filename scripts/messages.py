"""Brings `ko.po` up to date with the source: `python -m scripts.messages`. New entries are left empty."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "nolipan"
KOREAN = PACKAGE / "locales" / "ko.po"

_SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract"), ("**.js", "javascript")]
_OPTIONS: dict[str, dict[str, object]] = {"**.js": {"parse_template_string": True}, "**.html": {"silent": "false"}}


def stored() -> Catalog:
    with KOREAN.open("rb") as file:
        return read_po(file)


def updated() -> Catalog:
    """Every message in the source, with the translation that is stored for it."""
    old = stored()
    catalogue = Catalog(
        "ko", header_comment="", project="Nolipan", fuzzy=False, creation_date=old.creation_date
    )
    catalogue.mime_headers = old.mime_headers
    keywords = {"phrase": None, "_": None, "counted": (1, 2)}
    for path, _, text, _, _ in extract_from_dir(PACKAGE, _SOURCES, _OPTIONS, keywords):
        known = old.get(text)
        catalogue.add(text, known.string if known else "", [(Path(path).as_posix(), 0)])
    return catalogue


if __name__ == "__main__":
    result = updated()
    with KOREAN.open("wb") as output:
        write_po(output, result, width=0, include_lineno=False)
