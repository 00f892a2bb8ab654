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
        elif type(value) is list and len(value) > LONGEST_LIST and _is_set_of_ids(value):
            keyed[key] = {_SET: dict.fromkeys(value, 1)}
    return keyed


def with_listed_sets(memory: object) -> object:
    """Undoes `with_keyed_sets`. A flag with plain lists stays as it is."""
    if not isinstance(memory, dict):
        return memory
    if len(memory) == 1 and isinstance(memory.get(_SET), dict):
        return sorted(memory[_SET])
    return {key: with_listed_sets(value) for key, value in memory.items()}


def _is_set_of_ids(items: list[Any]) -> bool:
    # Foundry would take a key with a dot in it for a path.
    return set(map(type, items)) == {str} and "".join(items).isalnum() and items == sorted(dict.fromkeys(items))
