"""The switches that the server's owner can turn on and off."""

from typing import Literal, Protocol

Switch = Literal["analysis-closed"]


class Settings(Protocol):
    """Storage for the owner's switches. Every method may raise LogError."""

    async def is_on(self, switch: Switch) -> bool: ...

    async def turn(self, switch: Switch, *, on: bool) -> None: ...
