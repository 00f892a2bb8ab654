"""Sound's shortest ways on one storey, by brute force: Dijkstra over every pair of four points around each wall's end.

It shares no code with the kernel. Lengths are right to about a pixel.
"""

from heapq import heappop, heappush
from math import inf

import numpy as np
import shapely

from rules.geometry.parts import Restriction

AROUND = 0.05 * np.exp(1j * (0.3 + np.arange(4) * np.pi / 2))
SOLID, DOOR, LIMITED = range(3)


def cross(one, other):
    return (one.conjugate() * other).imag


def barriers(walls, source, reach, space):
    """Rows of (start, end, kind, stopped side): the walls in reach, and then the gaps under a fifth of a space."""
    rows, lines = [], []
    for wall in walls:
        line = shapely.LineString([(wall.x0, wall.y0), (wall.x1, wall.y1)])
        away, restriction = line.distance(shapely.Point(source.real, source.imag)), wall.sound.restriction
        if restriction is Restriction.NONE or (wall.door and wall.is_open) or not line.length or away > reach + space:
            continue
        assert restriction <= Restriction.NORMAL or wall.sound.threshold is None
        kind = LIMITED if restriction is Restriction.LIMITED else DOOR if wall.door else SOLID
        rows.append((complex(wall.x0, wall.y0), complex(wall.x1, wall.y1), kind, wall.stopped_side))
        lines.append(line)
    count = len(rows)
    for one, other in shapely.STRtree(lines).query(lines, "dwithin", space / 5 - 1e-5).T if lines else ():
        gap = shapely.shortest_line(lines[one], lines[other])
        if one < other and gap.length > 1e-6 and {rows[one][2], rows[other][2]} != {LIMITED}:
            rows.append((*(complex(*end) for end in gap.coords), SOLID, 0))
    return rows, count


def ways(walls, source, targets, reach, space, toll=inf):
    """For each target: the shortest way through no closed door, and the shortest of all. Points are complex numbers."""
    rows, wall_count = barriers(walls, source, reach, space)
    starts, ends, kinds, sides = (np.array([row[column] for row in rows]) for column in range(4))
    tips = np.unique(np.concatenate((starts[:wall_count], ends[:wall_count])))
    bends = (tips[abs(tips - source) <= reach, None] + AROUND).ravel()
    nodes, is_gap, legs = np.concatenate(([source], targets, bends)), np.arange(len(rows)) >= wall_count, {}

    def legs_from(node):
        start, runs = nodes[node], nodes[:, None] - nodes[node]
        before, after = cross(ends - starts, start - starts), cross(ends - starts, nodes[:, None] - starts)
        met = (before * after < 0) & (cross(runs, starts - start) * cross(runs, ends - start) <= 0)
        met &= before * sides >= 0
        if node == 0:
            met[1 : len(targets) + 1, is_gap] = False  # a straight way passes any gap
        solid, doors, limited = (met[:, kinds == kind].sum(axis=1) for kind in (SOLID, DOOR, LIMITED))
        return [(to, abs(runs[to, 0]), int(doors[to]), int(limited[to])) for to in np.flatnonzero(solid == 0).tolist()]

    best, queue = {}, [(0.0, 0, 0, 0)]
    while queue:
        length, node, doors, limited = heappop(queue)
        if best.setdefault((node, doors, limited), length) is not length or 0 < node <= len(targets):
            continue
        if node not in legs:
            legs[node] = legs_from(node)
        for to, stride, more_doors, more_limited in legs[node]:
            further = length + stride + (toll * (doors + more_doors - 1) if doors + more_doors > 1 else 0)
            state = to, min(doors + more_doors, 1), limited + more_limited
            if further <= reach and state[2] < 2 and state not in best and to:
                heappush(queue, (further, *state))
    return [
        tuple(
            min(best.get((to, doors, limited), inf) for doors in range(most) for limited in (0, 1)) for most in (1, 2)
        )
        for to in range(1, len(targets) + 1)
    ]
