"""Brings `ko.po` up to date with the source: `python -m scripts.messages`. New entries are left empty."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "nolipan"
KOREAN = PACKAGE / "i18n" / "catalogues" / "ko.po"

_SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract"), ("**.js", "javascript")]
_OPTIONS: dict[str, dict[str, object]] = {
    "**.js": {"parse_template_string": True},
    "**.html": {"silent": "false"},
}
# Babel's own header is full of blanks to fill in, and of dates that change with every run.
_HEADER = r"""msgid ""
msgstr ""
"Project-Id-Version: Nolipan\n"
"Language: ko\n"
"Plural-Forms: nplurals=1; plural=0;\n"
"Content-Type: text/plain; charset=utf-8\n"

"""


def stored() -> Catalog:
    with KOREAN.open("rb") as file:
        return read_po(file)


def updated() -> Catalog:
    """Every message in the source, with the translation that is stored for it."""
    old, catalogue = stored(), Catalog("ko")
    keywords = {"phrase": None, "_": None, "counted": (1, 2)}
    for path, _, text, _, _ in extract_from_dir(PACKAGE, _SOURCES, _OPTIONS, keywords):
        known = old.get(text)
        catalogue.add(text, known.string if known else "", [(Path(path).as_posix(), 0)])
    return catalogue


def save(catalogue: Catalog) -> None:
    entries = BytesIO()
    write_po(entries, catalogue, width=0, include_lineno=False, omit_header=True)
    KOREAN.write_bytes(_HEADER.encode() + entries.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    save(updated())
