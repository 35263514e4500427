"""Kuhn poker, whose known value tests our solvers."""
