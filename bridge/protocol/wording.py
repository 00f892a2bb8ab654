"""Words lines from the module's language files, so that the terminal and the chat say the same."""

import json
import re
from functools import cache

from bridge import MODULE_FOLDER
from rules.model.lines import Line, Word

LANGUAGES = ("en", "ru")
_PLACEHOLDER = re.compile(r"\{(\w+)(?:\|([^{}]*))?\}")
"""`{name}` stands for an argument, and `{count|foot|feet}` for the form that goes with that number."""


@cache
def phrases(language: str) -> dict[str, str]:
    """One language's phrases, by their codes."""
    files = sorted((MODULE_FOLDER / "lang" / language).glob("*.json"))
    return {
        key.removeprefix("STEALTH."): phrase
        for file in files
        for key, phrase in json.loads(file.read_text(encoding="utf-8")).items()
    }


def word(what: Word, language: str = "en") -> str:
    """Puts a line, or one of its arguments, into words. A phrase that the language lacks comes in English."""
    if isinstance(what, Line):
        phrase = phrases(language).get(what.code) or phrases("en").get(what.code, what.code)
        return _PLACEHOLDER.sub(lambda match: _filled(match, what, language), phrase)
    if isinstance(what, str):
        return what
    if isinstance(what, int | float):
        return str(int(what) if what % 1 == 0 else what)
    return ", ".join(word(item, language) for item in what)


def _filled(placeholder: re.Match[str], line: Line, language: str) -> str:
    value = line.args.get(placeholder[1], placeholder[0])
    if placeholder[2] is None:
        return word(value, language)
    forms = placeholder[2].split("|")
    return forms[_form(abs(value), len(forms))] if isinstance(value, int | float) else forms[-1]


def _form(count: float, forms: int) -> int:
    """English has two forms. Russian has three: for 1, for 2 and for 5, with a fraction as for 2."""
    if forms == 2:
        return int(count != 1)
    if count % 1:
        return 1
    last = 0 if 11 <= count % 100 <= 14 else count % 10
    return 0 if last == 1 else 1 if 2 <= last <= 4 else 2
