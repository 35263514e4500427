"""An author's functions as syntax trees, to be rewritten and made into functions again."""

import ast
import builtins
import contextlib
import copy
import functools
import inspect
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from deckwright.compiler.syntax import RefusedError, names_written, statements
from deckwright.support.errors import InputError
from deckwright.support.user_code import quote_line, source_of

UNKNOWN = object()  # The value of an expression that is not fixed before the game is played.


class Routine:
    """It has its own copy of the names around the function, so the author's are never changed."""

    def __init__(self, function: FunctionType) -> None:
        self.function, self.filename = function, function.__code__.co_filename
        self.tree = _tree_of(function)
        parameters = {node.arg for node in ast.walk(self.tree) if isinstance(node, ast.arg)}
        inner = {
            node.name
            for node in ast.walk(self.tree)
            if isinstance(node, ast.FunctionDef) and node is not self.tree
        }
        self._variables = parameters | inner | names_written(self.tree)
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        self.scope = function.__globals__ | {name: cell.cell_contents for name, cell in cells}
        self._temporaries = 0

    @property
    def name(self) -> str:
        return self.tree.name

    @property
    def parameters(self) -> list[str]:
        return [each.arg for each in self.tree.args.args]

    def temporary(self) -> str:
        self._temporaries += 1
        return f"kept_{self._temporaries}_"

    def value_of(self, node: ast.AST) -> Any:
        """The value of a constant, a name outside the function, or a tuple of those."""
        match node:
            case ast.Constant(value):
                return value
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return -number
            case ast.Name(name) if name not in self._variables:
                return self.scope.get(name, vars(builtins).get(name, UNKNOWN))
            case ast.Attribute(owner, name) if isinstance(self.value_of(owner), ModuleType):
                return getattr(self.value_of(owner), name, UNKNOWN)
            case ast.Tuple(items) | ast.List(items):
                values = tuple(map(self.value_of, items))
                return UNKNOWN if any(each is UNKNOWN for each in values) else values
        return UNKNOWN

    def arguments(self, call: ast.Call, function: Callable[..., Any]) -> dict[str, ast.expr]:
        """The call's arguments, by the names of the function's parameters."""
        named = {str(each.arg): each.value for each in call.keywords}
        try:
            return dict(inspect.signature(function).bind(*call.args, **named).arguments)
        except TypeError as error:
            usage = ", ".join(inspect.signature(function).parameters)
            message = f"This call is wrong: {error}. It is {function.__name__}({usage})."
            raise RefusedError(message, call) from None

    @contextlib.contextmanager
    def explained(self) -> Iterator[None]:
        """A refusal of one of its pieces becomes an InputError that quotes the line."""
        try:
            yield
        except RefusedError as refusal:
            raise InputError(f"{refusal}\n{quote_line(self.filename, refusal.line)}") from None

    def beside(self, tree: ast.FunctionDef) -> "Routine":
        """Another function, which sees the same names."""
        other = copy.copy(self)
        other.tree = tree
        return other

    def build(self) -> FunctionType:
        """The function that the tree now describes. It finds its names in `scope` as it runs."""
        module = compile(ast.Module([self.tree], []), self.filename, "exec")
        [code] = [each for each in module.co_consts if isinstance(each, CodeType)]
        defaults = self.function.__defaults__ if self.name == self.function.__name__ else None
        built = FunctionType(code, self.scope, self.name, defaults)
        built.__doc__ = self.function.__doc__
        return built


def reachable_functions(
    roots: list[Any], is_authors: Callable[[FunctionType], bool]
) -> list[FunctionType]:
    """Every function that the author's roots name, and that the author's among those name."""
    found = [each for each in dict.fromkeys(roots) if isinstance(each, FunctionType)]
    for function in found:  # It grows as it goes.
        if is_authors(function):
            found += [each for each in _functions_named(function) if each not in found]
    return found


def _functions_named(function: FunctionType) -> list[FunctionType]:
    routine = Routine(function)
    values = map(routine.value_of, ast.walk(routine.tree))
    return list(dict.fromkeys(each for each in values if isinstance(each, FunctionType)))


@functools.lru_cache(maxsize=32)
def _parsed(source: bytes) -> ast.Module:
    return ast.parse(source)


def _tree_of(function: FunctionType) -> ast.FunctionDef:
    code = function.__code__
    for node in ast.walk(_parsed(source_of(code.co_filename))):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if (
                min([node.lineno, *(each.lineno for each in node.decorator_list)])
                == code.co_firstlineno
            ):
                return _plain(copy.deepcopy(node), function.__name__)
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>":  # noqa: SIM102
            if node.lineno == code.co_firstlineno:
                [tree] = statements("def function(): return VALUE", node, VALUE=node.body)
                assert isinstance(tree, ast.FunctionDef)
                tree.args = copy.deepcopy(node.args)
                return _plain(tree, function.__name__)
    raise InputError(f"The source of the function {function.__name__} cannot be found.")


def _plain(tree: ast.FunctionDef, name: str) -> ast.FunctionDef:
    """Its decorators, defaults and annotations have been run already."""
    tree.name, tree.decorator_list, tree.returns, tree.args.defaults = name, [], None, []
    for argument in tree.args.args:
        argument.annotation = None
    if ast.get_docstring(tree) is not None:
        tree.body = tree.body[1:] or statements("pass", tree)
    return tree
