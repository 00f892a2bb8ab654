import json
import re
from pathlib import Path

from bridge import MODULE_FOLDER
from bridge.protocol.wording import phrases, word
from rules.model.lines import say

ROOT = Path(__file__).parents[2]


def placeholders(language):
    return {code: set(re.findall(r"\{(\w+)\}", phrase)) for code, phrase in phrases(language).items()}


def test_every_phrase_is_in_both_languages_with_the_same_placeholders():
    assert placeholders("ru") == placeholders("en")


def test_no_key_is_defined_twice_or_would_swallow_another_when_foundry_expands_them():
    keys = [key for file in (MODULE_FOLDER / "lang" / "en").glob("*.json") for key in json.loads(file.read_bytes())]
    parents = {key[: dot.start()] for key in keys for dot in re.finditer(r"\.", key)}
    assert len(keys) == len(set(keys))
    assert parents.isdisjoint(keys)


def test_every_code_in_the_source_has_a_phrase():
    files = [*ROOT.glob("rules/**/*.py"), *ROOT.glob("bridge/**/*.py"), *MODULE_FOLDER.rglob("*.mjs")]
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    codes = set(re.findall(r'\b(?:say|Refusal)\(\s*"([\w.-]+)"', source))
    assert len(codes) > 100
    assert codes - phrases("en").keys() == set()


def test_users_text_is_not_searched_for_placeholders():
    line = say("card.found", name="{finders}", finders=[say("word.someone"), "{name}"])
    assert word(line) == "{finders} is found by someone unseen, {name}."
