"""A 0.1 module shows a line that it has no phrase for as a bare code. So such a line is sent to it in words."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from bridge.live.replies import decode
from bridge.protocol.wording import word

# What is stored or read by programs, and never worded.
_DATA = ("writes", "rolls", "deed", "sneak", "data")


def is_first_release(version: str) -> bool:
    return version.startswith("0.1.")


def spelt_out(message: bytes) -> bytes:
    """Gives both languages, since that module does not say which its reader speaks."""
    return json.dumps(_spelt_out(json.loads(message))).encode() if b'"code"' in message else message


def _spelt_out(value: Any) -> Any:
    if isinstance(value, list):
        return [_spelt_out(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"code", "args"} and value["code"] not in _known_codes():
        line = decode(value)
        # Its phrase is "{command} — {effect}", the barest that 0.1 has.
        return {"code": "module.chat.entry", "args": {"command": word(line, "en"), "effect": word(line, "ru")}}
    return {key: each if key in _DATA else _spelt_out(each) for key, each in value.items()}


@cache
def _known_codes() -> frozenset[str]:
    """Those that it has, of the kinds that travel on a link."""
    return frozenset(Path(__file__).with_name("old_module_codes.txt").read_text(encoding="utf-8").split())
