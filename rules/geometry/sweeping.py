"""Asks of many points what `views_of`, `brightness_at` and `bodies_near` say of one."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from rules.geometry.body_store import BodyStore
from rules.geometry.daylight import daylight
from rules.geometry.kernel.layouts import NOTHING, STOP, VIEW, Areas, Floats, Lights, Walls
from rules.geometry.kernel.sweep import sweep
from rules.geometry.parts import Body, Brightness, Environment, Sound, View

# One call ends at whichever comes first. Each takes a few tenths of a millisecond.
_PAIRS_AT_ONCE, _VIEWS_AT_ONCE = 2000, 80
_BRIGHTNESSES, _SOUNDS = tuple(Brightness), tuple(Sound)


class Stop(NamedTuple):
    """A point at which some observer has a line to the body, or has it in reach."""

    point: int
    views: list[View]
    brightness: Brightness | None  # None where an area is within a grid space, and may have a say
    has_neighbours: bool  # within a grid space


def sweep_points(
    walls: Walls,
    areas: Areas,
    bodies: BodyStore,
    lights_now: Callable[[], Lights],
    environment: Environment,
    body: Body,
    points: Floats,
    observer_ids: Iterable[str],
) -> Iterator[list[Stop]]:
    bodies.visit(body)
    observers, others, lights, dark = bodies.among(observer_ids), bodies.others(), lights_now(), bodies.dark_slots()
    carried = len(lights.darkness) - len(dark) + dark.index(0) if 0 in dark else NOTHING
    views = np.empty(_VIEWS_AT_ONCE + len(observers), VIEW.dtype)
    stops = np.empty(len(views), STOP.dtype)
    points, at_once = np.ascontiguousarray(points, np.float64), _PAIRS_AT_ONCE // (len(observers) + 1) + 1
    ids, space, ambient = bodies.ids, float(environment.space), daylight(environment, ())
    first = 0
    while first < len(points):
        bodies.visit(body)  # other questions may have come in between
        batch = points[first : first + at_once]
        done, count = sweep(walls, areas, lights, observers, others, carried, space, batch, stops, views, bodies.found)
        rows = list(STOP.struct.iter_unpack(stops[:count].tobytes()))
        seen = [
            View(ids[other], body.id, distance, lines, piercing, covered, in_angle == 1, _SOUNDS[sound])
            for other, distance, lines, piercing, covered, in_angle, sound in VIEW.struct.iter_unpack(
                views[: rows[-1][1] if rows else 0].tobytes()
            )
        ]
        found, start = [], 0
        for point, end, is_darkened, lamplight, has_neighbours, near_areas in rows:
            brightness = None if near_areas else _BRIGHTNESSES[lamplight if is_darkened else max(lamplight, ambient)]
            found.append(Stop(first + point, seen[start:end], brightness, has_neighbours == 1))
            start = end
        yield found
        first += done
