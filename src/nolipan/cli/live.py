"""Lines that are redrawn in place while a long command runs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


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
