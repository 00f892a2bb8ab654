"""Many pairs in one call. Each pair's view comes back as one number, its code; `pair_codes.py` reads them."""

from rules.geometry.kernel.compiling import entry, inner
from rules.geometry.kernel.layouts import NOTHING, Areas, Codes, Floats, Indices, Lights, Row, Rows, Walls
from rules.geometry.kernel.light import light_on
from rules.geometry.kernel.nearby import are_near
from rules.geometry.kernel.sight import look
from rules.geometry.parts import DEEP_DARKNESS

# A body's part in `compare_pairs`.
IS_TARGET, _HAS_MOVED = 1, 2
# The bits of a place's code, above the two that hold the lamplight.
IS_DARKENED, IS_NEAR_AREA, HAS_COMPANY = 4, 8, 16
# The bit of a pair's code which says that sound may have a better way than the straight one.
MAY_BEND = 1 << 14
# What `compare_pairs` says of a target, besides its pairs.
MOVED_ITSELF, MOVED_BESIDE, MOVED_IN_CONTACT = 1, 2, 4


@inner
def _share(lines: int) -> int:
    """None of the nine lines, less than half, more than half, or all."""
    return (lines > 0) + (lines > 4) + (lines > 8)


@inner
def band_of(length: float, limits: Floats) -> int:
    """How many of the limits a length is beyond."""
    band = 0
    while band < len(limits) and length > limits[band]:
        band += 1
    return band


@inner
def _pair_code(view: Row, limits: Floats, tells_few: bool) -> int:
    code = band_of(view.distance, limits) << 1 | view.may_bend
    code = code << 1 | view.shares_ground
    code = code << 2 | view.low_wall
    code = code << 1 | (view.darkness_rank >= DEEP_DARKNESS)
    code = code << 1 | (view.smokeless_lines > 0)
    code = code << 1 | (view.lines > 0)
    # Lines come and go at the edge of every shadow, and each change of a code has its pair judged again.
    code = code << 2 | (0 if view.piercing_lines == 0 else 1 if tells_few and view.piercing_lines <= 4 else 3)
    code = code << 2 | _share(view.covered_lines)
    code = code << 1 | view.in_angle
    code = code << 2 | view.sound
    return int(code << 1 | 1)


@inner
def _place_code(walls: Walls, areas: Areas, lights: Lights, body: Row, space: float) -> int:
    code, open_points = light_on(walls, areas, lights, body)
    if not open_points:
        code |= IS_DARKENED
    for index in range(len(areas.rows)):
        area = areas.rows[index]
        dx = max(area.left - body.x, body.x - area.right) - body.half_width
        dy = max(area.upper - body.y, body.y - area.lower) - body.half_height
        if max(dx, dy) <= space:
            return code | IS_NEAR_AREA
    return code


@entry
def compare_pairs(
    walls: Walls,
    areas: Areas,
    lights: Lights,
    limits: Floats,
    tells_few: bool,
    space: float,
    cast: Indices,
    movers: Indices,
    relight: bool,
    codes: Codes,
    view: Rows,
    shifts: Indices,
    changes: Codes,
) -> tuple[int, int, int]:
    """Bring `codes`, by target and observer, up to date with the `movers`. Count shifts, changes, and those that bend.

    A row of `cast` has a body's part, its side and its place's code. The lowest bit in `codes` marks a neighbour. A
    shift is a target, what moved about it, its place's code, and where its `changes` (observer, code) end. A code that
    MAY_BEND is always among them, and the caller finishes and stores it.
    """
    bodies = lights.bodies
    shifted = changed = bent = 0
    for number in range(len(movers)):
        cast[movers[number], 0] |= _HAS_MOVED
    for row in range(len(cast)):
        target, has_moved = bodies[row], cast[row, 0] & _HAS_MOVED
        cast[row, 0] &= IS_TARGET
        if not cast[row, 0]:
            continue
        moved = MOVED_ITSELF if has_moved else 0
        for number in range(len(cast) if has_moved else len(movers)):
            other = number if has_moved else movers[number]
            if other == row or cast[other, 1] == NOTHING:
                continue
            code = int(are_near(target, bodies[other], space))
            is_ally = cast[other, 1] == cast[row, 1] and cast[row, 1] != 0
            if not is_ally and look(walls, areas, lights, bodies[other], target, space, view[0], False):
                code |= _pair_code(view[0], limits, tells_few) << 1
            old = codes[row, other]
            codes[row, other] = old & ~1 | code & 1 if code >> 1 & MAY_BEND else code
            if old | code:
                moved |= MOVED_IN_CONTACT | ((old | code) & 1) * MOVED_BESIDE
            if old >> 1 != code >> 1:
                changes[changed, 0], changes[changed, 1] = other, code >> 1
                changed += 1
                bent += code >> 1 & MAY_BEND != 0
        place = _place_code(walls, areas, lights, target, space) if has_moved or relight else cast[row, 2]
        if moved or place != cast[row, 2]:
            cast[row, 2] = place
            shifts[shifted, 0], shifts[shifted, 1], shifts[shifted, 2], shifts[shifted, 3] = row, moved, place, changed
            shifted += 1
    return shifted, changed, bent


@entry
def sweep(
    walls: Walls,
    areas: Areas,
    lights: Lights,
    limits: Floats,
    tells_few: bool,
    space: float,
    observers: Indices,
    company: Indices,
    carried: int,
    at_any_range: bool,
    points: Floats,
    view: Rows,
    codes: Codes,
    places: Indices,
) -> None:
    """Move the first body over `points`, and write its `codes` by point and observer.

    Its place's code is NOTHING where no observer is in contact. `carried` is its own row of darkness, or NOTHING.
    """
    bodies = lights.bodies
    body = bodies[0]
    home_x, home_y = body.x, body.y
    for point in range(len(points)):
        body.x, body.y = points[point, 0], points[point, 1]
        if carried != NOTHING:
            lights.darkness[carried].x, lights.darkness[carried].y = body.x, body.y
        place = NOTHING
        for number in range(len(observers)):
            codes[point, number] = 0
            if look(walls, areas, lights, bodies[observers[number]], body, space, view[0], at_any_range):
                codes[point, number], place = _pair_code(view[0], limits, tells_few), 0
        if place != NOTHING:
            place = _place_code(walls, areas, lights, body, space)
            for number in range(len(company)):
                place |= HAS_COMPANY * are_near(body, bodies[company[number]], space)
        places[point] = place
    body.x, body.y = home_x, home_y
