"""Finds what changed inside a large flag, so that only that is written. Foundry sends every write to every player."""

import re
from copy import deepcopy
from functools import reduce

from pydantic_core import to_json

from bridge.protocol.outgoing import Patch
from bridge.reading.fields import Document, dig

SMALL_FLAG_BYTES = 500  # up to this size a flag is written whole
# These say what an object is about. Where one of them changes, the rest is no longer about the same thing.
_SUBJECT = frozenset({"v", "sneak", "token", "scene", "of"})
# What a flag must still hold for its patch to be made, since a player's screen or roll follows from it.
_EXPECTED = {"seenBy": ("sneak", "at"), "hints": ("sneak",)}
# Foundry reads dots and leading signs in a key as operators, and passes over the names of an object's own parts.
_PLAIN_KEY = re.compile(r"(?!constructor$|prototype$)[A-Za-z0-9][A-Za-z0-9_-]*")


def patch_between(key: str, stored: object, wanted: object) -> Patch | None:
    """The patch that turns one value of a flag into another. None where the flag must, or may as well, go whole."""
    if not (isinstance(stored, dict) and isinstance(wanted, dict)):
        return None
    expect = {name: wanted[name] for name in _EXPECTED.get(key, ()) if name in wanted}
    size = len(to_json(wanted))
    if size <= SMALL_FLAG_BYTES or any(stored.get(name) != value for name, value in expect.items()):
        return None
    patch = Patch(key=key, expect=expect, set={}, unset=[])
    return patch if _compare("", stored, wanted, patch) and len(to_json([patch.set, patch.unset])) < size else None


def patched(flag: object, patch: Document) -> Document:
    """A flag's value once Foundry has merged a patch from the wire into it."""
    result = deepcopy(flag) if isinstance(flag, dict) else {}
    for path, value in patch.get("set", {}).items():
        *parents, key = path.split(".")
        reduce(_opened, parents, result)[key] = value
    for path in patch.get("unset", ()):
        *parents, key = path.split(".")
        if isinstance(holder := dig(result, *parents), dict):
            holder.pop(key, None)
    return result


def _opened(holder: Document, key: str) -> Document:
    inner = holder.get(key)
    holder[key] = inner = inner if isinstance(inner, dict) else {}
    return inner


def _compare(prefix: str, stored: Document, wanted: Document, patch: Patch) -> bool:
    """Adds the differences to the patch, unless the object must be replaced whole. Says whether it did."""
    changed = [key for key, value in wanted.items() if key not in stored or stored[key] != value]
    dropped = [key for key in stored if key not in wanted]
    if len(dropped) > len(wanted) or any(key in _SUBJECT or not _PLAIN_KEY.fullmatch(key) for key in changed + dropped):
        return False
    patch.unset += [prefix + key for key in dropped]
    for key in changed:
        old, new = stored.get(key), wanted[key]
        if not (isinstance(old, dict) and isinstance(new, dict) and _compare(f"{prefix}{key}.", old, new, patch)):
            patch.set[prefix + key] = new
    return True
