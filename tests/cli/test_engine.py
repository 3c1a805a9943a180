import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from nolipan.tusks import Position, Record
from tests.support.server import NOLIPAN, eventually
from tests.support.terminal import nolipan
from tests.tusks.reference import value_after

ENDING = "calf YB/BYB/YB2.Y2/Y.Y/YB y"
ENGLISH = {**os.environ, "NOLIPAN_LANG": "en", "TERM": "xterm"}
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")


def test_analyse_says_what_is_proved_and_what_is_estimated():
    lines = nolipan("tusks", "analyse", ENDING).splitlines()
    assert len(lines) == 1 + len(Position.parse(ENDING).legal_moves())
    assert lines[1].endswith("proved: a win")
    assert "추정 승률: " in nolipan(
        "tusks", "analyse", "savanna", "--seconds", 0.2, language="ko", encoding="cp949"
    )


def test_analyse_as_json():
    best = json.loads(nolipan("tusks", "analyse", ENDING, "--threads", 2, "--memory", 4, "--json"))["moves"][
        0
    ]
    assert 0 < best.pop("practical") <= 1
    assert best | {"move": ""} == {"move": "", "chance": 1, "worst": 1, "best": 1, "proven": True}


@needs_unix
def test_analyse_is_live_on_a_terminal_and_keeps_its_findings_when_stopped():
    screen, terminal = os.openpty()
    command = [*NOLIPAN, "tusks", "analyse", "great-herd", "--seconds", "600"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, env=ENGLISH, text=True
    ) as process:
        os.close(terminal)
        seen = b""
        while b"Depth 3" not in seen:
            seen += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # as the terminal closes
            while os.read(screen, 4096):
                pass
        assert process.communicate()[0].count("estimate: ") == len(Position.start("great-herd").legal_moves())
    os.close(screen)
    assert b"Depth 2" in seen
    assert process.returncode == 130


@needs_unix
@pytest.mark.parametrize("interruption", ["SIGINT", "SIGTERM"])
def test_solve_shows_progress_and_saves_its_work_when_interrupted(tmp_path, interruption):
    command = [
        *NOLIPAN,
        "tusks",
        "solve",
        "savanna",
        "--afresh",
        "--threads",
        "2",
        "--checkpoint",
        tmp_path / "work",
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=ENGLISH, text=True) as process:
        assert " positions, at move " in process.stderr.readline()
        empty = (tmp_path / "work").stat().st_size
        # The first line may come before there is anything to save.
        solver = psutil.Process(process.pid)
        begun = solver.cpu_times().user
        eventually(lambda: solver.cpu_times().user > begun + 0.3)
        process.send_signal(getattr(signal, interruption))
        assert "The work is saved in" in process.stderr.read()
    assert process.returncode == 130
    assert (tmp_path / "work").stat().st_size > empty


@pytest.mark.parametrize(("flag", "cause"), [("--threads", "threads must"), ("--memory", "memory must")])
def test_solve_refuses_no_resources(flag, cause):
    assert cause in nolipan("tusks", "solve", "calf", flag, 0, status=2)


def test_the_terminal_game_has_eight_levels():
    assert "The computer plays" in nolipan("tusks", "play", "calf", "--colour", "blue", "--level", 8)
    assert "--level" in nolipan("tusks", "play", "--level", 9, status=2)


def test_review_marks_the_mistake_and_names_a_better_move(tmp_path):
    position = Position.parse(ENDING)
    blunder = next(move for move in position.legal_moves() if value_after(position, move) < 0)
    (path := tmp_path / "game.txt").write_text(str(Record(position, (blunder,))), encoding="utf-16")
    [move] = json.loads(nolipan("tusks", "review", path, "--json"))["moves"]
    assert (move["move"], move["mistake"], move["doubtful"]) == (str(blunder), True, False)
    assert value_after(position, move["better"][0]) == 1
    assert "실수예요. 이길 게임이 지는 게임이 됐어요." in nolipan("tusks", "review", path, language="ko")
