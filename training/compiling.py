"""Compiles the training's own functions. They are not kept on disk, since the engine under them changes."""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., object])


def native(function: _Function) -> _Function:
    return cast(_Function, numba.njit(nogil=True)(function))
