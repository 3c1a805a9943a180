"""How functions are compiled, and the few machine operations that Numba has no name for."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Word: TypeAlias = Any  # unsigned, 64 bits. Numba turns a mix of signed and unsigned into a float.
_Function = TypeVar("_Function", bound=Callable[..., object])

# The engine allocates nothing and never divides by zero, so it needs neither counting nor checking.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_UNSEEN: dict[str, Any] = {"no_cpython_wrapper": True, **_OPTIONS}


def inlined(function: _Function) -> _Function:
    """Compile a small helper as part of whatever calls it."""
    return cast(_Function, numba.njit(forceinline=True, **_UNSEEN)(function))


def compiled(result: object, *arguments: object, internal: bool = False) -> Callable[[_Function], _Function]:
    """Compile a function once and keep it on disk.

    Recursion is only cached soundly with a full signature, and with no literal in the recursive call. Python
    cannot call an `internal` function, which may therefore take vectors.
    """
    signature = cast(Any, result)(*arguments)
    decorator = numba.njit(signature, cache=True, nogil=True, **(_UNSEEN if internal else _OPTIONS))
    return cast(Callable[[_Function], _Function], decorator)


def operation(result: object, emit: Callable[..., object], *operands: object) -> Callable[..., Any]:
    """A function for compiled code, which `emit(builder, *values)` writes out as LLVM instructions."""
    signature = cast(Any, result)(*operands)

    def lower(_context: object, builder: object, _signature: object, values: tuple[object, ...]) -> object:
        return emit(builder, *values)

    typers = {
        1: lambda _context, _a: (signature, lower),
        2: lambda _context, _a, _b: (signature, lower),
        3: lambda _context, _a, _b, _c: (signature, lower),
    }
    return cast(Callable[..., Any], intrinsic(typers[len(operands)]))


class VectorType(types.Type):
    """A type whose values stay in the processor's vector registers."""

    def __init__(self, name: str, shape: ir.VectorType) -> None:
        self.shape = shape
        cast(Any, super()).__init__(name)


cast(Any, register_model)(VectorType)(
    lambda manager, kind: cast(Any, models).PrimitiveModel(manager, kind, kind.shape)
)


def define_operator(sign: object, kind: types.Type, emit: Callable[..., object]) -> None:
    """`emit(builder, one, other)` writes out an operator between a vector and a vector or integer."""

    def typer(one: object, other: object) -> object:
        return kind if one == kind and (other == kind or isinstance(other, types.Integer)) else None

    cast(Any, type_callable)(sign)(lambda _context: typer)
    for second in kind, types.Integer:
        cast(Any, lower_builtin)(sign, kind, second)(
            lambda _context, builder, _signature, values: emit(builder, *values)
        )


def shuffled(builder: ir.IRBuilder, vector: ir.Value, lanes: list[int]) -> ir.Value:
    return builder.shuffle_vector(
        vector, vector, ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes)
    )


def spread(builder: ir.IRBuilder, value: ir.Value, shape: ir.VectorType) -> ir.Value:
    one = builder.insert_element(ir.Constant(shape, None), value, ir.IntType(32)(0))
    return shuffled(builder, one, [0] * shape.count)


def element(builder: ir.IRBuilder, at: tuple[ir.Value, ...], kind: ir.Type) -> ir.Value:
    address, index = at
    return builder.gep(builder.inttoptr(address, kind.as_pointer()), [index])


def _poke(builder: ir.IRBuilder, address: ir.Value, index: ir.Value, word: ir.Value) -> ir.Value:
    builder.store_atomic(word, element(builder, (address, index), _WORD), "monotonic", 8)
    return word


def _call(builder: ir.IRBuilder, address: ir.Value) -> ir.Value:
    function = builder.inttoptr(address, ir.FunctionType(ir.VoidType(), []).as_pointer())
    builder.call(function, [])
    return address


def _prefetch(builder: ir.IRBuilder, address: ir.Value, index: ir.Value) -> ir.Value:
    place, number = element(builder, (address, index), _WORD), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [place.type, number, number, number])
    # To be read, kept in every cache, and data.
    builder.call(
        builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), [place, *map(number, (0, 3, 1))]
    )
    return address


call = operation(types.uint64, _call, types.uint64)  # the C function at an address, with no arguments

_WORD, _AT = ir.IntType(64), (types.uint64, types.int64)

# Words in memory that several threads share, by address and index.
peek = operation(types.uint64, lambda b, *at: b.load_atomic(element(b, at, _WORD), "monotonic", 8), *_AT)
poke = operation(types.uint64, _poke, *_AT, types.uint64)
prefetch = operation(types.uint64, _prefetch, *_AT)
peek_short = operation(
    types.int64, lambda b, *at: b.sext(b.load(element(b, at, ir.IntType(16))), _WORD), *_AT
)
peek_float = operation(types.float32, lambda b, *at: b.load(element(b, at, ir.FloatType())), *_AT)
