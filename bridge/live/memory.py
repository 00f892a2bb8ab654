"""Writes and reads the `memory` flag. `docs/formats.md` describes it."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from bridge.reading.fields import Document
from rules.model.memory import Memory, SceneMemory
from rules.model.scene import State

FORMAT = 1
T = TypeVar("T", Memory, SceneMemory)
# A dataclass takes its configuration from the type around it, hence the lists.
_ADAPTERS: dict[type, TypeAdapter[Any]] = {
    Memory: TypeAdapter(list[Memory], config=ConfigDict(allow_inf_nan=False)),
    SceneMemory: TypeAdapter(list[SceneMemory]),
}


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
        memory: T = _ADAPTERS[kind].validate_python([flag])[0]
    except ValidationError:
        return None
    return memory


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    return [
        (each.name, each.default if each.default_factory is MISSING else each.default_factory())
        for each in fields(kind)
    ]


def _plain(value: Any) -> Any:
    """As JSON, without defaults, and the same for equal values."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, set):
        return sorted(value)
    if isinstance(value, State):
        return value.value
    if isinstance(value, tuple):
        return list(value)
    if is_dataclass(value):
        kind: Any = type(value)
        return {name: _plain(item) for name, default in _defaults(kind) if (item := getattr(value, name)) != default}
    return value
