"""The two services, and what a gesture costs each in CPU time."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from platformdirs import user_cache_path

from benchmarks.crowds.gestures import Gesture, sneak
from benchmarks.crowds.scenes import hall
from benchmarks.crowds.tab import Tab
from benchmarks.serving import ROOT, Running, service
from bridge.net.client import linked
from bridge.reading.fields import Document

RELEASE = "097a232"
ROUNDS, LEAST_ROUNDS = 5, 3
ENOUGH_SECONDS = 5.0


def checkout(commit: str) -> Path:
    """It is kept between runs, with its compiled kernel."""
    folder = user_cache_path("stealth-bridge-benchmark", ensure_exists=True) / commit
    if not folder.exists():
        command = ["git", "archive", commit, "bridge", "rules", "foundry-module"]
        archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
        if archive.returncode:
            raise SystemExit(f"The service to race comes from git, so this needs a clone that has commit {commit}.")
        unpacked = Path(tempfile.mkdtemp(dir=folder.parent))
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(unpacked, filter="data")
        unpacked.rename(folder)
    return folder


class Racer(NamedTuple):
    running: Running
    tab: Tab

    async def cpu_of(self, gesture: Callable[[], Awaitable[None]]) -> float:
        before = self.running.cpu_seconds()
        await gesture()
        return self.running.cpu_seconds() - before


@asynccontextmanager
async def racer(source: Path) -> AsyncIterator[Racer]:
    async with service(source=source) as running, linked(running.url, "crowds", code=running.code) as (socket, _):
        yield Racer(running, Tab(socket))


async def plain_steps(*racers: Racer) -> list[float]:
    """What it costs each when a lone sneak among 19 guards in the hall takes one step."""
    for each in racers:
        await each.tab.open(hall(20, 1), "homebrew")
        await each.tab.snapshot()
    costs: list[list[float]] = [[] for _ in racers]
    for number in range(100):
        step = sneak(-1 if number % 2 else 1)
        for each, own in zip(racers, costs, strict=True):
            own.append(await each.cpu_of(partial(step, each.tab)))
    return [median(own) for own in costs]


async def race(racers: list[Racer], gesture: Gesture, scene: Callable[[], Document]) -> list[float]:
    """The median of five rounds, taken by turns and each on a new scene. One who is slow takes only three."""
    costs: list[list[float]] = [[] for _ in racers]
    for _ in range(ROUNDS):
        for each, own in zip(racers, costs, strict=True):
            if len(own) < LEAST_ROUNDS or sum(own) < ENOUGH_SECONDS:
                own.append(await each.cpu_of(await gesture.prepare(each.tab, scene())))
    return [median(own) for own in costs]
