"""Sets of points as unsigned 64-bit words. Numba turns a mix of signed and unsigned into a float."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

from nolipan.tusks.engine.workspace import Points, inlined

_ONE = np.uint64(1)


def _instruction(emit: Callable[[Any, Any, Any], object]) -> Callable[[Points], int]:
    """One processor instruction on a word, as a function for compiled code."""

    def typed(_context: object, _points: object) -> tuple[object, object]:
        return types.int64(types.uint64), lambda context, builder, _, words: emit(context, builder, words[0])

    return cast(Callable[[Points], int], intrinsic(typed))


size = _instruction(lambda _, builder, word: builder.ctpop(word))
first = _instruction(
    lambda context, builder, word: builder.cttz(word, context.get_constant(types.boolean, True))
)


@inlined
def rest(points: Points) -> Points:
    return points & (points - _ONE)


@inlined
def only(point: int) -> Points:
    return _ONE << np.uint64(point)
