"""A quicker way to compile functions that are only ever called from other compiled code.

Numba optimises each function, with all that it calls, and makes machine code of it. For a helper
that is wasted: its caller takes a copy of it and does it all again.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import numba
from llvmlite.binding import Linkage
from numba import types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typing import templates

_linkers: dict[str, Callable[[], Any]] = {}  # By the symbol of each shared function.


class _WithoutMachineCode:
    def __init__(self, codegen: Any) -> None:
        self._codegen = codegen

    def __getattr__(self, name: str) -> Any:
        return getattr(self._codegen, name)

    def set_env(self, name: str, environment: Any) -> None:
        """There is no variable in memory to set."""


class _ForLinking(JITCodeLibrary):  # type: ignore[misc]
    _shared_module: Any

    @property
    def codegen(self) -> Any:
        return _WithoutMachineCode(self._codegen)

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        """What it calls is left out for now, or a chain of helpers would be copied at each link."""
        self._finalize_dynamic_globals()
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        if self._shared_module is None:
            libraries = [self]
            for library in libraries:  # It grows as it goes.
                if isinstance(library, _ForLinking):
                    called = dict.fromkeys(library._linking_libraries)
                    libraries += [each for each in called if each not in libraries]
            whole = self._final_module.clone()
            for library in libraries[1:]:
                if isinstance(library, _ForLinking):
                    whole.link_in(library._final_module, preserve=True)
            for library in libraries[1:]:  # Numba's own give only what is called by then.
                if not isinstance(library, _ForLinking):
                    whole.link_in(library._get_module_for_linking(), preserve=True)
            for function in whole.functions:
                if not function.is_declaration and function.linkage == Linkage.external:
                    function.linkage = "linkonce_odr"
            self._shared_module = whole
        return self._shared_module


class _HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _ForLinking(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def register_helper(
    function: Callable[..., Any], body: Callable[..., Any], **options: bool
) -> None:
    """Compiled code that calls the function gets this body.

    Numba's `overload` would compile it again for each set of its callers' options, and for each
    width of integer.
    """
    built: dict[tuple[Any, ...], Any] = {}

    @functools.cache
    def dispatcher() -> Any:
        wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
        return numba.njit(body, pipeline_class=_HelperCompiler, **wrappers, **options)

    class Template(templates.AbstractTemplate):  # type: ignore[misc]
        key, metadata = staticmethod(function), {"target": "cpu"}

        def generic(self, arguments: Any, named: Any) -> Any:
            kind, widened = (
                types.Dispatcher(dispatcher()),
                {k: _widened(v) for k, v in named.items()},
            )
            signature = kind.get_call_type(self.context, tuple(map(_widened, arguments)), widened)
            if signature is not None:
                built[signature.args] = kind.get_overload(signature)
            return signature

        def get_impl_key(self, signature: Any) -> Any:
            return built[signature.args]

    templates.infer_global(function, types.Function(Template))


def register_intrinsic(function: Callable[..., Any], typer: Callable[..., Any]) -> None:
    """Compiled code that calls the function gets the instructions that `typer` generates."""
    template = templates.make_intrinsic_template(function, typer, function.__name__, kwargs={})
    templates.infer_global(function, types.Function(template))


def register_shared(function: Callable[..., Any], link: Callable[..., tuple[str, Any]]) -> None:
    """Compiled code calls the function by a symbol, and takes no copy of it.

    `link(function, argument_types)` makes it ready, and gives its symbol and its signature.
    """

    def typer(typing_context: Any, *arguments: Any) -> Any:
        kinds = tuple(map(_widened, arguments))
        symbol, signature = link(function, kinds)
        _linkers[symbol] = functools.partial(link, function, kinds)

        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            convention, returned = context.call_conv, signature.return_type
            kind = convention.get_function_type(returned, signature.args)
            callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
            status, result = convention.call_function(
                builder, callee, returned, signature.args, values
            )
            with cgutils.if_unlikely(builder, status.is_error):
                convention.return_status_propagate(builder, status)
            return result

        return signature, generate

    context = inspect.Parameter("typing_context", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    parameters = [context, *inspect.signature(function).parameters.values()]
    typer.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    register_intrinsic(function, typer)


def linkers_for(library: Any) -> list[Callable[[], Any]]:
    """What another process must call before it loads this library."""
    called = (each.name for each in library._final_module.functions if each.is_declaration)
    return [_linkers[name] for name in called if name in _linkers]


def _widened(kind: Any) -> Any:
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.signed else kind
