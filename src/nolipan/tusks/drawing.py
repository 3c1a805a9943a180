"""Draws a position in plain ASCII, which every console can show."""

from nolipan.tusks.position import Position

_HALF_STEP = 3


def diagram(position: Position) -> str:
    """Return each row of stacks, with the names of its points beneath."""
    board = position.board
    lines = []
    for row in board.rows:
        stacks = names = ""
        for index in row:
            point = board.points[index]
            indent = 2 + point.column * _HALF_STEP
            stacks = stacks.ljust(indent) + str(position.stacks[index] or ".")
            names = names.ljust(indent) + point.name
        lines += [stacks, names]
    return "\n".join(lines)
