"""Slow answers to check the kernel against: exact fractions, every wall tried, and shapely for areas."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import atan2, degrees, hypot, inf, sqrt
from typing import NamedTuple

import shapely
from quicktions import Fraction
from shapely import affinity

from rules.geometry.parts import Brightness, Door, Lamp, LowWall, Outline, Restriction, Sound


class End(NamedTuple):
    x: Fraction
    y: Fraction
    z: Fraction
    eye: Fraction
    middle: Fraction
    level: str | None
    radius: float


def rectangle(body):
    across, down = body.width / 2, body.height / 2
    return shapely.box(body.x - across, body.y - down, body.x + across, body.y + down)


@cache
def region(area):
    whole = shapely.Polygon()
    for shape in area.shapes:
        if isinstance(shape, Outline):
            part = shapely.make_valid(shapely.Polygon(shape.points))
        else:
            oval = affinity.scale(shapely.Point(shape.x, shape.y).buffer(1, 256), shape.radius_x, shape.radius_y)
            part = affinity.rotate(oval, shape.rotation)
        whole = whole - part if shape.is_hole else whole | part
    return whole


def at_height_and_level(area, body):
    under_top = body.z <= area.top if area.includes_top or area.top == area.bottom else body.z < area.top
    return area.bottom <= body.z and under_top and is_on(area, body.level)


def stature(body):
    return Fraction(body.tallness) / (3 if body.is_lying else 1)


def is_big(body, space):
    return max(body.width, body.height) > 1.16 * space


def is_on(thing, level):
    return not thing.levels or level is None or level in thing.levels


def segment_distance(point, x0, y0, x1, y1):
    return shapely.LineString([(x0, y0), (x1, y1)]).distance(shapely.Point(point.x, point.y))


def in_cone(source, radius, angle, point):
    dx, dy = point.x - source.x, point.y - source.y
    off_axis = abs((degrees(atan2(dy, dx)) - source.facing + 180) % 360 - 180)
    return angle == 0 or hypot(dx, dy) <= radius or off_axis <= angle / 2 + 1e-9


def level_with(lamp, point):
    return lamp._replace(eye=point.eye) if point.z <= lamp.z and lamp.eye < point.eye else lamp


class Oracle:
    """Darkness sources must be full circles that ignore walls, and no light may outrank one."""

    def __init__(self, environment, walls, lamps, areas):
        self.environment, self.walls, self.lamps, self.areas = environment, walls, lamps, areas
        self.levels = {level.id: level for level in environment.levels}

    def floors_at(self, body, stopping=None):
        """The heights of the surfaces above and below a body's centre."""
        spot = shapely.Point(body.x, body.y)
        around = [it for it in self.areas if it.surfaces and is_on(it, body.level) and region(it).covers(spot)]
        return [it.z for area in around for it in area.surfaces if not stopping or getattr(it, f"stops_{stopping}")]

    def centre(self, body):
        z, share = Fraction(body.z), Fraction(89, 100)
        eye = share * stature(body)
        if body.eye_height is not None:
            eye = Fraction(body.eye_height) / (3 if body.is_lying else 1)
        middle = stature(body) / 2
        if level := self.levels.get(body.level):
            eye, middle = min(eye, share * (level.top - z)), min(middle, (level.top - z) / 2)
        ground = [] if self.environment.ground is None else [self.environment.ground]
        rooms = [floor - z for floor in self.floors_at(body, "sight") + ground]
        if room := min((it for it in rooms if self.environment.space <= it <= max(eye, middle)), default=None):
            eye, middle = min(eye, share * room), min(middle, room / 2)
        return End(
            Fraction(body.x), Fraction(body.y), z, z + eye, z + middle, body.level, min(body.width, body.height) / 2
        )

    def nine(self, target):
        centre, space = self.centre(target), Fraction(self.environment.space)
        across, down = (max(side / 4, side / 2 - space / 2) for side in map(Fraction, (target.width, target.height)))
        return [centre._replace(x=centre.x + i * across, y=centre.y + j * down) for i in (0, -1, 1) for j in (0, -1, 1)]

    def levels_at(self, a, b, t):
        if a.level == b.level:
            return {a.level}
        middle = a.middle + t * (b.middle - a.middle)
        here = {level.id for level in self.levels.values() if level.bottom <= middle <= level.top}
        return here & {a.level, b.level} or here or {a.level, b.level}

    def crossings(self, a, b, sense, walls):
        """(wall, share of the line, sides of the line that the wall is on) for each wall that acts on a line."""
        west, east, north, south = map(float, (min(a.x, b.x), max(a.x, b.x), min(a.y, b.y), max(a.y, b.y)))
        dx, dy = b.x - a.x, b.y - a.y
        for wall in walls:
            if min(wall.x0, wall.x1) > east + 1 or max(wall.x0, wall.x1) < west - 1:
                continue
            if min(wall.y0, wall.y1) > south + 1 or max(wall.y0, wall.y1) < north - 1:
                continue
            if getattr(wall, sense).restriction is Restriction.NONE or (wall.door and wall.is_open):
                continue
            x0, y0, x1, y1 = map(Fraction, (wall.x0, wall.y0, wall.x1, wall.y1))
            ex, ey, px, py = x1 - x0, y1 - y0, x0 - a.x, y0 - a.y
            determinant = dx * ey - dy * ex
            if determinant == 0 or not 0 <= (u := (px * dy - py * dx) / determinant) <= 1:
                continue
            t = (px * ey - py * ex) / determinant
            if not 0 < t <= 1 or not wall.bottom <= a.eye + t * (b.eye - a.eye) <= wall.top:
                continue
            if wall.stopped_side and (ey * px - ex * py > 0) != (wall.stopped_side > 0):
                continue
            is_there = any(is_on(wall, level) for level in self.levels_at(a, b, t))
            if is_there and not self.lets_through(wall, getattr(wall, sense), a, hypot(dx, dy)):
                yield wall, t, {determinant > 0} if u == 0 else {determinant < 0} if u == 1 else {True, False}

    def lets_through(self, wall, barrier, source, length):
        limit = barrier.threshold
        if barrier.restriction < Restriction.PROXIMITY or limit is None:
            return False
        distance = segment_distance(source, wall.x0, wall.y0, wall.x1, wall.y1)
        if barrier.restriction is Restriction.PROXIMITY:
            s = max(distance - source.radius, 0)
            passes, beyond = s < limit - 1e-9, limit * (limit - s) / (2 * s) if s else inf
        else:
            s = distance + source.radius
            passes, beyond = s > limit + 1e-9, limit * (s - limit) / (2 * (2 * limit - s)) if s < 2 * limit else inf
        return passes and (not wall.attenuates or length <= distance + beyond + 1e-9)

    def walls_stop(self, a, b, sense, walls):
        spots = {True: set(), False: set()}
        for wall, t, sides in self.crossings(a, b, sense, walls):
            if getattr(wall, sense).restriction is not Restriction.LIMITED:
                return True
            for side in sides:
                spots[side].add(t)
        return any(len(side) > 1 for side in spots.values())

    def floors_stop(self, a, b, sense):
        if (ground := self.environment.ground) is not None and (a.middle >= ground) != (b.middle >= ground):
            return True
        for area in self.areas:
            for surface in area.surfaces:
                if getattr(surface, f"stops_{sense}") and (a.middle >= surface.z) != (b.middle >= surface.z):
                    t = (Fraction(surface.z) - a.middle) / (b.middle - a.middle)
                    spot = shapely.Point(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y))
                    if (a.level != b.level or is_on(area, a.level)) and region(area).dwithin(spot, 1e-7):
                        return True
        return False

    def passes(self, a, b, sense):
        return not self.walls_stop(a, b, sense, self.walls) and not self.floors_stop(a, b, sense)

    def burns(self, glow):
        return glow.burns_between[0] <= self.environment.darkness <= glow.burns_between[1]

    def darkness_on(self, a, b):
        """The priorities of the darkness sources that a line meets."""
        return [
            lamp.glow.priority
            for lamp in self.lamps
            if lamp.glow.is_darkness
            and self.burns(lamp.glow)
            and segment_distance(lamp, a.x, a.y, b.x, b.y) <= max(lamp.glow.bright, lamp.glow.dim) + 1e-9
        ]

    def meets_smoke(self, a, b):
        for area in (it for it in self.areas if it.is_opaque and (is_on(it, a.level) or is_on(it, b.level))):
            if at_height_and_level(area, a) and region(area).covers(shapely.Point(a.x, a.y)):
                return True
            # Cut the line where it passes the bottom and the top, and try each piece and each cut.
            passed = [it for it in (area.bottom, area.top) if min(a.eye, b.eye) < it < max(a.eye, b.eye)]
            cuts = sorted({0, 1, *((it - a.eye) / (b.eye - a.eye) for it in passed)})
            for ends in [*pairwise(cuts), *zip(cuts, cuts, strict=True)]:
                height = a._replace(z=a.eye + Fraction(sum(ends), 2) * (b.eye - a.eye), level=None)
                piece = shapely.MultiPoint([(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)) for t in ends]).convex_hull
                if at_height_and_level(area, height) and region(area).dwithin(piece, 1e-9):
                    return True
        return False

    def is_grounded(self, body):
        floors = [*self.floors_at(body), self.environment.ground or 0]
        floors += [self.levels[body.level].bottom] if body.level in self.levels else []
        return body.z - max((z for z in floors if z <= body.z), default=body.z) <= 10 * self.environment.foot

    def sees_level(self, observer, target):
        return observer == target or (observer in self.levels and target in self.levels[observer].sees)

    def view(self, observer, target):
        """The fields of a view, from `lines` on."""
        start, centre, points = self.centre(observer), self.centre(target), self.nine(target)
        piercing = [end for end in points if self.passes(start, end, "sight")]
        if not self.sees_level(observer.level, target.level):
            piercing = []
        smokeless = [
            end for end in piercing if not self.meets_smoke(start, end) and not self.meets_smoke(centre, centre)
        ]
        around = [] if is_big(target, self.environment.space) else self.darkness_on(centre, centre)
        darkness = [self.darkness_on(start, end) + around for end in smokeless]
        rank = min((max(met, default=0) for met in darkness), default=0)
        gaps = shapely.distance(rectangle(target), self.segments())
        near = [wall for wall, gap in zip(self.walls, gaps, strict=True) if gap < self.environment.space - 1e-9]
        covered = {line for line, end in enumerate(points) if self.walls_stop(start, end, "sight", near)}
        in_angle = any(in_cone(observer, start.radius, observer.vision_angle, end) for end in points)
        shares_ground = observer.z == target.z or (self.is_grounded(observer) and self.is_grounded(target))
        sight = darkness.count([]), len(piercing), len(covered), in_angle
        low_wall = self.low_wall(start, target, near, covered)
        return *sight, self.sound(centre, start), len(smokeless), rank, low_wall, shares_ground

    def low_wall(self, start, target, near, covered):
        def stopped_at(share):
            eye = Fraction(target.z) + share * stature(target)
            lines = ((start._replace(eye=eye), end._replace(eye=eye)) for end in self.nine(target))
            return {number for number, line in enumerate(lines) if self.walls_stop(*line, "sight", near)}

        half, three_quarters = stopped_at(Fraction(1, 2)), stopped_at(Fraction(3, 4))
        if not target.tallness or all(wall.top == inf for wall in self.walls) or half | three_quarters <= covered:
            return LowWall.NONE
        return LowWall.THREE_QUARTERS if len(three_quarters | covered) >= 5 else LowWall.HALF

    def segments(self):
        return (
            shapely.linestrings([[(wall.x0, wall.y0), (wall.x1, wall.y1)] for wall in self.walls]) if self.walls else []
        )

    def sound(self, maker, listener):
        if self.passes(maker, listener, "sound"):
            return Sound.CLEAR
        doors = {t for wall, t, _ in self.crossings(maker, listener, "sound", self.walls) if wall.door}
        rest = [wall for wall in self.walls if wall.door is Door.NONE]
        is_stopped = self.walls_stop(maker, listener, "sound", rest) or self.floors_stop(maker, listener, "sound")
        return Sound.MUFFLED if len(doors) == 1 and not is_stopped else Sound.BLOCKED

    def areas_at(self, body):
        here = [area for area in self.areas if region(area).covers(shapely.Point(body.x, body.y))]
        return sorted((area for area in here if at_height_and_level(area, body)), key=lambda area: area.id)

    def brightness(self, body, bodies):
        points = self.nine(body)[: 9 if is_big(body, self.environment.space) else 1]
        return max(self.light_at(point, bodies) for point in points)

    def light_at(self, point, bodies):
        if self.darkness_on(point, point):
            return Brightness.DARK
        given = [self.daylight(point)]
        for lamp in self.lamps:
            homes = [it.id for it in self.levels.values() if it.bottom <= lamp.z < it.top and is_on(lamp, it.id)]
            start = End(*map(Fraction, (lamp.x, lamp.y, lamp.z, lamp.z, lamp.z)), homes[0] if homes else point.level, 0)
            if is_on(lamp, point.level):
                given.append(self.shine(lamp, level_with(start, point), point))
        for bearer in bodies:
            if bearer.glow and self.sees_level(point.level, bearer.level):
                start = self.centre(bearer) if bearer.tallness else level_with(self.centre(bearer), point)
                bright, dim = (size and size + start.radius for size in (bearer.glow.bright, bearer.glow.dim))
                glow = replace(bearer.glow, bright=bright, dim=dim)
                given.append(self.shine(Lamp("", bearer.x, bearer.y, glow, facing=bearer.facing), start, point))
        return max(given)

    def shine(self, lamp, start, point):
        glow, distance = lamp.glow, sqrt((point.x - start.x) ** 2 + (point.y - start.y) ** 2)
        if self.levels:
            distance = max(distance, abs(point.middle - start.middle))
        if glow.is_darkness or not self.burns(glow) or not distance <= max(glow.bright, glow.dim) > 0:
            return Brightness.DARK
        if not in_cone(lamp, start.radius, glow.angle, point) or self.darkness_on(start, point):
            return Brightness.DARK
        if lamp.stopped_by_walls and not self.passes(start, point, "light"):
            return Brightness.DARK
        return Brightness.BRIGHT if distance <= glow.bright > 0 else Brightness.DIM

    def daylight(self, body):
        light, darkness = self.environment.global_light, self.environment.darkness
        for shade in (shade for area in self.areas_at(body) for shade in area.shades):
            darkness = darkness * shade.scale + shade.offset
        if light is None or not light.shines_between[0] <= darkness <= light.shines_between[1]:
            return Brightness.DARK
        return Brightness.BRIGHT if light.always_bright or darkness <= 0.25 else Brightness.DIM
