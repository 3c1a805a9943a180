"""Turns the engine's Numba code into a shared library for Pyodide, and writes it with the data that it needs.

`build_engine` runs this in a process of its own, in which Numba compiles for no particular processor.
"""

import json
import re
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import binding as llvm

from nolipan.tusks.engine.compiled.costs import rank_by_cost
from nolipan.tusks.engine.compiled.loading import HASH_KEYS, shipped_weights
from nolipan.tusks.engine.compiled.moves import count_sequences, survey
from nolipan.tusks.engine.compiled.proof import prove
from nolipan.tusks.engine.compiled.search import search
from nolipan.tusks.scoring import VARIANTS

_EXPORTS: list[Any] = [survey, count_sequences, search, prove, rank_by_cost]
_TRIPLE = "wasm32-unknown-emscripten"
# Safari 16.4 has all of these. Relaxed SIMD is left out, since its rounding differs between machines.
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint,+mutable-globals"

_REWRITES = [
    # There is only one thread, and atomics would need shared memory.
    (r"\b(load|store) atomic (.*) monotonic", r"\1 \2"),
    # A field's offset becomes part of the load or store only if adding it is known not to wrap around.
    (r"(?m)= getelementptr (i8, ptr \S+, i64 \d+)$", r"= getelementptr inbounds nuw \1"),
    # Left to itself, LLVM gathers some of the masks of `lanes.where` one lane at a time.
    (r"bitcast (<16 x i1> \S+) to i16", r"call i16 @lane_mask(\1)"),
    (r"store (<16 x i1> \S+), (ptr \S+), align \d+", r"call void @store_lane_mask(\1, \2)"),
    # And it spreads those of `lanes.among` in the same way.
    (r"bitcast (i16 \S+) to <16 x i1>", r"call <16 x i1> @lanes_among(\1)"),
    # WebAssembly counts the bits of bytes only, so `lanes.sizes` too would go one lane at a time.
    (r"(call .*) @llvm.ctpop.v16i16", r"\1 @lane_sizes"),
]
_LANE_FUNCTIONS = """
declare <16 x i8> @llvm.wasm.narrow.signed.v16i8.v8i16(<8 x i16>, <8 x i16>)
declare i32 @llvm.wasm.bitmask.v16i8(<16 x i8>)

define private i16 @lane_mask(<16 x i1> %lanes) alwaysinline {
  %wide = sext <16 x i1> %lanes to <16 x i16>
  %low = call <8 x i16> @llvm.vector.extract.v8i16.v16i16(<16 x i16> %wide, i64 0)
  %high = call <8 x i16> @llvm.vector.extract.v8i16.v16i16(<16 x i16> %wide, i64 8)
  %bytes = call <16 x i8> @llvm.wasm.narrow.signed.v16i8.v8i16(<8 x i16> %low, <8 x i16> %high)
  %bits = call i32 @llvm.wasm.bitmask.v16i8(<16 x i8> %bytes)
  %mask = trunc i32 %bits to i16
  ret i16 %mask
}

define private void @store_lane_mask(<16 x i1> %lanes, ptr %place) alwaysinline {
  %mask = call i16 @lane_mask(<16 x i1> %lanes)
  store i16 %mask, ptr %place, align 1
  ret void
}

define private <16 x i1> @lanes_among(i16 %mask) alwaysinline {
  %one = insertelement <16 x i16> poison, i16 %mask, i64 0
  %each = shufflevector <16 x i16> %one, <16 x i16> poison, <16 x i32> zeroinitializer
  %own = and <16 x i16> %each, <OWN_BITS>
  %lanes = icmp ne <16 x i16> %own, zeroinitializer
  ret <16 x i1> %lanes
}

define private <16 x i16> @lane_sizes(<16 x i16> %sets) alwaysinline {
  %bytes = bitcast <16 x i16> %sets to <32 x i8>
  %counts = call <32 x i8> @llvm.ctpop.v32i8(<32 x i8> %bytes)
  %pairs = bitcast <32 x i8> %counts to <16 x i16>
  %low = and <16 x i16> %pairs, splat (i16 255)
  %high = lshr <16 x i16> %pairs, splat (i16 8)
  %sizes = add <16 x i16> %low, %high
  ret <16 x i16> %sizes
}
""".replace("OWN_BITS", ", ".join(f"i16 {1 << lane}" for lane in range(16)))


def write_engine(folder: Path) -> None:
    """Write each file compressed, since a web host may not compress what it does not recognise."""
    files = {"code": _linked(_object_code()), "keys": HASH_KEYS, **_weights()}
    folder.mkdir()
    for name, content in files.items():
        # Runs of zeros are all that repeats in the weights, and a search for more makes them larger.
        packer = zlib.compressobj(strategy=zlib.Z_DEFAULT_STRATEGY if name == "code" else zlib.Z_RLE)
        (folder / f"{name}.bin").write_bytes(packer.compress(content) + packer.flush())
    (folder / "files.json").write_text(json.dumps(list(files)), encoding="utf-8")


def _weights() -> dict[str, bytes]:
    # With the bytes of each significance together, floats compress a quarter smaller.
    return {
        f"{scoring}-{name}": part.view(np.uint8).reshape(-1, 4).T.tobytes()
        for scoring in VARIANTS
        for name, part in shipped_weights(scoring)._asdict().items()
    }


def _object_code() -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    module = llvm.parse_assembly("")
    for function in _EXPORTS:
        module.link_in(_module_of(function, str(machine.target_data)))
    exported = {function.__name__ for function in _EXPORTS}
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name not in exported:
            symbol.linkage = "internal"
    # This drops the wrappers that Python would call, now that nothing outside can reach them.
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _module_of(function: Any, data_layout: str) -> llvm.ModuleRef:  # noqa: ANN401
    """Return a compiled function and all that it calls, with the function under its plain name."""
    [(signature, result)] = function.overloads.items()
    code = function.inspect_llvm(signature)
    for pattern, replacement in _REWRITES:
        code = re.sub(pattern, replacement, code)
    module = llvm.parse_assembly(code + _LANE_FUNCTIONS)
    module.triple, module.data_layout = _TRIPLE, data_layout
    module.get_function(result.fndesc.mangled_name).name = function.__name__
    return module


def _linked(object_code: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        source, library = Path(scratch, "engine.o"), Path(scratch, "engine.so")
        source.write_bytes(object_code)
        options = ["--shared", "--experimental-pic", "-Bsymbolic", "--strip-debug"]
        options += [f"--export={function.__name__}" for function in _EXPORTS]
        subprocess.run(["wasm-ld", *options, source, "-o", library], check=True)
        return library.read_bytes()


if __name__ == "__main__":
    write_engine(Path(sys.argv[1]))
