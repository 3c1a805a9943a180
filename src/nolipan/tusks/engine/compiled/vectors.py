"""Rows of 32 floats that stay in the processor's vector registers.

Every operation rounds as IEEE says and sums in a fixed order, so each machine gets the same bits.
"""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from nolipan.tusks.engine.compiled.jit import VectorType, element, operation, shuffled, spread

WIDTH = 32
Vector: TypeAlias = Any

_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_ZEROS = ir.Constant(_LANES, None)
_VECTOR = VectorType("Vector", _LANES)


def _total(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
    while half := vector.type.count // 2:
        halves = (shuffled(builder, vector, list(range(start, start + half))) for start in (0, half))
        vector = builder.fadd(*halves)
    return builder.extract_element(vector, ir.IntType(32)(0))


def _store(builder: ir.IRBuilder, address: ir.Value, row: ir.Value, vector: ir.Value) -> ir.Value:
    builder.store(vector, element(builder, (address, row), _LANES), align=4)
    return vector


_AT = (types.uint64, types.int64)

load = operation(_VECTOR, lambda b, *at: b.load(element(b, at, _LANES), align=4), *_AT)
store = operation(_VECTOR, _store, *_AT, _VECTOR)
splat = operation(_VECTOR, lambda b, value: spread(b, value, _LANES), types.float32)
add = operation(_VECTOR, lambda b, one, other: b.fadd(one, other), _VECTOR, _VECTOR)
times = operation(_VECTOR, lambda b, one, other: b.fmul(one, other), _VECTOR, _VECTOR)
lane = operation(
    types.float32, lambda b, vector, index: b.extract_element(vector, index), _VECTOR, types.int64
)
total = operation(types.float32, _total, _VECTOR)
# The first vector where the second is above zero, and zero elsewhere.
gated = operation(
    _VECTOR, lambda b, one, by: b.select(b.fcmp_ordered(">", by, _ZEROS), one, _ZEROS), _VECTOR, _VECTOR
)
with_lane = operation(
    _VECTOR,
    lambda b, vector, index, value: b.insert_element(vector, value, index),
    _VECTOR,
    types.int64,
    types.float32,
)
