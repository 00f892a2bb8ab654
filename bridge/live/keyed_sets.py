"""Stores the long sets of ids in `memory` as the keys of objects, since Foundry can only replace a list whole."""

from typing import Any

from bridge.reading.fields import Document

LONGEST_LIST = 8
_SET = "as_set"


def with_keyed_sets(memory: Document) -> Document:
    """Turns each long sorted list of ids into `{"as_set": {id: 1}}`."""
    keyed = memory.copy()
    for key, value in memory.items():
        if type(value) is dict:
            keyed[key] = with_keyed_sets(value)
        elif type(value) is list and len(value) > LONGEST_LIST and (ids := _as_keys(value)):
            keyed[key] = {_SET: ids}
    return keyed


def with_listed_sets(memory: object) -> object:
    """Undoes `with_keyed_sets`. A flag with plain lists stays as it is."""
    if not isinstance(memory, dict):
        return memory
    if len(memory) == 1 and isinstance(memory.get(_SET), dict):
        return sorted(memory[_SET])
    return {key: with_listed_sets(value) for key, value in memory.items()}


def _as_keys(items: list[Any]) -> dict[str, int] | None:
    """None unless they are ids, sorted, and each there once. Foundry would take a key with a dot for a path."""
    try:
        is_plain = "".join(items).isalnum()
    except TypeError:
        return None
    keys = dict.fromkeys(items, 1)
    return keys if is_plain and sorted(keys) == items else None
