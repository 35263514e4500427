"""The modules that a user's file imports from beside itself.

Python knows a module by its name alone, and imports it once. So each run of a file gets a package
of its own, and its `import cards` means `PACKAGE.cards`, read afresh from the source.
"""

import builtins
import contextlib
import contextvars
import importlib
import importlib.abc
import importlib.util
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    PathFinder,
    SourceFileLoader,
)
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from deckwright.support.file_watch import is_installed, note_read
from deckwright.support.user_code import adopt

_packages: dict[str, "Helpers"] = {}
_active: contextvars.ContextVar["Helpers | None"] = contextvars.ContextVar("active", default=None)


class Helpers:
    """They are looked for in `folders`, and in any folder that the code adds to `sys.path`."""

    def __init__(self, package: str, folders: Sequence[Path]) -> None:
        self.package, self.folders = package, list(folders)
        self.modules: list[ModuleType] = []  # Each that has been run.
        self.aliases: set[str] = set()
        self._builtins = vars(builtins) | {"__import__": self._import}
        self._usual_path: list[str] = []
        self._known: set[str] = set()
        _packages[package] = self
        sys.modules[package] = importlib.util.module_from_spec(
            ModuleSpec(package, None, is_package=True)
        )
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)

    def run_file(self, path: Path) -> ModuleType:
        name = f"{self.package}.__main__"
        spec = importlib.util.spec_from_file_location(name, path, loader=_Loader(name, str(path)))
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def run_module(self, name: str) -> ModuleType:
        with self._called_by_plain_names():
            return importlib.import_module(f"{self.package}.{name}")

    def begin(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        self.modules.append(module)

    def forget(self) -> None:
        del _packages[self.package]
        for name in [each for each in list(sys.modules) if each.partition(".")[0] == self.package]:
            del sys.modules[name]

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        """In the block, `importlib` and `pickle` find the helpers by their plain names too."""
        token, before = _active.set(self), list(sys.path)
        self._usual_path = before
        sys.path[:0] = map(str, self.folders)
        try:
            yield
        finally:
            self._take_added_folders()
            own = {Path(each).absolute() for each in self.folders}
            sys.path[:] = [*before, *(e for e in sys.path if e not in before and _at(e) not in own)]
            self._usual_path = []
            while self.aliases:
                sys.modules.pop(self.aliases.pop(), None)
            _active.reset(token)

    def holds(self, name: str) -> bool:
        """Whether this top-level name is a helper's, by the order in which Python would look."""
        if name in self._known:
            return True
        self._take_added_folders()
        spec = None if self._is_library(name) else find_module(name, self.folders)
        if spec is None or isinstance(spec.loader, ExtensionFileLoader):
            return False
        if spec.loader is None:  # A plain folder gives way to a module anywhere on the path.
            rival = PathFinder.find_spec(name)
            if rival and rival.origin:
                return False
        self._known.add(name)
        return True

    def _is_library(self, name: str) -> bool:
        if name in ("__main__", "deckwright", *sys.builtin_module_names):
            return True
        file = getattr(sys.modules.get(name), "__file__", None)
        return file is not None and is_installed(Path(file), self.folders[0])

    def _take_added_folders(self) -> None:
        if not self._usual_path:
            return
        added = list(sys.path)
        for each in self._usual_path:
            with contextlib.suppress(ValueError):
                added.remove(each)
        for folder in map(_at, added):
            if folder not in self.folders and not is_installed(folder, self.folders[0]):
                self.folders.append(folder)

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if not level and not self.holds(top):
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        with self._called_by_plain_names():
            if level:
                return builtins.__import__(name, globals, locals, fromlist or (), level)
            module = builtins.__import__(f"{self.package}.{name}", fromlist=fromlist or ())
        return module if fromlist else sys.modules[f"{self.package}.{top}"]

    @contextlib.contextmanager
    def _called_by_plain_names(self) -> Iterator[None]:
        try:
            yield
        except ImportError as error:
            error.msg = error.msg.replace(f"{self.package}.", "")
            raise


def _at(entry: str) -> Path:
    return Path(entry).resolve()


def find_module(name: str, folders: Sequence[Path | str]) -> ModuleSpec | None:
    """Python's own finders remember what each folder held, so these are made afresh."""
    portions: list[str] = []
    for folder in folders:
        finder = FileFinder(
            str(folder), (ExtensionFileLoader, EXTENSION_SUFFIXES), (_Loader, [".py"])
        )
        if spec := finder.find_spec(name):
            if spec.loader:
                return spec
            portions += spec.submodule_search_locations or ()
    if not portions:
        return None
    spec = ModuleSpec(name, None)
    spec.submodule_search_locations = portions
    return spec


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Never from bytecode, which can outlive an edit."""
        source = adopt(self.path)
        note_read(Path(self.path), source)
        return compile(source, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        _packages[self.name.partition(".")[0]].begin(module)
        super().exec_module(module)


class _AliasLoader(importlib.abc.Loader):
    def __init__(self, helpers: Helpers) -> None:
        self._helpers = helpers

    def exec_module(self, module: ModuleType) -> None:
        self._helpers.aliases.add(module.__name__)
        sys.modules[module.__name__] = self._helpers.run_module(module.__name__)


class _Finder(importlib.abc.MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top = fullname.partition(".")[0]
        if top in _packages:
            return find_module(fullname, path or _packages[top].folders)
        helpers = _active.get()
        if helpers and (top in helpers.aliases if path else helpers.holds(top)):
            return ModuleSpec(fullname, _AliasLoader(helpers))
        return None


_FINDER = _Finder()
