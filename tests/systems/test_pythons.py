"""`./play` in a fresh copy of the project, on the oldest and the newest Python."""

import os
import shutil
import socket
import subprocess

import pytest

from tests.support.cases import ROOT
from tests.support.server import Server
from tests.systems.conda_forge import conda_forge

OLDEST, NEWEST = "3.11", "3.15"


@pytest.fixture
def project(tmp_path):
    copy = tmp_path / "수업 자료"
    for folder in "src", "scripts", "requirements":
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in "play", "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / file, copy)
    return copy


def play_command(project, version):
    return [conda_forge(f"python={version}") / "bin" / "python", project / "play"]


def play(project, version, arguments=("--version",), **env):
    command = [*play_command(project, version), *arguments]
    env = {**os.environ, "PYTHONPATH": "", **env}
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8")


def test_the_newest_python_installs_and_the_computer_moves(project, tmp_path, visit):
    # Solving needs the compiled engine, whereas a server can move without it.
    solved = play(project, NEWEST, ["tusks", "solve", "calf", "--afresh"], CC="false")
    assert solved.returncode == 0, solved.stderr
    with Server(tmp_path / "data", program=play_command(project, NEWEST), env={"PYTHONPATH": ""}) as server:
        visitor = visit(server)
        game = visitor.enter(visitor.open("/tusks/new", opponent="computer", level=4, colour="blue"))
        assert game.until(lambda view: len(view["frames"]) > 1)


def test_the_oldest_python_runs_from_a_korean_folder_under_another_encoding(project):
    installed = play(project, OLDEST, LC_ALL="C")
    assert installed.returncode == 0, installed.stderr
    assert play(project, OLDEST, LC_ALL="C.UTF-8").stdout == installed.stdout


def test_a_library_without_a_wheel_names_the_python_to_use(project):
    (project / "requirements" / "play.txt").write_text("numpy==2.3.5\n")
    refused = play(project, NEWEST)
    assert refused.returncode == 1
    assert "Install the 64-bit Python 3.13" in refused.stderr
    assert "internet" not in refused.stderr

    # Whoever takes such advice must not be left with the environment of the Python that failed.
    (project / "requirements" / "play.txt").write_text("not a requirement\n")
    refused = play(project, OLDEST)
    assert f"version = {OLDEST}." in (project / ".venv" / "pyvenv.cfg").read_text(encoding="utf-8")
    assert "Installing failed. The cause is above." in refused.stderr


def test_no_network_is_named_as_the_cause(project):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        only_that = {"PIP_CONFIG_FILE": os.devnull, "PIP_FIND_LINKS": "", "PIP_EXTRA_INDEX_URL": ""}
        refused = play(project, NEWEST, PIP_INDEX_URL=index, PIP_RETRIES="0", **only_that)
    assert refused.returncode == 1
    assert "The first start needs the internet." in refused.stderr
