"""Random maps. Snapped ones are crowded with joints, walls in line, and ties."""

from math import inf
from random import Random

from rules.geometry.parts import (
    Area,
    Barrier,
    Body,
    Door,
    Ellipse,
    Environment,
    GlobalLight,
    Glow,
    Lamp,
    Level,
    Outline,
    Restriction,
    Shade,
    Surface,
    Wall,
)
from tests.rules.geometry.pieces import box

STOREYS = (
    Level("cellar", -400, 0),
    Level("hall", 0, 400, frozenset({"cellar", "attic"})),
    Level("attic", 400, 800, frozenset({"hall", "cellar"})),
)


class Dice(Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.is_snapped, self.has_levels = seed % 3 != 0, seed % 4 == 1

    def length(self, low, high, snap=100):
        return self.randint(low // snap, high // snap) * snap if self.is_snapped else self.uniform(low, high)

    def spot(self, snap=100):
        return self.length(0, 1000, snap), self.length(0, 1000, snap)

    def seldom(self, usual, *others):
        return self.choice(others) if self.random() < 0.25 else usual

    def some_levels(self):
        return frozenset(level.id for level in STOREYS if self.has_levels and self.random() < 0.4)

    def environment(self):
        light = self.choice([None, None, GlobalLight(self.random() < 0.3, (0, self.choice([0.5, 1])))])
        return Environment(
            darkness=self.choice([0, 0.25, 0.5, 1]),
            global_light=light,
            levels=STOREYS * self.has_levels,
            ground=None if self.has_levels else self.seldom(None, 0, 100),
        )

    def barrier(self):
        kind = Restriction(self.choice([0, 1, 1, 1, 1, 2, 2, 3, 4]))
        return Barrier(kind, self.seldom(self.length(100, 400), None, 0))

    def wall(self, id):
        x, y = self.spot()
        return Wall(
            id,
            *(
                x,
                y,
                x + self.length(-300, 300) * self.choice([0, 1, 1]),
                y + self.length(-300, 300) * self.choice([0, 1]),
            ),
            *(self.barrier(), self.barrier(), self.barrier()),
            attenuates=self.random() < 0.5,
            stopped_side=self.seldom(0, -1, 1),
            door=self.seldom(Door.NONE, Door.PLAIN, Door.SECRET),
            is_open=self.random() < 0.3,
            bottom=self.seldom(-inf, 0, 100),
            top=self.seldom(inf, 50, 75, 100, 200),
            levels=self.some_levels(),
        )

    def glow(self):
        angle, burns_between = self.seldom(360, 40, 90, 270), self.seldom((0, 1), (0.5, 1), (0, 0.25))
        return Glow(self.seldom(self.length(100, 300), 0), self.length(0, 600), angle, burns_between=burns_between)

    def lamp(self, id):
        if self.random() < 0.15:
            gloom = Glow(dim=self.length(100, 200), is_darkness=True, priority=self.choice([0, 2, 4, 5]))
            return Lamp(id, *self.spot(50), gloom, stopped_by_walls=False)
        z, facing = self.seldom(0, -300, 200, 400), self.length(0, 360, 45)
        return Lamp(id, *self.spot(50), self.glow(), z, facing, self.random() < 0.8, self.some_levels())

    def body(self, id):
        level = self.choice(STOREYS) if self.has_levels else None
        return Body(
            id,
            *(*self.spot(50), self.seldom(100, 50, 200, 300), self.seldom(100, 200, 400)),
            z=(level.bottom if level else 0) + self.seldom(0, 100, 300),
            facing=self.length(0, 360, 45),
            vision_angle=self.seldom(360, 10, 90, 180, 300),
            level=level and level.id,
            tallness=self.choice([0, 100, 100, 200, 400]),
            glow=self.seldom(None, self.glow()),
            eye_height=self.seldom(None, 60, 120),
            is_lying=self.random() < 0.15,
        )

    def shape(self, is_hole):
        (x, y), width, height = self.spot(), self.length(100, 600), self.length(100, 600)
        if not self.is_snapped and self.random() < 0.4:
            return Ellipse(x, y, width / 2, height / 2, self.uniform(0, 360), is_hole)
        if self.random() < 0.3:
            return Outline(((x, y), (x + width, y), (x, y - width)), is_hole)
        return box(x - width, y - height, x + 100, y + 100, is_hole)

    def area(self, id):
        stops = (self.random() < 0.8 for _ in range(3))
        return Area(
            id,
            tuple(self.shape(number > 0 and self.random() < 0.5) for number in range(self.randint(1, 4))),
            *(self.seldom(-inf, 0, 100), self.seldom(inf, 100, 300), self.random() < 0.5, self.some_levels()),
            shades=self.choice([(), (Shade(0, 1),), (Shade(0.5, 0),)]),
            surfaces=self.choice([(), (Surface(self.choice([0, 100, 400]), *stops),)]),
            is_opaque=self.random() < 0.2,
        )

    def several(self, make, count):
        return [make(f"{make.__name__}{number}") for number in range(count)]

    def map(self):
        walls = self.several(self.wall, self.choice([8, 25, 60]))
        return self.environment(), walls, self.several(self.lamp, 5), self.several(self.area, 3)
