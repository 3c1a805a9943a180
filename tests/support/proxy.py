"""Bad Wi-Fi between a browser and a server on loopback: a TCP proxy that loses traffic or cuts it."""

import asyncio
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

UP, DOWN = "up", "down"  # towards the server, and from it


@dataclass(eq=False)
class _Link:
    swallows: set[str]
    ends: list[asyncio.StreamWriter] = field(default_factory=list)

    def cut(self):
        for end in self.ends:
            end.transport.abort()


class Proxy:
    """Has a `port`, so it can stand in for its server. `swallowed` counts bytes by direction.

    `rewrite` may change the bytes that come from the server.
    """

    def __init__(self, server, rewrite=bytes):
        self._rewrite = rewrite
        self.swallowed = Counter()
        self._server = server
        self._links = set()
        self._swallows = set()
        self._refuses = False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]

    def swallow(self, *directions):
        """Nothing gets through in these directions, or in both, not even a close. New links hang."""
        self._run(self._swallow(set(directions or (UP, DOWN))))

    def cut(self):
        """Ends every link, and any new one at once."""
        self._run(self._cut())

    def mend(self):
        """New links work. One that was made to swallow stays dead, like the socket of a phone that slept."""
        self._swallows, self._refuses = set(), False

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _swallow(self, directions):
        self._swallows = directions
        for link in self._links:
            link.swallows |= directions

    async def _cut(self):
        self._refuses = True
        while self._links:
            self._links.pop().cut()

    async def _close(self):
        self._listener.close()
        await self._cut()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _carry(self, from_client, to_client):
        link = _Link(set(self._swallows), [to_client])
        self._links.add(link)
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
        except OSError:
            link.cut()
            return
        link.ends.append(to_server)
        if self._refuses or link not in self._links:
            link.cut()
            return
        await asyncio.gather(
            self._pump(link, UP, from_client, to_server), self._pump(link, DOWN, from_server, to_client)
        )

    async def _pump(self, link, direction, source, target):
        with suppress(OSError):
            while data := await source.read(65536):
                if direction in link.swallows:
                    self.swallowed[direction] += len(data)
                else:
                    target.write(self._rewrite(data) if direction == DOWN else data)
                    await target.drain()
        if direction not in link.swallows:
            target.close()
