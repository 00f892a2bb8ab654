"""`stealth-bridge demo`: play a short scene through the real server, over a real socket."""

import asyncio
import tempfile
from argparse import Namespace
from pathlib import Path

from bridge.cli.terminal import Terminal
from bridge.live.replies import decode
from bridge.net.client import TableClient, linked
from bridge.reading.fields import Document
from bridge.reading.flags import MODULE_ID
from bridge.server import serving
from rules.model.lines import say

SPACE = 100
STEALTH_ROLL = 10
GOBLINS = {"lookout": ((13, 1), "high"), "guard": ((13, 6), "low"), "cook": ((14, 3), "careless")}
STONE = (5, 5)
CROWD = ((2, 9), (3, 9), (4, 9), (2, 11), (3, 11), (4, 11))


def run(arguments: Namespace, terminal: Terminal) -> int:
    terminal.tell(say("demo.starting"))
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(_play(Path(home), terminal))
    return 0


async def _play(home: Path, terminal: Terminal) -> None:
    async with (
        serving(home, 0, lambda _: None) as service,
        linked(service.url, "demo", code=service.codes.code) as (socket, _),
    ):
        table = TableClient(socket, _scene(terminal), roll=lambda _: STEALTH_ROLL)
        await table.lead()

        def tell_step(step: str) -> None:
            terminal.tell()
            terminal.tell(say(f"demo.step.{step}", roll=STEALTH_ROLL))

        def tell_lines(said: Document) -> None:
            for line in said["lines"]:
                terminal.tell(decode(line), indent=3)

        def tell_place(id: str) -> None:
            token = table.document("token", id)
            column, row = (token[axis] // SPACE for axis in "xy")
            terminal.tell(say("demo.place", name=token["name"], column=column, row=row), indent=3)

        async def show(step: str) -> None:
            tell_step(step)
            tell_lines(await table.command("why", "rogue", targets=list(GOBLINS)))

        await table.command("hide", "rogue")
        await show("hide")
        await table.move("rogue", _at(9, 3))
        await show("creep")
        await table.update("wall", "door", ds=1)
        await show("door")
        await table.update("light", "torch", hidden=False)
        await show("torch")

        await table.move("rogue", _at(3, 3), _at(1, 10), _at(3, 10))
        await table.command("blend", "rogue")
        await table.move("guard", _at(11, 3), _at(8, 3), _at(7, 10))
        await show("crowd")
        await table.move("lookout", _at(11, 3), _at(8, 3), _at(0, 7), _at(0, 10))
        await show("flank")

        await table.move("cook", _at(14, 8), _at(11, 8))
        await table.command("patrol", "cook", do="keep")
        await table.command("patrol")
        tell_step("patrol")
        tell_place("cook")

        table.received.clear()
        await table.command("throw", "rogue", owns=["rogue"], to=[place + SPACE / 2 for place in _at(*STONE)])
        (card,) = (each for message in table.received for each in message.get("requests", ()) if "lines" in each)
        tell_step("stone")
        tell_lines(card)
        (look,) = (button for button in card["buttons"] if button["action"] == "look")
        tell_step("look")
        tell_lines(await table.command("look", *look["tokens"], **look["args"]))
        tell_place("guard")
        tell_lines(await table.command("why", "rogue", targets=list(GOBLINS)))
    terminal.tell()
    terminal.tell(say("demo.end"))


def _at(column: int, row: int) -> tuple[int, int]:
    return column * SPACE, row * SPACE


def _scene(terminal: Terminal) -> Document:
    """A dark yard with a lit market to the south, and a goblin den behind a door to the east."""

    def token(id: str, name: str, place: tuple[int, int], disposition: int, **flags: object) -> Document:
        (x, y), worded = _at(*place), terminal.text(say(f"demo.name.{name}"))
        return {"_id": id, "name": worded, "x": x, "y": y, "disposition": disposition, "flags": {MODULE_ID: flags}}

    def wall(id: str, start: tuple[int, int], end: tuple[int, int], door: int = 0) -> Document:
        return {"_id": id, "c": [*_at(*start), *_at(*end)], "door": door}

    def light(id: str, place: tuple[int, int], bright: int, *, hidden: bool) -> Document:
        x, y = _at(*place)
        return {"_id": id, "x": x + 50, "y": y + 50, "hidden": hidden, "config": {"bright": bright, "dim": bright + 5}}

    goblin = {"wis": -1, "senses": {"darkvision": 60}}
    return {
        "_id": "demo",
        "name": "demo",
        "width": 16 * SPACE,
        "height": 13 * SPACE,
        "padding": 0,
        "grid": {"type": 1, "size": SPACE, "distance": 5, "units": "ft"},
        "environment": {"darknessLevel": 1},
        "tokens": [
            token("rogue", "rogue", (2, 3), 1),
            *(token(id, id, place, -1, alertness=level, stats=goblin) for id, (place, level) in GOBLINS.items()),
            *(token(f"shopper{number}", "shopper", place, 0) for number, place in enumerate(CROWD)),
        ],
        "walls": [
            wall("north", (10, -5), (10, 3)),
            wall("door", (10, 3), (10, 4), 1),
            wall("south", (10, 4), (10, 15)),
        ],
        "lights": [light("torch", (11, 3), 20, hidden=True), light("market", (3, 10), 15, hidden=False)],
    }
