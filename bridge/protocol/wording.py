"""Words lines from the module's language files, so that the terminal and the chat say the same."""

import json
import re
from functools import cache

from bridge import MODULE_FOLDER
from rules.model.lines import Line, Word

LANGUAGES = ("en", "ru")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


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
        return _PLACEHOLDER.sub(lambda match: word(what.args.get(match[1], match[0]), language), phrase)
    if isinstance(what, str):
        return what
    if isinstance(what, int | float):
        return str(int(what) if what % 1 == 0 else what)
    return ", ".join(word(item, language) for item in what)
