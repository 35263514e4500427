"""Marking the functions that compiled code may call. From Python they stay plain functions."""

from collections.abc import Callable
from typing import Any, TypeVar

from deckwright.compiler.jit import register, register_for_all_games

Function = TypeVar("Function", bound=Callable[..., Any])


def rule(function: Function) -> Function:
    """A small function, which is copied into its callers."""
    register(function, is_inlined=True)
    return function


def rare_rule(function: Function) -> Function:
    """A rule that is called, not copied into its callers, which keeps them small and quick."""
    register(function, is_inlined=False)
    return function


def shared_rule(function: Function) -> Function:
    """A large rule that takes no game's own records, and so is compiled once for all games."""
    register_for_all_games(function)
    return function


def checked_rule(function: Function) -> Function:
    """A small function that is given an author's indices, and so checks them."""
    register(function, is_inlined=True, is_checked=True)
    return function


def authors_rule(function: Function) -> Function:
    """A function that is called, not copied, and whose indices are checked."""
    register(function, is_inlined=False, is_checked=True)
    return function
