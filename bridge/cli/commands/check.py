"""`stealth-bridge check FILE`: judge a scene without Foundry."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from bridge.cli import picture
from bridge.cli.terminal import Terminal
from bridge.errors import InputError
from bridge.limits import MAX_FILE_BYTES
from bridge.live.keyed_sets import with_listed_sets
from bridge.live.memory import read_memory
from bridge.live.rule_sets import read_rules
from bridge.protocol.rulings import read_rulings, read_typed_rulings
from bridge.protocol.wording import word
from bridge.reading.fields import Document, dig, shortened, text
from bridge.reading.files import scene_documents
from bridge.reading.flags import our_flags
from bridge.reading.scene_reader import Reading, read_scene
from rules.engine import Engine
from rules.model.lines import Line, Word, say
from rules.model.memory import Memory, SceneMemory
from rules.model.outcome import Explanation
from rules.model.scene import Token
from rules.sets import RULE_SETS

Pairs = list[tuple[Token, Token, Explanation]]
COLUMNS = ("observer", "target", "sight", "light", "state", "stealth", "perception", "why")


def run(arguments: Namespace, terminal: Terminal) -> int:
    if arguments.rules is not None and arguments.rules not in RULE_SETS:
        raise InputError(say("check.unknown-rules", rules=shortened(arguments.rules), known=list(RULE_SETS)))
    typed = read_typed_rulings(arguments.ruling)
    documents = _chosen(scene_documents(_read(arguments.file)), arguments.scene)
    readings = [read_scene(document) for document in documents]
    reports = []
    for document, reading in zip(documents, readings, strict=True):
        # A file from `/stealth report` names the rules that its game was played by.
        rules = read_rules(arguments.rules or text(dig(document, "report", "rules")))
        reported = dig(document, "report", "options")
        rulings, warnings = read_rulings(reported | typed if isinstance(reported, dict) else typed or reported)
        reading.warnings += warnings
        engine = Engine(reading.scene, rules, rulings, _memories(document), _scene_memory(document))
        pairs = engine.judge_as_it_stands()
        name = reading.scene.settings.name or Path(arguments.file).stem
        for warning in reading.warnings:
            terminal.warn(warning)
        if arguments.picture and document is documents[0]:
            _save(picture.draw(name, engine, pairs, terminal), arguments.picture, arguments.file)
            if len(documents) > 1:
                terminal.warn(say("check.picture-first", name=name))
        if arguments.json:
            reports.append(_report(name, reading, pairs, terminal.language))
        else:
            _print(name, reading, pairs, terminal)
            if engine.is_unlit:
                terminal.tell(say("check.unlit"))
    if reports:
        print(json.dumps(reports[0] | ({"otherScenes": reports[1:]} if reports[1:] else {})))
    return 0


def _read(file: str) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    try:
        if file == "-":
            return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        if Path(file).is_dir():
            raise InputError(say("check.folder", path=file))
        with Path(file).open("rb") as stream:
            return stream.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(say("check.no-file", path=file)) from None
    except OSError as error:
        raise InputError(say("check.unreadable", path=file, cause=str(error.strerror))) from None


def _save(drawing: bytes, path: Path, scene_file: str) -> None:
    if path.suffix.lower() in (".png", ".jpg", ".jpeg", ".webp", ".pdf"):
        raise InputError(say("check.picture-not-svg", path=str(path.with_suffix(".svg"))))
    try:
        if scene_file != "-" and path.exists() and path.samefile(scene_file):
            raise InputError(say("check.picture-over-scene", path=str(path)))
        path.write_bytes(drawing)
    except OSError as error:
        raise InputError(say("check.picture-unwritable", path=str(path), cause=str(error.strerror))) from None


def _chosen(documents: list[Document], name: str | None) -> list[Document]:
    if name is None:
        return documents
    names = [text(document.get("name")) for document in documents]
    for document, own_name in zip(documents, names, strict=True):
        if name.casefold() == own_name.casefold() or name == document.get("_id"):
            return [document]
    raise InputError(say("check.no-scene", name=name, names=names))


def _memories(document: Document) -> dict[str, Memory]:
    """A scene that was exported in play remembers who has found whom."""
    flags = {text(dig(token, "_id")): dig(our_flags(token), "memory") for token in document.get("tokens") or ()}
    return {token: read_memory(Memory, with_listed_sets(flag), token) or Memory() for token, flag in flags.items()}


def _scene_memory(document: Document) -> SceneMemory | None:
    """Without it, Pathfinder's initiative rolls would be compared a second time, with the scene as it is now."""
    return read_memory(SceneMemory, with_listed_sets(dig(our_flags(document), "memory")), None)


def _counts(name: str, reading: Reading) -> dict[str, Word]:
    return {
        "name": name,
        "walls": reading.wall_count,
        "lights": reading.light_count,
        "tokens": len(reading.scene.tokens),
    }


def _report(name: str, reading: Reading, pairs: Pairs, language: str) -> Document:
    def worded(line: Line) -> Document:
        return {"code": line.code, "text": word(line, language)}

    return {
        "scene": _counts(name, reading),
        "pairs": [
            {
                "observer": observer.id,
                "target": target.id,
                "sight": pair.sight,
                "light": pair.light.name.lower(),
                "state": pair.state,
                "stealth": pair.stealth,
                "perception": pair.perception,
                "reasons": [worded(reason) for reason in pair.reasons],
            }
            for observer, target, pair in pairs
        ],
        "warnings": [worded(warning) for warning in reading.warnings],
    }


def _print(name: str, reading: Reading, pairs: Pairs, terminal: Terminal) -> None:
    terminal.tell(say("check.scene", **_counts(name, reading)))
    if off_stage := sum(token.off_stage for token in reading.scene.tokens.values()):
        terminal.tell(say("check.off-table", count=off_stage))
    if not pairs:
        terminal.tell(say("check.no-pairs"))
        return
    rows: list[list[Word]] = [[say(f"column.{column}") for column in COLUMNS]]
    # The sneaking targets are what the reader came for.
    for observer, target, pair in sorted(pairs, key=lambda each: each[2].perception is None):
        facts = [say(f"sight.{pair.sight}"), say(f"light.{pair.light.name.lower()}"), say(f"state.{pair.state}")]
        numbers = ["-" if number is None else number for number in (pair.stealth, pair.perception)]
        rows.append([observer.name or observer.id, target.name or target.id, *facts, *numbers, pair.reasons])
    terminal.table(rows)
