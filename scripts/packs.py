"""Runs the shipped dnd5e adapter and the rules over every actor in the dnd5e system's own packs.

    python scripts/packs.py PATH/TO/dnd5e/packs/_source [--stat-blocks 5e-SRD-Monsters.json]

It lists each sense, status and stealth-related identifier that changes nothing, and fails if the manual does not name
it. The system cannot run without Foundry, so the stand-in prepares the actors.
"""

import argparse
import asyncio
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml
from playwright.async_api import async_playwright

from tests.browser.harness import World
from tests.browser.harness.chromium import launch
from tests.browser.harness.service import reserve_port

Document = dict[str, Any]

DOCS = Path(__file__).parent.parent / "docs"
ACTOR_PACKS = ("actors24", "heroes", "monsters")
SHEETS = """async (ids) => {
  const {adapter} = await import(foundry.utils.getRoute("modules/stealth-bridge/scripts/systems/index.mjs"));
  return JSON.parse(JSON.stringify(ids.map((id) => adapter().sheetOf(game.actors.get(id)))));
}"""

STEALTH_WORDS = re.compile(
    r"stealth|\bhid(e|den|ing)\b|perception|invisib|(blind|true)sight|darkvision|tremorsense|obscured|ethereal|surprise"
    r"|indistinguishable|sunlight|sheds bright|exact location|asleep|verbal comp",
    re.IGNORECASE,
)
# Their texts use one of those words of something else, or of a number that the system puts on the sheet.
OTHER_MATTERS = frozenset({
    "deft-explorer", "druidic", "elven-lineage-drow", "expertise", "horrific-appearance", "innate-spellcasting",
    "misty-escape", "nightmare-haunting", "petrifying-gaze", "primal-knowledge", "regeneration", "shape-shift",
    "shapechanger", "spellcasting", "thieves-cant",
})  # fmt: skip
# These change no sense, sound or cover, but at most a modifier that the system applies. `hiding` offers a Hide.
OTHER_STATUSES = frozenset({
    "burning", "charmed", "cursed", "dodging", "exhaustion", "frightened", "grappled", "hiding", "incapacitated",
    "marked", "paralyzed", "poisoned", "restrained", "stable", "stunned", "suffocation", "transformed",
})  # fmt: skip


def load_actors(packs: Path) -> list[Document]:
    files = [file for pack in ACTOR_PACKS for file in sorted((packs / pack).rglob("*.yml"))]
    documents = (yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in files)
    return [document for document in documents if "items" in document]


def prose_of(item: Document) -> str:
    """Without the markup, and without the names of the spells that it links to."""
    return re.sub(r"(@\w+\[.*?\]|\[\[.*?\]\])(\{.*?\})?|<.*?>", " ", item["system"]["description"]["value"] or "")


def stealth_items(actors: list[Document]) -> dict[str, list[Document]]:
    """The traits and gear whose text may bear on stealth, by identifier."""
    found: dict[str, list[Document]] = {}
    for item in (item for actor in actors for item in actor["items"] if item["type"] in ("feat", "equipment")):
        if item["system"]["identifier"] not in OTHER_MATTERS and STEALTH_WORDS.search(prose_of(item)):
            found.setdefault(item["system"]["identifier"], []).append(item)
    return found


def in_use(item: Document) -> Document:
    """A bare creature that wears the item, with all its effects switched on."""
    effects = [effect | {"disabled": False, "transfer": True} for effect in item["effects"]]
    return {"items": [item | {"effects": effects, "system": item["system"] | {"equipped": True, "attuned": True}}]}


async def read_sheets(actors: list[Document]) -> list[Document]:
    """What the adapter makes of each, in Chromium."""
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        with reserve_port() as closed:
            world = World(browser, f"ws://127.0.0.1:{closed.getsockname()[1]}")
            world.scene()
            kept = ("type", "system", "items", "effects", "flags")
            ids = [world.actor("Actor", **{key: actor[key] for key in kept if key in actor}) for actor in actors]
            sheets: list[Document] = await (await world.join("gm")).js(SHEETS, ids)
            await world.close()
        await browser.close()
    return sheets


def scene(watcher: Document, sneak: Document, feet: int) -> Document:
    flags = {"stealth-bridge": {"sneak": {"result": 5}}}
    tokens = [
        {"_id": "watcher", "x": 0, "y": 0, "sheet": watcher},
        {"_id": "sneak", "x": feet * 20, "y": 0, "disposition": 1, "sheet": sneak, "flags": flags},
    ]
    return {"name": "Yard", "grid": {"size": 100, "distance": 5, "units": "ft"}, "tokenVision": False, "tokens": tokens}


def judge(scenes: list[Document]) -> list[Document]:
    """For each scene, the watcher's verdict on the sneak and any warnings, from `stealth-bridge check`."""
    command = [sys.executable, "-m", "bridge", "check", "-", "--json", "--rules", "dnd5e-2014"]
    first = json.loads(
        subprocess.run(command, input=json.dumps(scenes).encode(), capture_output=True, check=True).stdout
    )
    return [
        next(pair for pair in report["pairs"] if pair["observer"] == "watcher") | {"warnings": report["warnings"]}
        for report in [first, *first.get("otherScenes", [])]
    ]


def idle_statuses(statuses: Iterable[str]) -> list[str]:
    """Those that change no verdict, on a watcher or on a sneak: seen, heard, felt, or behind a low wall."""

    def trials(conditions: list[str]) -> list[Document]:
        having: Document = {"conditions": conditions}
        plain: Document = {}
        watchers: list[Document] = [{}, {"sightRange": 0}, {"sightRange": 0, "senses": {"tremorsense": 60}}]
        low_wall = {"_id": "low", "c": [1000, -900, 1000, 900], "flags": {"wall-height": {"bottom": 0, "top": 3}}}
        return [scene(plain, having, 50) | {"walls": [low_wall]}] + [
            scene(one, other, feet)
            for watcher, feet in zip(watchers, (50, 20, 50), strict=True)
            for one, other in ((watcher | having, plain), (watcher, having))
        ]

    names = sorted(statuses)
    verdicts = judge([trial for conditions in [[], *([name] for name in names)] for trial in trials(conditions)])
    count = len(trials([]))
    plain, *each = (verdicts[start : start + count] for start in range(0, len(verdicts), count))
    return [name for name, own in zip(names, each, strict=True) if own == plain]


def compare_passive(actors: list[Document], verdicts: list[Document], stat_blocks: Path) -> None:
    printed = {block["name"]: block["senses"]["passive_perception"] for block in json.loads(stat_blocks.read_bytes())}
    both = [
        (actor["name"], verdict["perception"], printed[actor["name"]])
        for actor, verdict in zip(actors, verdicts, strict=True)
        if actor["name"] in printed and actor["type"] == "npc" and actor["system"]["source"]["rules"] == "2014"
    ]
    differing = [f"{name} {ours} for {theirs}" for name, ours, theirs in both if ours != theirs]
    print(f"Passive Perception is as printed in {len(both) - len(differing)} of {len(both)} stat blocks.")
    print(f"  The others: {', '.join(differing) or 'none'}")


def report_dropped(kind: str, dropped: dict[str, int]) -> bool:
    """Whether the manual names them all."""
    manual = "".join(page.read_text("utf-8") for page in DOCS.rglob("*.md"))
    print(f"{kind} that change nothing:{'' if dropped else ' none'}")
    for name, count in sorted(dropped.items()):
        print(f"  {name} ({count}){'' if f'`{name}`' in manual else ': NOT IN THE MANUAL'}")
    return all(f"`{name}`" in manual for name in dropped)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packs", type=Path, help="packs/_source in a checkout of foundryvtt/dnd5e")
    parser.add_argument("--stat-blocks", type=Path, help="the 2014 5e-SRD-Monsters.json of 5e-bits/5e-database")
    arguments = parser.parse_args()
    actors = load_actors(arguments.packs)
    if not actors:
        parser.error(f"{arguments.packs} has no actors in {', '.join(ACTOR_PACKS)}. Name the folder packs/_source.")

    items = stealth_items(actors)
    texts = Counter(actor["system"]["attributes"].get("senses", {}).get("special") for actor in actors)
    senses = {text: count for text, count in texts.items() if text}
    bare: Document = {"system": {"attributes": {"senses": {"ranges": {"blindsight": 5}}}}}
    trials = {("item", name, copy["_id"]): bare | in_use(copy) for name, copies in items.items() for copy in copies} | {
        ("sense", text, ""): {"system": {"attributes": {"senses": {"ranges": {"blindsight": 5}, "special": text}}}}
        for text in senses
    }
    plain, *read = asyncio.run(read_sheets([bare, *actors, *trials.values()]))
    sheets, tried = read[: len(actors)], read[len(actors) :]
    counted = {trial[:2] for trial, sheet in zip(trials, tried, strict=True) if sheet != plain}

    # Beyond every sense but sight, where a score is the plain one. Each actor also has a turn as the sneak.
    verdicts = judge([scene(sheet | {"keen": []}, sheet, 500) for sheet in sheets])
    warned = [actor["name"] for actor, verdict in zip(actors, verdicts, strict=True) if verdict["warnings"]]
    objects = sum(bool(sheet.get("object")) for sheet in sheets)
    print(f"Read and judged {len(actors) - len(warned)} of {len(actors)} actors, {objects} of them as objects.")
    if warned:
        print(f"  With warnings: {', '.join(warned)}")
    if arguments.stat_blocks:
        compare_passive(actors, verdicts, arguments.stat_blocks)

    holders = [holder for actor in actors for holder in (actor, *actor["items"])]
    statuses = Counter(
        name for holder in holders for effect in holder["effects"] for name in effect.get("statuses", ())
    )
    named = [
        report_dropped("Senses", {text: count for text, count in senses.items() if ("sense", text) not in counted}),
        report_dropped("Statuses", {name: statuses[name] for name in idle_statuses(statuses.keys() - OTHER_STATUSES)}),
        report_dropped(
            "Identifiers", {name: len(each) for name, each in items.items() if ("item", name) not in counted}
        ),
    ]
    return 0 if all(named) and not warned else 1


if __name__ == "__main__":
    sys.exit(main())
