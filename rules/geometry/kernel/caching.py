"""numba's cache of compiled code, made safe against a damaged file and a full disk, and able to outlast a move."""

import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from numba.core import config
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps


class _NamedFolder:
    """Puts the cache in the folder that `NUMBA_CACHE_DIR` names, where every copy of the same kernel finds it.

    numba's own locator would tie it to the source's path. An entry's name holds the digest of the sources instead.
    """

    def __init__(self, folder: str, function: Any) -> None:
        self._folder, self._line = Path(folder) / "stealth-kernel", function.__code__.co_firstlineno

    @classmethod
    def from_function(cls, function: Any, _: str) -> "_NamedFolder | None":
        return cls(folder, function) if (folder := vars(config)["CACHE_DIR"]) else None

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> None:
        return None

    def get_disambiguator(self) -> str:
        return str(self._line)


class _Entries(CompileResultCacheImpl):
    _locator_classes: Any = (_NamedFolder, *CompileResultCacheImpl._locator_classes)


class ForgivingCache(FunctionCache):
    """What cannot be read is compiled again, and what cannot be written is only not kept."""

    _impl_class = _Entries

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
