"""Short ways to lay out a map. A grid space is 100 px and 5 ft."""

from itertools import count, pairwise

from rules.geometry.parts import Area, Barrier, Body, Environment, Outline, Restriction, Wall
from rules.geometry.space import Space

OPEN = Barrier(Restriction.NONE)
LIMITED = Barrier(Restriction.LIMITED)

_numbers = count()


def body(x, y, id=None, size=100, **fields):
    return Body(id or f"body-{next(_numbers)}", x, y, size, size, **fields)


def wall(x0, y0, x1, y1, barrier=None, id=None, **fields):
    barriers = dict.fromkeys(("sight", "light", "sound"), barrier or Barrier())
    return Wall(id or f"wall-{next(_numbers)}", x0, y0, x1, y1, **barriers | fields)


def fence(x, barrier=None, **fields):
    """A wall from far north to far south."""
    return wall(x, -5000, x, 5000, barrier, **fields)


def chain(*points, barrier=None):
    return [wall(*start, *end, barrier) for start, end in pairwise(points)]


def box(x0, y0, x1, y1, is_hole=False):
    return Outline(((x0, y0), (x1, y0), (x1, y1), (x0, y1)), is_hole)


def area(*shapes, id="area", **fields):
    return Area(id, shapes, **fields)


def space_of(walls=(), lamps=(), areas=(), bodies=(), **environment):
    space = Space(Environment(**environment), walls, lamps, areas)
    for each in bodies:
        space.set_body(each)
    return space
