import json
import re
import subprocess
from pathlib import Path

from bridge import MODULE_FOLDER
from bridge.protocol.wording import phrases, word
from rules.model.lines import say

ROOT = Path(__file__).parents[2]


def placeholders(language):
    return {code: set(re.findall(r"\{(\w+)[|}]", phrase)) for code, phrase in phrases(language).items()}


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


def test_every_plural_has_its_languages_number_of_forms():
    for language, forms in {"en": 2, "ru": 3}.items():
        plurals = {found for phrase in phrases(language).values() for found in re.findall(r"\{\w+\|(.*?)\}", phrase)}
        assert [each for each in plurals if len(each.split("|")) != forms] == []


def test_russian_plurals_follow_the_number():
    worded = {count: word(say("clues.card.more", count=count), "ru").split()[-1] for count in (1, 2, 5, 11, 21, 112)}
    assert list(worded.values()) == ["зацепка.", "зацепки.", "зацепок.", "зацепок.", "зацепка.", "зацепок."]


def test_the_browsers_choose_the_same_plurals_as_the_terminal():
    counts = [*range(130), 0.5, 1.5, 21.5, -1, -2, 1011]
    script = f"""import {{ fill }} from "{(MODULE_FOLDER / "scripts/core/phrase.mjs").as_uri()}";
        const [phrase, counts] = JSON.parse(process.argv[1]);
        console.log(JSON.stringify(counts.map((count) => fill(phrase, {{ count }}, String))));"""
    for language in ("en", "ru"):
        given = json.dumps([phrases(language)["clues.card.more"], counts])
        printed = subprocess.check_output(["node", "--input-type=module", "-e", script, given])
        assert json.loads(printed) == [word(say("clues.card.more", count=count), language) for count in counts]
