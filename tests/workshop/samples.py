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
