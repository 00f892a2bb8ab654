"""Things to be said, as data. The language files word them, so the rules know no language."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Line:
    """A key of the language files and what fills its placeholders. A string is users' text, and stays text."""

    code: str
    args: Mapping[str, "str | float | Line | Sequence[str | Line]"] = field(default_factory=dict)


def say(code: str, /, **args: "str | float | Line | Sequence[str | Line]") -> Line:
    return Line(code, args)
