"""What a GM does, and how much faster than the release each should be in the hall."""

from collections.abc import Awaitable, Callable
from itertools import product
from math import ceil
from typing import NamedTuple

from benchmarks.crowds.scenes import ENEMY, FRIEND, IN_LANE, SCENES, SIDE, in_combat
from benchmarks.crowds.tab import Tab
from benchmarks.scenes import SPACE
from bridge.net.client import flags_of
from bridge.net.module_side import change_of
from bridge.reading.fields import Document


async def drag(tab: Tab, tokens: list[Document], spaces: int, size: float = SPACE) -> None:
    """Eastwards, all in one update."""
    changes = []
    for token in tokens:
        token["x"] += spaces * size
        path = [{"x": token["x"], "y": token["y"], "elevation": 0}]
        changes.append(change_of("token", token, path=path))
    await tab.change(changes)


def guard(spaces: int) -> Callable[[Tab], Awaitable[None]]:
    return lambda tab: drag(tab, tab.scene["tokens"][-1:], spaces)


def sneak(spaces: int) -> Callable[[Tab], Awaitable[None]]:
    return lambda tab: drag(tab, tab.scene["tokens"][:1], spaces)


async def party(tab: Tab) -> None:
    await drag(tab, [token for token in tab.scene["tokens"][:IN_LANE] if token["disposition"] == FRIEND], 30)


async def torch(tab: Tab) -> None:
    tab.scene["tokens"][-1]["light"] = {"bright": 20, "dim": 40}
    await guard(30)(tab)


async def hides(tab: Tab) -> None:
    guards = tab.scene["tokens"][-IN_LANE:]
    for token in guards:
        rolled = {"kind": "hide", "time": 1, "total": 18, "die": 12, "circumstance": 0, "cover": 12}
        flags_of(token)["deeds"] = {"hide": rolled}
    await tab.change([change_of("token", token) for token in guards])


async def route(tab: Tab) -> None:
    """To the free space that is farthest to the south-east."""
    taken = set()
    for token in tab.scene["tokens"]:
        column, row, side = token["x"] // SPACE, token["y"] // SPACE, ceil(token.get("width", 1))
        taken |= set(product(range(column, column + side), range(row, row + side)))
    column, row = max(sorted(set(product(range(SIDE), repeat=2)) - taken), key=sum)
    if not await _route_to(tab, column * SPACE, row * SPACE):
        raise SystemExit("No route was found across the scene.")


async def no_route(tab: Tab) -> None:
    """To the space of the guard who stands farthest to the south-east, so every way is tried in vain."""
    guards = [token for token in tab.scene["tokens"] if token["disposition"] == ENEMY]
    farthest = max(guards, key=lambda token: token["x"] + token["y"])
    await _route_to(tab, farthest["x"], farthest["y"])


async def _route_to(tab: Tab, x: int, y: int) -> object:
    answer = await tab.command("heat", tab.scene["tokens"][0]["_id"], to=[x + SPACE / 2, y + SPACE / 2, 0, None])
    return answer["data"]["route"]


def gauge(spaces: int) -> Callable[[Tab], Awaitable[None]]:
    async def ask(tab: Tab) -> None:
        token = tab.scene["tokens"][0]
        end = {
            "x": token["x"] + (spaces + token.get("width", 1) / 2) * SPACE,
            "y": token["y"] + SPACE / 2,
            "elevation": 0,
        }
        if not (await tab.command("gauge", token["_id"], path=[end] if spaces else []))["ok"]:
            raise SystemExit("The gauge was refused.")

    return ask


class Gesture(NamedTuple):
    title: str
    make: Callable[[Tab], Awaitable[None]] | None  # None for loading the scene
    goal: float | None = None
    rules: str = "homebrew"  # Pathfinder is played in combat
    sneaks: int = 5  # one token in so many

    def scene(self, name: str, tokens: int, sneaks: int | None = None) -> Document:
        scene = SCENES[name](tokens, sneaks or tokens // self.sneaks)
        return in_combat(scene) if self.rules == "pf2e" else scene

    async def prepare(self, tab: Tab, scene: Document) -> Callable[[], Awaitable[None]]:
        """Gives what is to be measured."""
        await tab.open(scene, self.rules)
        if (make := self.make) is None:
            return tab.snapshot
        await tab.snapshot()
        return lambda: make(tab)


GESTURES = {
    "guard": Gesture("A guard, 30 spaces", guard(30), 20),
    "guard-pf2e": Gesture("A guard, 30 spaces, in Pathfinder's combat", guard(30), 20, "pf2e"),
    "torch": Gesture("A carried torch, 30 spaces", torch, 10),
    "sneak": Gesture("One sneak, 30 spaces", sneak(30), 6),
    "party": Gesture("All the sneaks, 30 spaces", party, 6),
    "hides": Gesture("Pathfinder: 20 Hides at once", hides, 20, "pf2e", sneaks=3),
    "outage": Gesture("Pathfinder: loading Hides made in an outage", None, 20, "pf2e", sneaks=3),
    "route": Gesture("The safest route across", route, 10),
    "no-route": Gesture("A route to a space that is taken", no_route, 10),
    "guard-step": Gesture("A guard, 1 space", guard(1)),
    "sneak-step": Gesture("A sneak, 1 space", sneak(1)),
    "snapshot": Gesture("Loading the scene", None),
}
# The release has no gauge to race.
GAUGES = [Gesture("At rest", gauge(0)), Gesture("A drag of 6 spaces", gauge(6)), Gesture("Of 30 spaces", gauge(30))]
