"""Writes the fixtures. It runs against the release, not against this checkout: see ../README.md."""

import asyncio
import json
import tempfile
from pathlib import Path

from making.at_the_terminal import record_check, record_options
from making.in_the_browser import record_evening
from making.over_the_link import record_stories
from replay import FIXTURES, placeholders

CHECKED = ("hall-homebrew", "hall-2014", "hall-2024", "ambush")


def write(name, value):
    """One line for each entry of a list that stands at the top."""

    def text(part):
        return json.dumps(part, separators=(",", ":"), ensure_ascii=False)

    def lines(part):
        return "[\n" + ",\n".join(map(text, part)) + "\n]" if isinstance(part, list) and part else text(part)

    body = ",\n".join(f"{text(key)}:{lines(part)}" for key, part in value.items())
    (FIXTURES / name).parent.mkdir(parents=True, exist_ok=True)
    (FIXTURES / name).write_text(f"{{{body}}}\n", "utf-8")


with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
    stories, felt, unfelt = asyncio.run(record_stories(Path(first)))
    for name, story in stories.items():
        write(f"stories/{name}.json", story)
    print(f"Losing a field of memory changes an outcome for {len(felt)} fields, but not for: {', '.join(unfelt)}")
    checks = {name: record_check(stories[name]) for name in CHECKED}
    write("terminal.json", {"options": record_options(), **checks})

    phrases = placeholders(*(Path("foundry-module/lang/en", name) for name in ("rules.json", "pf2e.json")))
    write("phrases.json", {code: " ".join(names) for code, names in phrases.items() if not code.startswith("selftest")})

    world, browser, conversation = asyncio.run(record_evening(Path(second)))
    write("world.json", world)
    write("browser.json", browser)
    write("conversation.json", conversation)
    (FIXTURES / "pairings.json").write_bytes((Path(second) / "pairings.json").read_bytes())
