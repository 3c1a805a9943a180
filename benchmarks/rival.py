"""Another Tusks program, spoken to one line at a time."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from nolipan.tusks import Move, Position


class Rival:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def solve(self, position: Position) -> tuple[int, float]:
        """The value, and the seconds that the program says it took."""
        value, seconds, *_ = self._ask(f"solve {position}")
        return int(value), float(seconds)

    def move(self, position: Position, seconds: float) -> Move:
        return Move.parse(self._ask(f"move {position} {seconds}")[0])

    def _ask(self, request: str) -> list[str]:
        assert self._process.stdin
        assert self._process.stdout
        print(request, file=self._process.stdin, flush=True)
        if not (answer := self._process.stdout.readline().split()):
            raise SystemExit(f"The other program gave no answer to: {request}")
        return answer


@contextmanager
def running(program: str) -> Iterator[Rival]:
    command = [program] if os.access(program, os.X_OK) else shlex.split(program)
    try:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    except OSError as error:
        raise SystemExit(f"Cannot run {program}: {error.strerror}") from error
    with process:
        try:
            yield Rival(process)
        finally:
            process.terminate()
