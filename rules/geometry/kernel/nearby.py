"""What is near a body. Each search is around the first row of `bodies`, and counts what it puts in `found`."""

from math import inf, sqrt

from rules.geometry.kernel.compiling import brief_entry, entry, inner
from rules.geometry.kernel.layouts import ANY_LEVEL, TOLERANCE, Floats, Grid, Indices, Levels, Row, Rows, Walls
from rules.geometry.kernel.plane import gap_to_segment, length, locate


@inner
def gather(grid: Grid, x: float, y: float, across: float, down: float, found: Indices) -> int:
    """Copy the rows of every cell that a box around a point meets. A row that touches several cells is repeated."""
    xs, ys, cells = grid
    first, last = locate(xs, x - across), locate(xs, x + across)
    count = 0
    for row in range(locate(ys, y - down), locate(ys, y + down) + 1):
        for slot in range(cells[row * (len(xs) - 1) + first], cells[row * (len(xs) - 1) + last + 1]):
            found[count] = cells[slot]
            count += 1
    return count


@inner
def are_near(body: Row, other: Row, gap: float) -> bool:
    dx = max(abs(other.x - body.x) - other.half_width - body.half_width, 0.0)
    if dx >= gap or (other.level != body.level and other.level != ANY_LEVEL and body.level != ANY_LEVEL):
        return False
    dy = max(abs(other.y - body.y) - other.half_height - body.half_height, 0.0)
    dz = max(max(other.z - body.z - body.tallness, body.z - other.z - other.tallness), 0.0)
    return sqrt(dx * dx + dy * dy + dz * dz) < gap - TOLERANCE


@brief_entry
def find_bodies(bodies: Rows, others: Indices, gap: float, found: Indices) -> int:
    count = 0
    for number in range(len(others)):
        if are_near(bodies[0], bodies[others[number]], gap):
            found[count] = others[number]
            count += 1
    return count


@entry
def find_doors(walls: Walls, bodies: Rows, gap: float, found: Indices) -> int:
    body = bodies[0]
    count = 0
    for number in range(gather(walls.grid, body.x, body.y, body.half_width + gap, body.half_height + gap, found)):
        wall = walls.rows[found[number]]
        if wall.is_door and walls.levels.includes[wall.levels, body.level]:
            dz = max(max(wall.bottom - body.z - body.tallness, body.z - wall.top), 0.0)
            if length(gap_to_segment(body, wall.x0, wall.y0, wall.x1, wall.y1), dz) < gap - TOLERANCE:
                found[count] = found[number]
                count += 1
    return count


@entry
def find_areas(areas: Rows, grid: Grid, levels: Levels, bodies: Rows, gap: float, found: Indices) -> int:
    """The areas at a body's height and level whose bounding boxes come within `gap` of it."""
    body = bodies[0]
    count = 0
    for number in range(gather(grid, body.x, body.y, body.half_width + gap, body.half_height + gap, found)):
        area = areas[found[number]]
        dx = max(area.left - body.x, body.x - area.right) - body.half_width
        dy = max(area.upper - body.y, body.y - area.lower) - body.half_height
        at_height = area.bottom <= body.z and body.z <= area.top
        if dx <= gap and dy <= gap and at_height and levels.includes[area.levels, body.level]:
            found[count] = found[number]
            count += 1
    return count


@entry
def least_gap(segments: Floats, bodies: Rows) -> float:
    gap = inf
    for n in range(len(segments)):
        gap = min(gap, gap_to_segment(bodies[0], segments[n, 0], segments[n, 1], segments[n, 2], segments[n, 3]))
    return gap
