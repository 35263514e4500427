"""Compiling rules: Numba's internals, and the pass that turns sequential rules into steps."""
