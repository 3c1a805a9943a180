"""Sixteen small numbers in one vector register: a lane for each stack of an endgame.

`&`, `|`, `^`, `+`, `-` and `*` work lane by lane. A comparison gives -1 where it holds and 0 elsewhere.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types

from nolipan.tusks.engine.compiled.jit import VectorType, define_operator, element, operation, spread
from nolipan.tusks.engine.layout import LANES

Lanes: TypeAlias = Any

_LANE = ir.IntType(16)
_SHAPE = ir.VectorType(_LANE, LANES)
LANES_TYPE = VectorType("Lanes", _SHAPE)
_ZEROS = ir.Constant(_SHAPE, None)
_BITS = ir.VectorType(ir.IntType(1), LANES)


def _each(builder: ir.IRBuilder, number: ir.Value) -> ir.Value:
    return spread(builder, builder.trunc(number, _LANE), _SHAPE)


def _comparison(sign: str) -> Callable[..., ir.Value]:
    return lambda builder, one, other: builder.sext(builder.icmp_signed(sign, one, other), _SHAPE)


def _where(builder: ir.IRBuilder, lanes: ir.Value) -> ir.Value:
    return builder.zext(builder.bitcast(builder.icmp_signed("!=", lanes, _ZEROS), _LANE), ir.IntType(64))


def _among(builder: ir.IRBuilder, points: ir.Value) -> ir.Value:
    return builder.sext(builder.bitcast(builder.trunc(points, _LANE), _BITS), _SHAPE)


def _everywhere(builder: ir.IRBuilder, lanes: ir.Value) -> ir.Value:
    # LLVM spreads a comparison's mask one lane at a time, unless it is hidden like this.
    word = ir.IntType(32)
    twice = builder.mul(builder.trunc(_where(builder, lanes), word), word(0x10001))
    return builder.bitcast(spread(builder, twice, ir.VectorType(word, LANES // 2)), _SHAPE)


def _intrinsic(builder: ir.IRBuilder, name: str, result: ir.Type, *lanes: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [_SHAPE] * len(lanes))
    return builder.call(builder.module.declare_intrinsic(f"llvm.{name}.v16i16", fnty=kind), lanes)


def _reduction(name: str) -> Callable[..., Any]:
    def emit(builder: ir.IRBuilder, lanes: ir.Value) -> ir.Value:
        return builder.zext(_intrinsic(builder, f"vector.reduce.{name}", _LANE, lanes), ir.IntType(64))

    return operation(types.int64, emit, LANES_TYPE)


def _store(builder: ir.IRBuilder, address: ir.Value, row: ir.Value, lanes: ir.Value) -> ir.Value:
    builder.store(lanes, element(builder, (address, row), _SHAPE), align=2)
    return lanes


def _with_number(emit: Callable[..., ir.Value]) -> Callable[..., ir.Value]:
    """Lets the second operand be a number, which then stands in every lane."""
    return lambda builder, one, other: emit(
        builder, one, other if other.type == _SHAPE else _each(builder, other)
    )


for _sign, _emit in {
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.mul: ir.IRBuilder.mul,
    operator.eq: _comparison("=="),
    operator.ne: _comparison("!="),
    operator.gt: _comparison(">"),
}.items():
    define_operator(_sign, LANES_TYPE, _with_number(_emit))

_AT = (types.uint64, types.int64)

load = operation(LANES_TYPE, lambda b, *at: b.load(element(b, at, _SHAPE), align=2), *_AT)
store = operation(LANES_TYPE, _store, *_AT, LANES_TYPE)
# From the lanes that are not zero to a set of points, and from a set to lanes of -1 and 0.
where = operation(types.uint64, _where, LANES_TYPE)
among = operation(LANES_TYPE, _among, types.uint64)
everywhere = operation(LANES_TYPE, _everywhere, LANES_TYPE)  # `where`, with the set in every lane
total, largest = _reduction("add"), _reduction("umax")
sizes = operation(LANES_TYPE, lambda b, sets: _intrinsic(b, "ctpop", _SHAPE, sets), LANES_TYPE)
at_most = operation(
    LANES_TYPE,
    lambda b, lanes, most: _intrinsic(b, "smin", _SHAPE, lanes, _each(b, most)),
    LANES_TYPE,
    types.int64,
)
