"""Lines that are redrawn in place while a long command runs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from nolipan.cli.console import worded
from nolipan.phrases import phrase

_Round = TypeVar("_Round")


@contextmanager
def live_lines() -> Iterator[Callable[[list[str]], None]]:
    """They go to standard error if that is a terminal, and are gone at the end."""
    if not sys.stderr.isatty():
        yield lambda _lines: None
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    terminal = Console(stderr=True)
    with Live(console=terminal, auto_refresh=False, transient=True, redirect_stdout=False) as live:
        yield lambda lines: live.update(Text("\n".join(lines[: terminal.height - 2])), refresh=True)


def follow(
    rounds: Iterator[_Round], lines: Callable[[_Round], list[str]], report: Callable[[_Round], None]
) -> None:
    """Shows each round live, and reports the latest when they end or are interrupted."""
    latest = next(rounds)
    try:
        with live_lines() as show:
            for latest in rounds:
                show([worded(phrase("Ctrl+C stops.")), *lines(latest)])
    finally:
        report(latest)
