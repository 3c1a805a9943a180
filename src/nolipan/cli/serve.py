"""`nolipan serve`."""

import gc
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import platformdirs
import typer

from nolipan.cli.console import say, worded
from nolipan.phrases import phrase

if TYPE_CHECKING:
    from nolipan.web.context import Site

DEFAULT_PORT = 8420


def serve(
    lan: Annotated[
        bool, typer.Option("--lan", help=worded(phrase("Let phones on the same network join.")))
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help=worded(phrase("The port to listen on; 0 picks a free one.")))
    ] = DEFAULT_PORT,
    data: Annotated[
        Path | None, typer.Option(help=worded(phrase("The folder where games are kept.")))
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=worded(phrase("Do not open the browser.")))
    ] = False,
) -> None:
    # What the imports make lives for good, so looking through it for garbage only costs time.
    gc.disable()
    from nolipan.web import server  # the other commands start faster without it

    gc.freeze()
    gc.enable()
    folder = data.expanduser() if data else platformdirs.user_data_path("nolipan", appauthor=False)

    def announce(port: int, site: "Site") -> None:
        home = f"http://127.0.0.1:{port}/"
        say(phrase("Nolipan is running at {address}", address=home))
        if lan:
            _invite_phones(port)
        else:
            say(phrase("To let phones join, start it with --lan."))
        say(phrase("Games are kept in {folder}", folder=folder))
        link = f"{home}owner/{site.owner_token}"
        say(phrase("The owner's link opens every game, so keep it private: {link}", link=link))
        say(phrase("Press Ctrl+C to stop."))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[home], daemon=True).start()

    server.run(port=port, lan=lan, data=folder, on_ready=announce)


def _invite_phones(port: int) -> None:
    from nolipan.web.network import lan_addresses

    links = [f"http://{address}:{port}/" for address in lan_addresses()]
    if not links:
        say(phrase("This computer is not on a network, so no phone can reach it yet."))
        return
    say(phrase("Phones on the same Wi-Fi can open {address}", address=links[0]))
    _print_qr_code(links[0])
    if links[1:]:
        say(phrase("If that does not work, try {addresses}", addresses=" ".join(links[1:])))


def _print_qr_code(link: str) -> None:
    import segno
    from rich.console import Console
    from rich.text import Text

    code = segno.make_qr(link)
    if sys.platform != "win32" and (sys.stdout.encoding or "").lower().startswith("utf"):
        code.terminal(compact=True, border=2)
        return
    # Korean consoles lack the half blocks or draw them double width. Coloured spaces work in any.
    terminal = Console()
    for row in code.matrix_iter(border=2):
        if terminal.color_system:
            terminal.print(
                Text.assemble(*(("  ", "on black" if dark else "on bright_white") for dark in row))
            )
        else:
            say("".join("  " if dark else "##" for dark in row))
