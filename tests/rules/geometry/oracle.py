"""Slow answers to check the kernel against: exact fractions, every wall tried, and shapely for areas."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import atan2, degrees, hypot, inf, sqrt
from typing import NamedTuple

import shapely
from shapely import affinity

from rules.geometry.parts import Brightness, Door, Lamp, Outline, Restriction, Sound


class End(NamedTuple):
    x: Fraction
    y: Fraction
    z: Fraction
    eye: Fraction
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


def is_on(thing, level):
    return not thing.levels or level is None or level in thing.levels


def segment_distance(point, x0, y0, x1, y1):
    return shapely.LineString([(x0, y0), (x1, y1)]).distance(shapely.Point(point.x, point.y))


def in_cone(source, radius, angle, point):
    dx, dy = point.x - source.x, point.y - source.y
    off_axis = abs((degrees(atan2(dy, dx)) - source.facing + 180) % 360 - 180)
    return angle == 0 or hypot(dx, dy) <= radius or off_axis <= angle / 2 + 1e-9


class Oracle:
    """Darkness sources must be full circles that ignore walls, and no light may outrank one."""

    def __init__(self, environment, walls, lamps, areas):
        self.environment, self.walls, self.lamps, self.areas = environment, walls, lamps, areas
        self.levels = {level.id: level for level in environment.levels}

    def centre(self, body):
        level = self.levels.get(body.level)
        rise = min(body.tallness, level.top - body.z) / 2 if level else 0
        return End(
            *map(Fraction, (body.x, body.y, body.z, body.z + rise)), body.level, min(body.width, body.height) / 2
        )

    def nine(self, target):
        centre = self.centre(target)
        step = Fraction(centre.radius) / 2
        return [centre._replace(x=centre.x + i * step, y=centre.y + j * step) for i in (-1, 0, 1) for j in (-1, 0, 1)]

    def levels_at(self, a, b, t):
        if a.level == b.level:
            return {a.level}
        eye = a.eye + t * (b.eye - a.eye)
        here = {level.id for level in self.levels.values() if level.bottom <= eye <= level.top}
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
            if not 0 < t <= 1 or not wall.bottom <= a.z + t * (b.z - a.z) <= wall.top:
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
        for area in self.areas:
            for surface in area.surfaces:
                if getattr(surface, f"stops_{sense}") and (a.eye >= surface.z) != (b.eye >= surface.z):
                    t = (Fraction(surface.z) - a.eye) / (b.eye - a.eye)
                    spot = shapely.Point(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y))
                    if (a.level != b.level or is_on(area, a.level)) and region(area).dwithin(spot, 1e-7):
                        return True
        return False

    def passes(self, a, b, sense):
        return not self.walls_stop(a, b, sense, self.walls) and not self.floors_stop(a, b, sense)

    def burns(self, glow):
        return glow.burns_between[0] <= self.environment.darkness <= glow.burns_between[1]

    def meets_darkness(self, a, b):
        return any(
            segment_distance(lamp, a.x, a.y, b.x, b.y) <= max(lamp.glow.bright, lamp.glow.dim) + 1e-9
            for lamp in self.lamps
            if lamp.glow.is_darkness and self.burns(lamp.glow)
        )

    def sees_level(self, observer, target):
        return observer == target or (observer in self.levels and target in self.levels[observer].sees)

    def view(self, observer, target):
        """The fields of a view, from `lines` on."""
        start, centre, points = self.centre(observer), self.centre(target), self.nine(target)
        piercing = [end for end in points if self.passes(start, end, "sight")]
        if not self.sees_level(observer.level, target.level):
            piercing = []
        lines = (
            0 if self.meets_darkness(centre, centre) else sum(not self.meets_darkness(start, end) for end in piercing)
        )
        gaps = shapely.distance(rectangle(target), self.segments())
        near = [wall for wall, gap in zip(self.walls, gaps, strict=True) if gap < self.environment.space - 1e-9]
        covered = sum(self.walls_stop(start, end, "sight", near) for end in points)
        in_angle = any(in_cone(observer, start.radius, observer.vision_angle, end) for end in points)
        return lines, len(piercing), covered, in_angle, self.sound(centre, start)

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
        point = self.centre(body)
        if self.meets_darkness(point, point):
            return Brightness.DARK
        given = [self.daylight(body)]
        for lamp in self.lamps:
            homes = [it.id for it in self.levels.values() if it.bottom <= lamp.z < it.top and is_on(lamp, it.id)]
            start = End(*map(Fraction, (lamp.x, lamp.y, lamp.z, lamp.z)), homes[0] if homes else body.level, 0)
            if is_on(lamp, body.level):
                given.append(self.shine(lamp, start, point))
        for bearer in bodies:
            if bearer.glow and self.sees_level(body.level, bearer.level):
                start = self.centre(bearer)
                bright, dim = (size and size + start.radius for size in (bearer.glow.bright, bearer.glow.dim))
                glow = replace(bearer.glow, bright=bright, dim=dim)
                given.append(self.shine(Lamp("", bearer.x, bearer.y, glow, facing=bearer.facing), start, point))
        return max(given)

    def shine(self, lamp, start, point):
        glow, distance = lamp.glow, sqrt((point.x - start.x) ** 2 + (point.y - start.y) ** 2)
        if self.levels:
            distance = max(distance, abs(point.eye - start.eye))
        if glow.is_darkness or not self.burns(glow) or not distance <= max(glow.bright, glow.dim) > 0:
            return Brightness.DARK
        if not in_cone(lamp, start.radius, glow.angle, point) or self.meets_darkness(start, point):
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
