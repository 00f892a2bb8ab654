"""Walking: what stands in a step's way, and the search from space to space."""

from rules.geometry.kernel.compiling import entry
from rules.geometry.kernel.layouts import NOTHING, STEPS_FROM_A_SPACE, Floats, Indices, Search, Steps, Walls
from rules.geometry.kernel.plane import length, locate
from rules.geometry.kernel.search import begin, draft, offer, take


@entry
def find_barriers(walls: Walls, z: float, level: int, legs: Floats, met: Indices) -> int:
    """Count the walls that stop movement on rows of (x0, y0, x1, y1).

    As many as fit are written, as (leg, wall); one that several cells hold is repeated.
    """
    xs, ys, cells = walls.grid
    count = 0
    for leg in range(len(legs)):
        x0, y0, x1, y1 = legs[leg, 0], legs[leg, 1], legs[leg, 2], legs[leg, 3]
        first, last = locate(xs, min(x0, x1)), locate(xs, max(x0, x1))
        for row in range(locate(ys, min(y0, y1)), locate(ys, max(y0, y1)) + 1):
            for slot in range(cells[row * (len(xs) - 1) + first], cells[row * (len(xs) - 1) + last + 1]):
                wall = walls.rows[cells[slot]]
                dx, dy = wall.x1 - wall.x0, wall.y1 - wall.y0
                before, after = dx * (y0 - wall.y0) - dy * (x0 - wall.x0), dx * (y1 - wall.y0) - dy * (x1 - wall.x0)
                one_end = (x1 - x0) * (wall.y0 - y0) - (y1 - y0) * (wall.x0 - x0)
                other_end = (x1 - x0) * (wall.y1 - y0) - (y1 - y0) * (wall.x1 - x0)
                # Touching counts, so that no step slips through a joint or comes to rest on a wall.
                is_met = (before * after <= 0) & (one_end * other_end <= 0) & (before != after)
                # One that ends at the walker's feet is of the storey below.
                stands = (wall.bottom <= z) & (z < wall.top) & (before * wall.stopped_side >= 0)
                if is_met & stands & (wall.passage != 0) and walls.levels.includes[wall.levels, level]:
                    if count < len(met):
                        met[count, 0], met[count, 1] = leg, cells[slot]
                    count += 1
    return count


@entry
def advance(search: Search, steps: Steps, start: int, goal: int, need: float, by_need: bool, number: int) -> int:
    """Search until a label is at the goal, or at a space whose steps are not known. NOTHING if none is left.

    Give that label's `number` to go on from it, and NOTHING to begin. A way costs its length, over steps that need
    no more than `need`; or, `by_need`, the most that any step needs, and at least `need`.
    """
    if number == NOTHING:
        begin(search, start, need if by_need else 0.0)
        number = take(search)
    while number != NOTHING:
        here = search.labels[number]
        if here.node == goal or steps.counts[here.node] == NOTHING:
            break
        for index in range(steps.counts[here.node]):
            step, label = steps.rows[here.node * STEPS_FROM_A_SPACE + index], draft(search)
            if step.to == NOTHING or (step.need > need and not by_need):
                continue
            dx = abs(steps.points[goal, 0] - steps.points[step.to, 0])
            dy = abs(steps.points[goal, 1] - steps.points[step.to, 1])
            label.node, label.parent, label.spent, label.layer, label.limit = step.to, number, 0, 0.0, here.limit
            label.cost = max(here.cost, step.need) if by_need else here.cost + step.length
            left = steps.straight * length(dx, dy) + steps.squarely * max(dx, dy)
            label.rank, label.tie = label.cost if by_need else label.cost + left, left
            offer(search)
        number = take(search)
    return number
