"""Marking the functions that compiled code may call. From Python they stay plain functions."""

from collections.abc import Callable
from typing import Any, TypeVar

from deckwright.compiler.jit import register, register_for_all_games

Function = TypeVar("Function", bound=Callable[..., Any])


def inline(function: Function) -> Function:
    """Mark a small function, which is copied into its callers."""
    register(function, is_inlined=True)
    return function


def noinline(function: Function) -> Function:
    """Mark a function that is called, not copied, which keeps its callers small and quick."""
    register(function, is_inlined=False)
    return function


def precompiled(function: Function) -> Function:
    """Mark a large function that takes no game's own records, so one compile serves all games."""
    register_for_all_games(function)
    return function


def inline_checked(function: Function) -> Function:
    """`inline`, for a function that is an author's or is given an author's indices."""
    register(function, is_inlined=True, is_checked=True)
    return function


def noinline_checked(function: Function) -> Function:
    """`noinline`, with its indices checked in the same way."""
    register(function, is_inlined=False, is_checked=True)
    return function
