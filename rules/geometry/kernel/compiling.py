"""How the kernel's functions are compiled and cached."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit

from rules.geometry.kernel.caching import ForgivingCache

Function = TypeVar("Function", bound=Callable[..., Any])

# Nothing here allocates, so reference counting (`_nrt`) would only cost time, when compiling and on every call.
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
# numba hands `forceinline` down to callees, and a copy of a long function at every call doubles the time to compile.
_ENTRY_OPTIONS: dict[str, Any] = {**_OPTIONS, "forceinline": False}
_SHARED_OPTIONS: dict[str, Any] = {**_ENTRY_OPTIONS, "no_cpython_wrapper": True}
_INNER_OPTIONS: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}


def _digest_sources() -> str:
    folder = Path(__file__).parent
    sources = [*sorted(folder.glob("[a-z]*.py")), folder.parent / "parts.py"]
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]


_DIGEST = _digest_sources()


def typed(value: int) -> int:
    """A constant to pass to kernel functions, which numba would otherwise compile anew for each plain integer."""
    return cast(int, np.int64(value))


def inner(function: Function) -> Function:
    """Compile a function that only the kernel calls. Its code becomes part of its callers', and is cached with them."""
    return cast(Function, njit(**_INNER_OPTIONS)(function))


def shared(function: Function) -> Function:
    """Like `inner`, for a long function that is called from several places."""
    return cast(Function, njit(**_SHARED_OPTIONS)(function))


def entry(function: Function) -> Function:
    """Compile a function that Python calls. Other threads run meanwhile."""
    return _cached(function, _ENTRY_OPTIONS)


def brief_entry(function: Function) -> Function:
    """Like `entry`, for one that takes less time than it would to win the interpreter's lock back."""
    return _cached(function, {**_ENTRY_OPTIONS, "nogil": False})


def _cached(function: Function, options: dict[str, Any]) -> Function:
    # numba names a cache file after the function and checks only that function's own file, not those of its callees.
    function.__qualname__ += f"_{_DIGEST}"
    compiled = njit(**options)(function)
    with suppress(RuntimeError):  # neither the package's folder nor the user's cache folder can be written to
        compiled._cache = ForgivingCache(function)
    return cast(Function, compiled)
