"""What the server's owner has decided."""

from typing import Literal, Protocol

Switch = Literal["analysis-closed"]


class Settings(Protocol):
    """Every method may raise LogError."""

    async def is_on(self, switch: Switch) -> bool: ...

    async def turn(self, switch: Switch, *, on: bool) -> None: ...
