"""Compiled inner loops. They release the GIL, and their machine code is cached on disk."""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from bot.solver.kernels.caching import ForgivingCache

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_F = TypeVar("_F", bound=Callable[..., object])

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_DIGEST = hashlib.sha256(_SOURCES).hexdigest()[:8]


def kernel(function: _F) -> _F:
    """Compile `function` on first use."""
    # Numba watches only a function's own file, so a change to a kernel it calls would leave
    # stale code in the cache. The cache is filed by name: put every source in the name.
    function.__qualname__ += f"_{_DIGEST}"
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, error_model="numpy")(function)
    with contextlib.suppress(RuntimeError):  # No folder is writable: compile on every start.
        compiled._cache = ForgivingCache(function)  # Where `cache=True` would put Numba's own.
    return cast("_F", compiled)


def inner(function: _F) -> _F:
    """For a function that only kernels call. With no way in from Python, it compiles sooner."""
    return cast("_F", register_jitable(error_model="numpy")(function))
