"""Draws a pyramid and its roll as SVG that needs no style sheet."""

from collections.abc import Sequence

from nolipan.pharaoh.dice import Dice
from nolipan.pharaoh.tiles import ROWS, Colour, Tile

_PAINTS: dict[Colour, tuple[str, str]] = {
    "yellow": ("#ffd045", "#3d2506"),
    "blue": ("#2d63d1", "#ffffff"),
    "red": ("#cb3a2a", "#ffffff"),
    "black": ("#2a2630", "#ffd65c"),
}
_MIDDLE = 210


def picture(tiles: Sequence[Tile], dice: Dice) -> str:
    parts = [
        '<rect width="420" height="380" rx="20" fill="#14286b"/>',
        f'<path d="M{_MIDDLE} 12l62 40l138 250H10l138-250z" fill="#dfb873"/>',
    ]
    for row, colour in enumerate(ROWS):
        numbers = [tile.number for tile in tiles if tile.colour == colour]
        parts.append(_row(numbers, 56 + 60 * row, 72, *_PAINTS[colour]))
    parts.append(_row(dice, 315, 52, "#fffaf0", "#201626"))
    title = f"{' '.join(str(tile.number) for tile in tiles)} | {' '.join(map(str, dice))}"
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 420 380" width="315" height="285" role="img"'
        ' font-family="system-ui, sans-serif" font-weight="800" text-anchor="middle">'
        f"<title>{title}</title>{''.join(parts)}</svg>"
    )


def _row(numbers: Sequence[int], top: int, width: int, stone: str, glyph: str) -> str:
    centres = (_MIDDLE + (width + 8) * (place - (len(numbers) - 1) / 2) for place in range(len(numbers)))
    return "".join(
        f'<rect x="{x - width / 2}" y="{top}" width="{width}" height="52" rx="8" fill="{stone}"/>'
        f'<text x="{x}" y="{top + 36}" fill="{glyph}"'
        f' font-size="{26 if number < 1000 else 21}">{number}</text>'
        for x, number in zip(centres, numbers, strict=True)
    )
