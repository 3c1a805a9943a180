"""The part of the engine that Numba compiles. Importing any of it loads Numba."""
