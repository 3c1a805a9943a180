"""The way in which a host runs slow work for the code below it."""

from collections.abc import Awaitable, Callable
from typing import ParamSpec, Protocol, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Offload(Protocol):
    """Calls a slow function. A server passes `asyncio.to_thread`; a host without threads just calls it."""

    def __call__(
        self, work: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> Awaitable[_Result]: ...
