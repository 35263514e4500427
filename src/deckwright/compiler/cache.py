"""Compiled code on disk, keyed on everything that went into it.

Numba's own cache watches one file, so it runs old code after an edit to a helper.
"""

import contextlib
import functools
import hashlib
import importlib
import io
import itertools
import os
import pickle
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
import numpy as np
import platformdirs
from numba.core import bytecode, compiler, environment, serialize
from numba.core.runtime import rtsys

from deckwright.compiler.ingredients import ingredients
from deckwright.compiler.linking import linkers_for
from deckwright.support.files import write_atomically

LARGEST_CACHE = 500_000_000  # Bytes. Beyond it, what was used longest ago is removed.
_KEY_LENGTH = 20
_CHECKSUM_LENGTH = hashlib.sha256().digest_size

# Numba numbers its symbols from 1 in each process, so functions that two processes compiled could
# share a symbol, and a third that loads both would link the wrong one.
bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))

# Two copies of a game share their builds, and a process should link each symbol only once.
_in_memory: dict[Path, Any] = {}


def cache_folder() -> Path:
    return Path(os.environ.get("DECKWRIGHT_CACHE") or platformdirs.user_cache_dir("deckwright"))


class SourceCache:
    """Stands in for a dispatcher's cache, for one function with one signature."""

    def __init__(self, function: Callable[..., Any], variant: str) -> None:
        parts = [variant, _toolchain(), *ingredients(function)]
        key = hashlib.sha256(repr(parts).encode()).hexdigest()[:_KEY_LENGTH]
        self.cache_path = cache_folder() / f"{function.__name__.strip('<>')[:60]}-{key}.bin"

    @property
    def is_filled(self) -> bool:
        return self.cache_path in _in_memory or self.cache_path.exists()

    def load_overload(self, signature: Any, context: Any) -> Any:
        if self.cache_path not in _in_memory and (payload := self._read()):
            # Numba's own cache loads its whole compiler here, which takes longer than a short
            # match. Compiled code needs only the runtime, and the symbols of this module.
            rtsys.initialize(context)
            importlib.import_module("numba.cpython.hashing")
            parts, linkers = _Unpickler(io.BytesIO(payload)).load()
            for link in linkers:
                link()
            _in_memory[self.cache_path] = compiler.CompileResult._rebuild(context, *parts)
        return _in_memory.get(self.cache_path)

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # It holds addresses from this process.
            return
        _in_memory[self.cache_path] = result._replace(metadata=None)  # As a loaded one is.
        payload = serialize.dumps((result._reduce(), linkers_for(result.library)))
        with contextlib.suppress(OSError):  # Without a cache we are slower to start, but right.
            write_atomically(self.cache_path, self._checksum(payload) + payload)
            _trim(self.cache_path.parent)

    def _checksum(self, payload: bytes) -> bytes:
        return hashlib.sha256(self.cache_path.name.encode() + payload).digest()

    def _read(self) -> bytes | None:
        """Nothing if the file is missing or damaged, so that it is built again."""
        try:
            content = self.cache_path.read_bytes()
        except OSError:
            return None
        with contextlib.suppress(OSError):
            os.utime(self.cache_path)  # To show that it is still in use.
        checksum, payload = content[:_CHECKSUM_LENGTH], content[_CHECKSUM_LENGTH:]
        return payload if checksum == self._checksum(payload) else None


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return _environment if found is environment._rebuild_env else found


def _environment(module: str, *rest: Any) -> Any:
    """Numba would import the function's module, which may have been another copy of the game.

    Compiled code never looks at that module's names, so any will do.
    """
    return environment._rebuild_env(module if module in sys.modules else __name__, *rest)


def _trim(folder: Path) -> None:
    builds = [(path.stat(), path) for path in folder.glob(f"*-{'[0-9a-f]' * _KEY_LENGTH}.bin")]
    size = sum(status.st_size for status, _ in builds)
    for status, path in sorted(builds, key=lambda each: each[0].st_mtime_ns):
        if size <= LARGEST_CACHE:
            break
        path.unlink(missing_ok=True)
        size -= status.st_size


@functools.cache
def _toolchain() -> str:
    processor = llvmlite.binding.get_host_cpu_name(), llvmlite.binding.get_host_cpu_features()
    switches = numba.config.BOUNDSCHECK, numba.config.CPU_NAME, numba.config.CPU_FEATURES
    versions = sys.version, numba.__version__, np.__version__, llvmlite.__version__
    ours = Path(__file__).read_bytes() + Path(__file__).with_name("linking.py").read_bytes()
    return repr((processor, switches, versions, hashlib.sha256(ours).digest()))
