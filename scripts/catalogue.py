"""Writes what the rules declare into the module's catalogue and the manual's tables. Run it after changing a rule."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bridge.protocol.wording import phrases
from rules.catalogue import Entry, catalogue

ROOT = Path(__file__).resolve().parent.parent
MODULE_FILE = ROOT / "foundry-module" / "scripts" / "core" / "catalogue.mjs"
WIDTH = 120
GENERATED = re.compile(r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)
RULE_SET_NAMES = {"homebrew": "homebrew", "dnd5e-2014": "2014", "dnd5e-2024": "2024", "pf2e": "Pathfinder"}


def wanted_files() -> dict[Path, str]:
    entries = catalogue()
    head = "// Written by scripts/catalogue.py. `types/catalogue.d.ts` says what each key means.\n\n"
    files = {MODULE_FILE: f"{head}export const CATALOGUE = {_as_json(entries, 0, 0)};\n"}
    tables = {
        "commands": _commands(entries, for_gm=False),
        "gm-commands": _commands(entries, for_gm=True),
        "rulings": _rulings(entries),
        "features-5e": _features(entries, ["homebrew", "dnd5e-2014", "dnd5e-2024"]),
        "features-pf2e": _features(entries, ["pf2e"]),
    }
    for page in sorted((ROOT / "docs").rglob("*.md")):
        if GENERATED.search(text := page.read_text(encoding="utf-8")):
            files[page] = GENERATED.sub(lambda match: match[1] + tables[match[2]] + match[3], text)
    return files


def _as_json(value: Any, indent: int, used: int) -> str:
    """On one line where that fits, so that a change to one rule is a change to one line."""
    flat = json.dumps(value)
    if used + len(flat) < WIDTH or not isinstance(value, dict | list | tuple):
        return flat
    keyed = isinstance(value, dict)
    items = (
        [(f"{json.dumps(key)}: ", item) for key, item in value.items()]
        if isinstance(value, dict)
        else [("", item) for item in value]
    )
    starts = [(" " * (indent + 2) + key, item) for key, item in items]
    body = ",\n".join(start + _as_json(item, indent + 2, len(start)) for start, item in starts)
    return f"{'{' if keyed else '['}\n{body}\n{' ' * indent}{'}' if keyed else ']'}"


def _table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _sentence(code: str) -> str:
    phrase = phrases("en")[code]
    return phrase[0].upper() + phrase[1:]


def _which(rule_sets: list[str]) -> str:
    names = ", ".join(RULE_SET_NAMES[name] for name in rule_sets)
    return "all" if len(rule_sets) == len(RULE_SET_NAMES) else names


def _commands(entries: Entry, *, for_gm: bool) -> str:
    """A command that is alike in several rule sets has one row."""
    rows: dict[tuple[str, str], list[str]] = {}
    for rule_set, rules in entries["ruleSets"].items():
        for name, command in rules["commands"].items():
            if rules["actions"][command["action"]]["gm"] == for_gm:
                typed = f"{name} {command['gmUsage']}".strip()
                rows.setdefault((typed, command["help"]), []).append(rule_set)
    listed = ([f"`{typed}`", _sentence(help), _which(sets)] for (typed, help), sets in sorted(rows.items()))
    return _table(["`/stealth …`", "What it does", "Rule sets"], listed)


def _rulings(entries: Entry) -> str:
    def values(name: str, ruling: Entry) -> Iterator[str]:
        for choice in ruling.get("choices", ()):
            yield f"{_sentence(f'module.ruling.{name}.{choice}')} (`{choice}`)"
        if "choices" not in ruling:
            yield f"`{json.dumps(ruling['initial'])}`"

    rows = (
        [
            _sentence(f"module.ruling.{name}.name"),
            f"`{name}`",
            _sentence(f"module.ruling.{name}.hint"),
            "; ".join(values(name, ruling)),
        ]
        for name, ruling in entries["rulings"].items()
    )
    return _table(["Ruling", "Name", "What it decides", "Default, and other choices"], rows)


def _features(entries: Entry, rule_sets: list[str]) -> str:
    identifiers = sorted({each for name in rule_sets for each in entries["ruleSets"][name]["features"]})
    rows = ([_sentence(f"feature.{each}"), f"`{each}`", _sentence(f"feature-effect.{each}")] for each in identifiers)
    return _table(["Feature", "Identifier", "What it does here"], rows)


if __name__ == "__main__":
    for path, content in wanted_files().items():
        path.write_text(content, encoding="utf-8", newline="\n")
