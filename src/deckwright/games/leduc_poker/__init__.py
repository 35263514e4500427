"""Leduc poker, whose known value tests our solvers."""
