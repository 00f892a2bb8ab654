"""Races this checkout against the release in crowded scenes, over real sockets, and prints Markdown. Linux only."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from statistics import median

from benchmarks.crowds.bystander import bystander
from benchmarks.crowds.flag_sizes import flag_sizes
from benchmarks.crowds.gestures import GAUGES, GESTURES, Gesture
from benchmarks.crowds.racing import RELEASE, ROUNDS, Racer, checkout, plain_steps, race, racer
from benchmarks.crowds.scenes import SCENES
from benchmarks.crowds.tables import figure, row, table
from benchmarks.serving import ROOT

SHARE_OF_GOAL = {"hall": 1, "bazaar": 0.5, "mixed": 1}
SIZES = ((30, 6), (100, 20), (300, 100))  # tokens, and the sneaks among them


class Report:
    def __init__(self, released: Racer, today: Racer, chosen: argparse.Namespace) -> None:
        self.released, self.today, self.chosen = released, today, chosen

    async def plain_step(self) -> float:
        """It is measured anew beside each figure, since a machine's speed drifts."""
        [step] = await plain_steps(self.released)
        return step

    async def gestures(self) -> None:
        tokens = self.chosen.tokens or 100
        for name in self.chosen.scene or SCENES:
            raced = [] if self.chosen.alone else [f"{RELEASE}, ms", "Times faster", "Goal", "Verdicts that differ"]
            table(f"{name.title()}, {tokens} tokens: the service's CPU time", "Gesture", "ms", "Plain steps", *raced)
            for gesture in (GESTURES[each] for each in self.chosen.gesture or GESTURES):
                racers = [self.today] if self.chosen.alone else [self.today, self.released]
                step = await self.plain_step()
                ours, *theirs = await race(racers, gesture, partial(gesture.scene, name, tokens))
                cells: list[object] = [gesture.title, ours * 1000, ours / step]
                if theirs:
                    goal = (gesture.goal or 0) * SHARE_OF_GOAL.get(name, 0)
                    differing = {each[:2] for each in self.today.tab.verdicts() ^ self.released.tab.verdicts()}
                    cells += [theirs[0] * 1000, theirs[0] / ours, f"{goal:g}" if goal else "", len(differing)]
                row(*cells)

    async def gauge(self) -> None:
        tokens, names = self.chosen.tokens or 100, self.chosen.scene or SCENES
        table(f"One reading of a player's gauge, {tokens} tokens: the service's CPU time, in plain steps", "", *names)
        for gesture in GAUGES:
            costs = [await race([self.today], gesture, partial(gesture.scene, name, tokens)) for name in names]
            step = await self.plain_step()
            row(gesture.title, *(cost / step for (cost,) in costs))

    async def growth(self) -> None:
        columns = (f"{tokens} tokens, {sneaks} sneaking" for tokens, sneaks in SIZES)
        table("Growth in the hall: ms, and µs for each pair of an observer and a sneak", "Gesture", *columns)
        racers = {"": self.today} | ({} if self.chosen.alone else {f" ({RELEASE})": self.released})
        for gesture in (GESTURES[each] for each in ("guard-step", "guard", "snapshot")):
            cells: list[list[str]] = [[] for _ in racers]
            for tokens, sneaks in SIZES:
                # A guard is in one pair with each sneak. A snapshot has every pair.
                pairs = sneaks if gesture.make else sneaks * (tokens - sneaks)
                costs = await race(list(racers.values()), gesture, partial(gesture.scene, "hall", tokens, sneaks))
                for own, cost in zip(cells, costs, strict=True):
                    own.append(f"{figure(cost * 1e3)}; {figure(cost * 1e6 / pairs)}")
            for suffix, own in zip(racers, cells, strict=True):
                row(gesture.title + suffix, *own)

    async def waits(self) -> None:
        tokens = self.chosen.tokens or 300
        title = f"Another world's longest wait, in plain steps, beside the hall with {tokens} tokens (wall time)"
        table(title, "Meanwhile", "For a pong", "For its own step")
        async with bystander(self.today.running) as longest_waits:

            async def waits_during(gesture: Gesture | None) -> Sequence[float]:
                make: Callable[[], Awaitable[None]] = partial(asyncio.sleep, 1)
                if gesture:
                    make = await gesture.prepare(self.today.tab, gesture.scene("hall", tokens, tokens // 3))
                await longest_waits()
                await make()
                return await longest_waits()

            for gesture in (None, *(GESTURES[each] for each in self.chosen.gesture or GESTURES)):
                # A virtual machine has pauses of its own, of which a single round would tell.
                rounds = [await waits_during(gesture) for _ in range(ROUNDS)]
                step = await self.plain_step()
                waits = (median(each) / step for each in zip(*rounds, strict=True))
                row(gesture.title if gesture else "Nothing", *waits)

    async def bytes(self) -> None:
        tokens = self.chosen.tokens or 300
        weigh, tab = partial(flag_sizes, tokens=tokens, sneaks=tokens // 3), self.today.tab
        columns = {"Partial writes": await weigh(tab)}
        accepts, tab.accepts = tab.accepts, []
        columns["Whole flags"] = await weigh(tab)
        tab.accepts = accepts
        if not self.chosen.alone:
            columns[RELEASE] = await weigh(self.released.tab)
        table(f"Bytes of flags written in the hall, with {tokens} tokens", "Gesture", *columns)
        for title in columns["Whole flags"]:
            row(title, *(f"{sizes[title]:,}" for sizes in columns.values()))


PARTS = {part.__name__: part for part in (Report.gestures, Report.gauge, Report.growth, Report.waits, Report.bytes)}


async def measure(chosen: argparse.Namespace) -> None:
    async with racer(checkout(RELEASE)) as released, racer(ROOT) as today:
        step, ours = await plain_steps(released, today)
        print(f"A plain step costs {RELEASE} {step * 1000:.2f} ms, and this checkout {ours * 1000:.2f} ms.", flush=True)
        for part in chosen.part or (["gestures"] if chosen.scene or chosen.gesture else PARTS):
            await PARTS[part](Report(released, today, chosen))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crowds", description=__doc__)
    parser.add_argument("--part", nargs="+", choices=PARTS, help="all by default, or gestures if any is chosen below")
    parser.add_argument("--scene", nargs="+", choices=SCENES, help="for gestures")
    parser.add_argument("--gesture", nargs="+", choices=GESTURES, help="for gestures and waits")
    parser.add_argument("--tokens", type=int, help="in place of 100 for gestures, and 300 for waits and bytes")
    parser.add_argument("--alone", action="store_true", help="take only the plain step from the release")
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()
