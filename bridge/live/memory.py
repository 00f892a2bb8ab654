"""Writes and reads the `memory` flag. `docs/developers/formats.md` describes it.

The fields of the rules' records stand beside those of the memory that holds them.
"""

from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

import rules.sets  # noqa: F401 - declares the records
from bridge.reading.fields import Document
from rules.model.memory import Lifetime, Memory, Record, Records, SceneMemory, blank

FORMAT = 1
T = TypeVar("T", Memory, SceneMemory)
_AS_THEY_ARE = frozenset({str, int, float, bool, type(None)})


def memory_flag(memory: Memory | SceneMemory, owner: str) -> Document | None:
    """It names its owner, since a copy of a token carries the original's flags."""
    kept = _plain(memory)
    return {"v": FORMAT, "of": owner, **kept} if kept else None


def read_memory(kind: type[T], flag: object, owner: str | None) -> T | None:
    """None for a flag that makes no sense. One that is absent, or another owner's, gives an empty memory."""
    if flag is None:
        return kind()
    if not isinstance(flag, dict) or flag.get("v") != FORMAT:
        return None
    if owner is not None and flag.get("of") != owner:
        return kind()
    try:
        memory: T = _read(kind, flag)
        memory.records = _read_records(Lifetime.TOKEN if kind is Memory else Lifetime.SCENE, flag)
        if isinstance(memory, Memory) and memory.hiding:
            memory.hiding.records = _read_records(Lifetime.SNEAK, flag["hiding"])
    except ValidationError:
        return None
    return memory


def _read_records(lifetime: Lifetime, stored: Document) -> Records:
    kinds: list[Any] = Record.kinds[lifetime]
    present = (kind for kind in kinds if not stored.keys().isdisjoint(_defaults(kind)))
    return {kind: record for kind in present if (record := _read(kind, stored)) != blank(kind)}


def _read(kind: Any, stored: Document) -> Any:
    return _adapter(kind).validate_python([stored])[0]


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    # A dataclass takes its configuration from the type around it, hence the list.
    return TypeAdapter(list[kind], config=ConfigDict(allow_inf_nan=False, arbitrary_types_allowed=True))


@cache
def _defaults(kind: Any) -> dict[str, object]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory() for each in fields(kind)
    }


def _plain(value: Any) -> Any:
    """As JSON, without defaults, and the same for equal values."""
    if isinstance(value, dict):
        return {key: item if type(item) in _AS_THEY_ARE else _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, set | frozenset):
        return sorted(value)
    if not is_dataclass(value):
        return value
    stored: Document = {}
    kind: Any = type(value)
    for name, default in _defaults(kind).items():
        if (item := getattr(value, name)) == default:
            continue
        if name == "records":
            for record in item.values():
                stored |= _plain(record)
        else:
            stored[name] = _plain(item)
    return stored
