"""Writes what the rules declare into the module's catalogue and the manual's tables. Run it after changing a rule."""

import json
import re
from argparse import Action, ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, cast

from bridge.cli.arguments import command_parser
from bridge.cli.terminal import Terminal
from bridge.protocol.wording import phrases
from rules.catalogue import Entry, catalogue
from rules.model.scene import State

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
        "states": _table(["State", "The observer"], _states("en")),
        "states-ru": _table(["Состояние", "Наблюдатель"], _states("ru")),
        "command-line": _command_line(),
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


def _capitalized(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def _sentence(code: str) -> str:
    return _capitalized(phrases("en")[code])


def _states(language: str) -> Iterator[list[str]]:
    for state in reversed(State):
        yield [phrases(language)[f"{kind}.{state.value}"] for kind in ("state", "dashboard.meaning")]


def _command_line() -> str:
    def row(argument: Action) -> list[str]:
        value = "" if argument.nargs == 0 else argument.metavar or argument.dest.upper()
        typed = " ".join([*argument.option_strings, str(value)]).strip()
        default = f" (default: {argument.default})" if argument.default else ""
        return [f"`{typed}`", _capitalized(argument.help or "") + default]

    def section(name: str, command: ArgumentParser) -> str:
        rows = [row(each) for each in command._actions if each.dest != "help"]
        table = "\n" + _table(["Argument", "Meaning"], rows) if rows else ""
        return f"## `{name}`\n\n{_capitalized(command.description or '')}.\n{table}"

    # argparse has no public way to list what a parser takes.
    [commands] = [each.choices for each in command_parser(Terminal("en"))._actions if each.dest == "command"]
    return "\n".join(section(*each) for each in cast(dict[str, ArgumentParser], commands).items())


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
        for choice in sorted(ruling.get("choices", ()), key=lambda choice: choice != ruling["initial"]):
            yield f"{_sentence(f'module.ruling.{name}.{choice}')} (`{choice}`)"
        if isinstance(ruling["initial"], bool):
            yield from ("On (`true`)" if on else "Off (`false`)" for on in (ruling["initial"], not ruling["initial"]))
        elif "choices" not in ruling:
            yield str(ruling["initial"])

    def row(name: str, ruling: Entry) -> list[str]:
        default, *others = values(name, ruling)
        label, hint = (_sentence(f"module.ruling.{name}.{part}") for part in ("name", "hint"))
        return [f"{label} (`{name}`)", hint, default, "; ".join(others)]

    rows = (row(*each) for each in entries["rulings"].items())
    return _table(["Ruling", "What it decides", "Default", "Other choices"], rows)


def _features(entries: Entry, rule_sets: list[str]) -> str:
    identifiers = sorted({each for name in rule_sets for each in entries["ruleSets"][name]["features"]})
    rows = ([_sentence(f"feature.{each}"), f"`{each}`", _sentence(f"feature-effect.{each}")] for each in identifiers)
    return _table(["Feature", "Identifier", "What it does here"], rows)


if __name__ == "__main__":
    for path, content in wanted_files().items():
        path.write_text(content, encoding="utf-8", newline="\n")
