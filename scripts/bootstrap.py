"""Keeps `.venv` in step with the pinned requirements, for `play` and `check`. Standard library only."""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def say(english: str, korean: str) -> None:
    """Both languages at once, since the catalogues are not installed yet."""
    print(english, file=sys.stderr)
    if korean.encode(sys.stderr.encoding, "ignore").decode(sys.stderr.encoding) == korean:
        print(korean, file=sys.stderr)


def install(requirements: str) -> None:
    """Install `requirements/<requirements>.txt` and this project, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python runs
        say("Nolipan needs Python 3.11 or newer.", "놀이판을 쓰려면 Python 3.11 이상이 필요합니다.")
        sys.exit(1)
    pins = ROOT / "requirements" / f"{requirements}.txt"
    # The folder's path is part of it because an environment breaks when it is moved.
    wanted = hashlib.sha256(pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT))
    stamp = VENV / f"{requirements}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    say(
        "Installing into .venv. This takes a minute, once.",
        ".venv에 설치합니다. 처음 한 번만 1분쯤 걸립니다.",
    )
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    try:
        if not PYTHON.exists() or subprocess.run([*pip, "--version"], capture_output=True).returncode:
            subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)
        subprocess.run([*pip, "install", "--quiet", "--requirement", str(pins)], check=True)
        subprocess.run(
            [*pip, "install", "--quiet", "--no-deps", "--no-build-isolation", "--editable", str(ROOT)],
            check=True,
        )
        # pip compiles what it installs, but not an editable project.
        subprocess.run([str(PYTHON), "-m", "compileall", "-q", str(ROOT / "src")], check=True)
    except subprocess.CalledProcessError:
        say(
            "Installing failed; the cause is above. It needs the internet the first time.",
            "설치하지 못했습니다. 원인은 위에 있습니다. 처음 한 번은 인터넷이 필요합니다.",
        )
        sys.exit(1)
    stamp.write_text(wanted.hexdigest())
