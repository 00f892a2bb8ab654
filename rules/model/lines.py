"""Things to be said, as data. The language files word them, so the rules know no language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Word: TypeAlias = "str | float | Line | Sequence[str | Line]"


@dataclass(frozen=True, slots=True)
class Line:
    """A key of the language files and what fills its placeholders. A string is users' text, and stays text."""

    code: str
    args: Mapping[str, Word] = field(default_factory=dict)


def say(code: str, /, **args: Word) -> Line:
    return Line(code, args)
