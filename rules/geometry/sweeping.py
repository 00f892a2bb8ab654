"""One body, tried at many points in one call."""

import numpy as np

from rules.geometry.kernel.layouts import NOTHING, Codes, Floats, Indices
from rules.geometry.kernel.pairs import MAY_BEND, sweep
from rules.geometry.pair_codes import Arrays, with_ways


def sweep_points(
    arrays: Arrays, points: Floats, observers: Indices, company: Indices, limits: Floats, *, at_any_range: bool = False
) -> tuple[Codes, Indices]:
    """The visitor's pair codes by point and observer, and its place's code by point: -1 where none is in contact."""
    walls, areas, lights, bodies, environment, _, sound, tells_few = arrays
    dark = bodies.dark_slots()
    carried = len(lights.darkness) - len(dark) + dark.index(0) if 0 in dark else NOTHING
    codes, places = np.empty((len(points), len(observers)), np.int64), np.empty(len(points), np.int32)
    points, measures = np.ascontiguousarray(points, np.float64), (limits, tells_few, float(environment.space))
    sweep(
        walls, areas, lights, *measures, observers, company, carried, at_any_range, points, bodies.views, codes, places
    )
    at, by = np.nonzero(codes & MAY_BEND)
    if len(at):
        codes[at, by] = with_ways(codes[at, by], *sound.ways(np.zeros_like(at), observers[by], points[at]), limits)
    return codes, places
