"""Files as format 1 has them. They must keep opening."""

POND = '''format = 1
name = "작은 pond"
grid = "triangular"
scoring = "most-herds"
herd = 3
start = """
 Y B Y
B N   B
 Y . B
  B Y
"""
cuts = ["a1-a2", "c1-d1"]
'''

RIVER = f'''name = "river"
grid = "square"
scoring = "most-herds"
start = """
{"Y B " * 10}
{"B Y " * 10}
"""
'''

TENS = """format = 1
name = "tens"
dice = [6, 6]
operations = "+*"

[[tiles]]
colour = "yellow"
scarabs = 1
numbers = [4, 5, 6, 7, 8]

[[tiles]]
colour = "blue"
scarabs = 2
numbers = [9, 10, 12]

[[tiles]]
colour = "red"
scarabs = 3
numbers = [15, 20]

[[tiles]]
colour = "black"
scarabs = 9
numbers = [36]
"""


def largest_board(name):
    """As many points, and nearly as many lines, as a board can have."""
    rows = "\n".join(" " * (row % 2) + "Y B " * 4 for row in range(8))
    return f'name = "{name}"\ngrid = "triangular"\nscoring = "most-herds"\nstart = """\n{rows}\n"""\n'


def largest_tile_set(name):
    """As many tiles as a set can have, each in a group of its own."""
    colours = "yellow", "blue", "red", "black"
    groups = (
        f'[[tiles]]\ncolour = "{colours[at % 4]}"\nscarabs = {at % 20 + 1}\nnumbers = [{at % 30 + 1}]\n'
        for at in range(200)
    )
    return f'name = "{name}"\ndice = [8, 10, 12]\n{"".join(groups)}'
