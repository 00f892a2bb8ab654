"""Turns a move into the points at which it is judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import atan2, ceil, degrees, hypot
from typing import NamedTuple

from rules.engine.effects import Notes
from rules.geometry.parts import Body
from rules.model.events import Waypoint
from rules.model.scene import Settings

# A drag across a huge map is judged at wider intervals, so that it cannot stall the game.
MOST_SPACES_JUDGED = 200


class Step(NamedTuple):
    body: Body
    spaces: float  # walked so far
    rest: Body | None  # the grid space that it is in, unless it is between two


@dataclass(slots=True)
class Journey:
    """One token's move. With no path (a teleport, an undo, an outage) its only step is where it ends."""

    origin: Body
    steps: list[Step]
    continues: bool = False
    taken: int = 0
    is_errand: bool = False  # the rules asked for it
    ran_into: str | None = None  # the token that cut it short
    notes: Notes = field(default_factory=Notes)  # for rules to carry from step to step

    @property
    def token(self) -> str:
        return self.origin.id

    @property
    def destination(self) -> Body:
        return self.steps[-1].body

    @property
    def is_walked(self) -> bool:
        return self.steps[-1].spaces > 0


def steps_along(
    origin: Body, path: Sequence[Waypoint], destination: Body, settings: Settings, turns: bool | None = None
) -> list[Step]:
    """A step every half grid space, and at every corner."""
    legs = list(zip([origin, *(waypoint.body for waypoint in path)], path, strict=False))
    lengths = [0.0 if end.teleport else spaces_between(start, end.body, settings) for start, end in legs]
    stride = max(1.0, sum(lengths) / MOST_SPACES_JUDGED)
    if turns is None:  # one that has turned is taken to have looked where it was going
        turns = origin.facing != destination.facing
    steps: list[Step] = []
    walked = 0.0
    for (start, (end, teleport)), length in zip(legs, lengths, strict=True):
        if teleport:
            steps.append(Step(end, walked, end))
            continue
        dx, dy, dz = end.x - start.x, end.y - start.y, end.z - start.z
        facing = degrees(atan2(dy, dx)) if turns and (dx or dy) else destination.facing
        count = 2 * ceil(length / stride - 1e-9)
        for index in range(1, count):
            share = index / count
            x, y, z = start.x + dx * share, start.y + dy * share, start.z + dz * share
            body = start.at(x, y, z, facing)
            rest = None if index % 2 else _snapped(body, end, settings)
            steps.append(Step(body, walked + length * share, rest))
        walked += length
        steps.append(Step(end.at(end.x, end.y, end.z, facing), walked, end))
    if steps and (steps[-1].body.x, steps[-1].body.y) == (destination.x, destination.y):
        steps.pop()
    return [*steps, Step(destination, walked, destination)]


def spaces_between(start: Body, end: Body, settings: Settings) -> float:
    offsets = abs(end.x - start.x), abs(end.y - start.y), abs(end.z - start.z)
    # On squares a diagonal is one space, as by the book.
    spaces = (max(offsets) if settings.grid == "square" else hypot(*offsets)) / settings.environment.space
    # Hex centres are rounded to whole pixels, which must not make three spaces a little more than three.
    return round(spaces, 1) if settings.grid.startswith("hex") else spaces


def _snapped(body: Body, aligned: Body, settings: Settings) -> Body:
    if settings.grid != "square":
        return body
    space = settings.environment.space
    x = aligned.x + round((body.x - aligned.x) / space) * space
    y = aligned.y + round((body.y - aligned.y) / space) * space
    return body.at(x, y, body.z, body.facing)
