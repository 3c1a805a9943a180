"""The engine's memory, as NumPy records, which compiled functions get as bare pointers."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import ir

from nolipan.tusks.engine import layout
from nolipan.tusks.engine.compiled.jit import operation

# Their fields are beyond a type checker.
Workspace: TypeAlias = Any
Node: TypeAlias = Any


def _source_digest() -> str:
    sources = [Path(layout.__file__), *sorted(Path(__file__).parent.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


NODE_LAYOUT = np.dtype(layout.NODE_FIELDS, align=True)
# Numba's cache notices a change to a function's own file, but not to the files that it calls into. It does
# notice another argument type, so an empty field makes the type change with any of them.
LAYOUT = np.dtype([*layout.WORKSPACE_FIELDS, (f"sources_{_source_digest()}", np.uint8, (0,))], align=True)
WORKSPACE, NODE = numba.from_dtype(LAYOUT), numba.from_dtype(NODE_LAYOUT)

# Nodes lie one after another in an array.
child_of = operation(NODE, lambda builder, node: builder.gep(node, [ir.IntType(64)(1)]), NODE)


def _address_of(record: object, dtype: np.dtype[Any], field: str) -> Callable[..., Any]:
    word = ir.IntType(64)
    assert dtype.fields
    offset = word(dtype.fields[field][1])
    return operation(
        numba.uint64, lambda builder, at: builder.add(builder.ptrtoint(at, word), offset), record
    )


rows_of = _address_of(NODE, NODE_LAYOUT, "lanes")
distances_of = _address_of(WORKSPACE, LAYOUT, "lane_distances")
points_of = _address_of(WORKSPACE, LAYOUT, "lane_points")
keys_of = _address_of(WORKSPACE, LAYOUT, "stack_keys")
patterns_of = _address_of(WORKSPACE, LAYOUT, "lane_patterns")
