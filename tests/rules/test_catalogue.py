"""The module and the manual know the rules only through files that are generated from their declarations."""

from collections import Counter
from dataclasses import fields

import pytest

from bridge.protocol.wording import LANGUAGES, phrases
from rules.catalogue import catalogue
from rules.model.memory import Hiding, Lifetime, Memory, Record, SceneMemory
from scripts.catalogue import wanted_files


def test_the_generated_files_are_current():
    stale = [path.name for path, text in wanted_files().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run scripts/catalogue.py"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_command_ruling_and_feature_has_its_phrases(language):
    entries = catalogue()
    codes = {
        f"module.ruling.{name}.{part}"
        for name, it in entries["rulings"].items()
        for part in ("name", "hint", *it.get("choices", ()))
    }
    for rules in entries["ruleSets"].values():
        codes |= {command["help"] for command in rules["commands"].values()}
        codes |= {f"{kind}.{feature}" for feature in rules["features"] for kind in ("feature", "feature-effect")}
    assert codes - phrases(language).keys() == set()


@pytest.mark.parametrize(
    ("lifetime", "holder"), [(Lifetime.SNEAK, Hiding), (Lifetime.TOKEN, Memory), (Lifetime.SCENE, SceneMemory)]
)
def test_no_two_stored_fields_share_a_name(lifetime, holder):
    names = Counter(field.name for kind in (holder, *Record.kinds[lifetime]) for field in fields(kind))
    names.update(["v", "of", "scene"])
    assert [name for name, count in names.items() if count > 1] == []
