"""Numba's cache of machine code, made safe against a power cut and a full disk."""

import contextlib
import logging

from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

_log = logging.getLogger(__name__)


class ForgivingCache(FunctionCache):  # type: ignore[misc]
    """The cache only saves time, so a fault in it costs a compilation and nothing more."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            # Numba's own method first imports the whole compiler, which takes longer than a
            # search. Code that is already compiled needs only the runtime.
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except Exception as error:  # Unpickling a damaged file may raise anything.
            _log.info("A damaged file in %s will be rebuilt: %r", self.cache_path, error)
            self._forget()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception as error:  # Saving reads the index first, which may be damaged too.
            _log.info("Compiled code could not be kept in %s: %r", self.cache_path, error)
            self._forget()  # The index is written first, and may now name an older file.

    def _forget(self) -> None:
        """Empty this function's index, if it can be written."""
        with contextlib.suppress(OSError):
            self.flush()
