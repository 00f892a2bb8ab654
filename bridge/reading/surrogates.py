"""Half an emoji, as JavaScript's `slice` leaves it: JSON can spell a lone surrogate, but UTF-8 cannot hold one.

On the link each is swapped for a private-use character and back, since an id or a flag must return as it came.
"""

import re
from collections.abc import Callable

_FIRST_SURROGATE, _FIRST_STAND_IN = 0xD800, 0x10F800
_ANY_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
# An escaped backslash and a whole pair are matched too, so that neither is taken for the start of a lone one.
_ESCAPE = re.compile(r"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u(?P<lone>[dD][89a-fA-F][0-9a-fA-F]{2}))")
_STAND_IN = re.compile("[\U0010f800-\U0010ffff]")
_STAND_IN_START = b"\xf4\x8f"  # in UTF-8


def _swap_lone(json_text: str, swap: Callable[[int], str]) -> str:
    if not _ANY_SURROGATE.search(json_text):
        return json_text
    return _ESCAPE.sub(lambda match: swap(int(match["lone"], 16)) if match["lone"] else match[0], json_text)


def with_question_marks(json_text: str) -> str:
    """Replaces each lone surrogate by `?`: for a file, of which nothing goes back to Foundry."""
    return _swap_lone(json_text, lambda _: "?")


def with_stand_ins(json_text: str) -> str:
    """Replaces each lone surrogate by its private-use character."""
    return _swap_lone(json_text, lambda code: chr(code - _FIRST_SURROGATE + _FIRST_STAND_IN))


def without_stand_ins(json_data: bytes) -> bytes:
    """Undoes `with_stand_ins`, in JSON that is about to be sent."""
    if _STAND_IN_START not in json_data:
        return json_data
    text = json_data.decode()
    return _STAND_IN.sub(lambda match: f"\\u{ord(match[0]) - _FIRST_STAND_IN + _FIRST_SURROGATE:x}", text).encode()


def legible(text: str) -> str:
    """Text from the link, as people should read it."""
    return text if text.isascii() else _STAND_IN.sub("?", text)
