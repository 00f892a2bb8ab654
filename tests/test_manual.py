"""The manual holds together: its links lead somewhere, every page can be reached, and it names what exists."""

import re
from pathlib import Path
from urllib.parse import unquote

from rules.engine.actions import actions_of
from rules.sets import RULE_SETS

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGES = [*ROOT.glob("*.md"), *DOCS.rglob("*.md"), *ROOT.glob("tests/*/README.md")]


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each relative link and picture."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for target in re.findall(r"\]\(([^)\s]+)", text) + re.findall(r'(?:src|href)="([^"]+)"', text):
        if not re.match(r"[a-z]+:", target):
            path, _, anchor = unquote(target).partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_anchor_and_picture_resolves():
    broken = [
        f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_and_picture_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        if page in PAGES:
            reached += {file for file, _ in links(page)} - set(reached)
    assert {file for file in DOCS.rglob("*") if file.suffix in (".md", ".png")} - set(reached) == set()


def test_every_page_that_the_source_names_exists():
    folders = ("benchmarks", "bridge", "foundry-module", "rules", "scripts", "types")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*") if file.suffix in (".py", ".mjs", ".ts")]
    named = {path for file in files for path in re.findall(r"docs/[\w/.-]+\.(?:md|png)", file.read_text("utf-8"))}
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_commands_page_has_the_modules_own_commands():
    source = (ROOT / "foundry-module/scripts/ui/chat/commands.mjs").read_text("utf-8")
    own = re.findall(r"(?m)^  (\w+): \{", source.split("const OWN_COMMANDS")[1].split("};")[0])
    page = prose(DOCS / "gm" / "commands.md")
    assert "selftest" in own
    assert [name for name in own if not re.search(rf"`(/stealth )?{name}\b", page)] == []


def test_the_macros_page_lists_only_actions_that_exist():
    table = prose(DOCS / "developers" / "macros.md").split("### Actions")[1].split("\n## ")[0]
    listed = {name for row in re.findall(r"(?m)^\| (`.*?) \|", table) for name in re.findall(r"`(.*?)`", row)}
    assert "hide" in listed
    assert listed - {name for rules in RULE_SETS.values() for name in actions_of(rules)} == set()
