"""Sets of points, as words."""

import numpy as np
from llvmlite import ir
from numba import types

from nolipan.tusks.engine.compiled.jit import Word, operation

NONE = np.uint64(0)
_ONE = ir.Constant(ir.IntType(64), 1)

size = operation(types.int64, lambda builder, points: builder.ctpop(points), types.uint64)
first = operation(types.int64, lambda b, points: b.cttz(points, ir.Constant(ir.IntType(1), 1)), types.uint64)
rest = operation(types.uint64, lambda b, points: b.and_(points, b.sub(points, _ONE)), types.uint64)
only = operation(types.uint64, lambda builder, point: builder.shl(_ONE, point), types.int64)
# 1 if the point is in the set, and 0 if not.
has = operation(
    types.int64, lambda b, points, at: b.and_(b.lshr(points, at), _ONE), types.uint64, types.int64
)

Points = Word
