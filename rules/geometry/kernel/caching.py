"""numba's cache of compiled code, made safe against a damaged file and a full disk."""

import pickle
from contextlib import suppress
from typing import Any
from zlib import crc32

from numba.core.caching import FunctionCache
from numba.core.serialize import dumps


class ForgivingCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is only not kept."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._cache_file: Any = _CheckedFiles(self._cache_file)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # saving reads the index, which a full disk may have kept damaged
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


class _CheckedFiles:
    """Keeps a checksum with each entry, since damaged machine code would load, and then crash the process."""

    def __init__(self, files: Any) -> None:
        self._files = files
        self.flush = files.flush

    def save(self, key: object, compiled: object) -> None:
        payload = dumps((key, compiled))
        self._files.save(key, (crc32(payload), payload))

    def load(self, key: object) -> object:
        try:
            if (entry := self._files.load(key)) is None:
                return None
            checksum, payload = entry
            if crc32(payload) == checksum:
                saved_key, compiled = pickle.loads(payload)
                # The index is written first, so after a failed write it can name another entry's file.
                return compiled if saved_key == key else None
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()
        return None
