import os
import re
import subprocess

from tests.support.server import NOLIPAN


def test_the_terminal_game_says_which_pile_ran_out():
    """Taking the top tile in every round empties the black pile in four."""
    command = [*NOLIPAN, "pharaoh", "play", "--computers=1", "--seed=1"]
    env = {**os.environ, "NOLIPAN_LANG": "en", "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"}
    said = []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", bufsize=1, env=env
    ) as game:
        for line in game.stdout:
            said.append(line.strip())
            if said[-1] == "Press Enter to roll.":
                print(file=game.stdin)
            elif top := re.fullmatch(r"\[ ?(\d+)\]", said[-1]):
                print(f"{top[1]}=99+1", file=game.stdin)
    assert said[-2:] == ["The black pile ran out, so the pyramid cannot be refilled.", "Ibis wins!"]
