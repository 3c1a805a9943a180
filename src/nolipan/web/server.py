"""Runs the app until it is stopped."""

import asyncio
import errno
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import uvicorn

from nolipan.classroom.lesson.lesson import LESSONS
from nolipan.errors import NolipanError
from nolipan.phrases import phrase
from nolipan.rooms.games import GAMES
from nolipan.rooms.hub import Hub
from nolipan.rooms.studies import Studies
from nolipan.rooms.workers import EngineWorkers
from nolipan.store.classes import SqlClasses
from nolipan.store.database import open_database
from nolipan.store.designs import SqlDesigns
from nolipan.store.log import SqlLog
from nolipan.store.profiles import SqlProfiles
from nolipan.store.settings import SqlSettings
from nolipan.store.transactions import Transactions
from nolipan.web.app import create_app
from nolipan.web.context import Site

_MAX_FRAME_BYTES = 1024 * 1024
_FIRST_PAGE_SECONDS = 1  # the engine loads after it, so as not to compete for the processor
_logger = logging.getLogger(__name__)


def run(*, port: int, lan: bool, data: Path, on_ready: Callable[[int, Site], None]) -> None:
    """`on_ready` gets the port, which matters if it was 0, once connections are accepted."""
    with (
        _listen(port, lan=lan) as listener,
        closing(Transactions(open_database(data))) as database,
        closing(EngineWorkers()) as engine,
    ):
        log = SqlLog(database)
        stores = SqlClasses(database), SqlProfiles(database), SqlSettings(database), SqlDesigns(database)
        site = Site(
            Hub(GAMES, log, engine),
            Hub(LESSONS, log, engine),
            *stores,
            Studies(engine),
            Studies(engine, compiled=False),
            lan,
        )
        config = uvicorn.Config(
            create_app(site),
            lifespan="off",
            log_level="warning",
            access_log=False,  # paths hold the secret links
            ws_max_size=_MAX_FRAME_BYTES,
            ws_ping_interval=5,
            ws_ping_timeout=10,
            timeout_graceful_shutdown=2,
        )
        config.load()
        on_ready(listener.getsockname()[1], site)
        # Uvicorn raises the signal again once it has stopped, which would skip closing the workers.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(uvicorn.Server(config), listener, engine))


async def _serve(server: uvicorn.Server, listener: socket.socket, engine: EngineWorkers) -> None:
    warming = asyncio.create_task(_warm(engine))
    await server.serve([listener])
    warming.cancel()


async def _warm(engine: EngineWorkers) -> None:
    await asyncio.sleep(_FIRST_PAGE_SECONDS)
    try:
        await engine.warm_up()
    except Exception as error:  # Pharaoh Code and games between people still work
        _logger.warning("The Tusks engine did not load: %r", error)


def _listen(port: int, *, lan: bool) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform == "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            # Lets a restarted server have its port back. On Windows it would share a busy one.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(("0.0.0.0" if lan else "127.0.0.1", port))
        listener.listen(socket.SOMAXCONN)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            reason = phrase(
                "Port {port} is busy. Is Nolipan already running? Stop that, or add --port {other}.",
                port=port,
                other=port % 65535 + 1,
            )
            raise NolipanError("port-busy", reason) from error
        reason = phrase("Cannot listen on port {port}: {cause}", port=port, cause=error.strerror)
        raise NolipanError("cannot-listen", reason) from error
    return listener
