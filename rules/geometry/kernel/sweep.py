"""One body, tried at many points in one call."""

from math import inf
from typing import cast

import numpy as np

from rules.geometry.kernel.compiling import entry
from rules.geometry.kernel.layouts import NOTHING, Areas, Floats, Indices, Lights, Rows, Walls
from rules.geometry.kernel.light import STUBBORN, find_darkness, find_light
from rules.geometry.kernel.nearby import find_bodies
from rules.geometry.kernel.plane import centre_of
from rules.geometry.kernel.sight import survey

_AS_TARGET = cast(bool, np.False_)  # a plain False would have numba compile `survey` a second time


@entry
def sweep(
    walls: Walls,
    areas: Areas,
    lights: Lights,
    observers: Indices,
    others: Indices,
    carried: int,
    space: float,
    points: Floats,
    stops: Rows,
    views: Rows,
    found: Indices,
) -> tuple[int, int]:
    """Move the first body over `points` until `views` may overflow. Counts the points done, and the stops written.

    A stop is a point at which some observer is in contact. `carried` is the body's own row of darkness, or NOTHING.
    """
    body = lights.bodies[0]
    home_x, home_y = body.x, body.y
    done = stopped = viewed = 0
    while done < len(points) and viewed + len(observers) <= len(views):
        body.x, body.y = points[done, 0], points[done, 1]
        if carried != NOTHING:
            lights.darkness[carried].x, lights.darkness[carried].y = body.x, body.y
        count = survey(walls, areas, lights, observers, _AS_TARGET, space, views[viewed:])
        if count:
            stop, centre = stops[stopped], centre_of(body)
            stopped += 1
            viewed += count
            stop.point, stop.end_view = done, viewed
            stop.is_darkened = find_darkness(walls, areas, lights, centre, centre, STUBBORN)[1] != NOTHING
            stop.lamplight = find_light(walls, areas, lights, centre, -inf)
            stop.has_neighbours = find_bodies(lights.bodies, others, space, found) > 0
            stop.near_areas = 0
            for index in range(len(areas.rows)):
                area = areas.rows[index]
                dx = max(area.left - body.x, body.x - area.right) - body.half_width
                dy = max(area.upper - body.y, body.y - area.lower) - body.half_height
                stop.near_areas |= max(dx, dy) <= space
        done += 1
    body.x, body.y = home_x, home_y
    return done, stopped
