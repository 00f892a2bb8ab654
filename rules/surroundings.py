"""Where one token stands, at one instant. Each fact is worked out when a rule first asks for it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from rules.geometry.parts import Brightness, View
from rules.model.scene import Token, Zone
from rules.table import Table

BRIGHTEST_WHEN_OBSCURED = {None: Brightness.BRIGHT, "light": Brightness.DIM, "heavy": Brightness.DARK}


class Surroundings:
    def __init__(self, table: Table, token: Token) -> None:
        self.table = table
        self.token = token
        self.depends_on_anyone = False  # set by a rule that looks beyond the tokens in contact
        self._facts: dict[object, bool] = {}

    def once(self, fact: Callable[["Surroundings"], bool]) -> bool:
        """A rule set's own fact about this place, worked out once however many observers ask."""
        if fact not in self._facts:
            self._facts[fact] = fact(self)
        return self._facts[fact]

    @cached_property
    def views(self) -> list[View]:
        """From every token that has a line to this one, or is near enough to sense it without."""
        return self.table.space.views_of(self.token.body)

    @cached_property
    def observers(self) -> list[tuple[Token, View]]:
        """Those of them that are not on its side."""
        token, tokens = self.token, self.table.tokens
        return [(observer, view) for view in self.views if not (observer := tokens[view.observer]).is_ally_of(token)]

    def view_from(self, observer: Token) -> View:
        return self.table.space.view(observer.body, self.token.body)

    @cached_property
    def zones(self) -> list[Zone]:
        """Those that hold its centre."""
        zones = self.table.scene.zones
        return [zones[area] for area in self.table.space.areas_at(self.token.body)] if zones else []

    @cached_property
    def zones_beside(self) -> list[Zone]:
        zones = self.table.scene.zones
        if not zones:
            return []
        return [zones[area] for area in self.table.space.areas_near(self.token.body, self.table.grid_space)]

    @cached_property
    def brightest(self) -> Brightness:
        """The most that fog or smoke lets eyes make of any light here."""
        return min((BRIGHTEST_WHEN_OBSCURED[zone.obscured] for zone in self.zones), default=Brightness.BRIGHT)

    @cached_property
    def light(self) -> Brightness:
        return min(self.table.space.brightness_at(self.token.body), self.brightest)

    @cached_property
    def neighbours(self) -> list[Token]:
        """The tokens less than one grid space from its edge."""
        near = self.table.space.bodies_near(self.token.body, self.table.grid_space)
        return [self.table.tokens[token] for token in near]

    @cached_property
    def company(self) -> list[Token]:
        """Its neighbours, with any cover that has moved ahead still standing where it was."""
        memory = self.table.memories.get(self.token.id)
        if not (memory and memory.hiding and memory.hiding.moving_cover):
            return self.neighbours
        body, offsets = self.token.body, memory.hiding.moving_cover
        company = [token for token in self.neighbours if token.id not in offsets]
        for token_id, (dx, dy, dz, _) in offsets.items():
            token = self.table.tokens[token_id]
            if not token.off_stage:
                company.append(replace(token, body=replace(token.body, x=body.x + dx, y=body.y + dy, z=body.z + dz)))
        self.depends_on_anyone = True
        return company

    @cached_property
    def is_noisy(self) -> bool:
        return (
            self.table.scene.settings.noisy
            or any(zone.noisy for zone in self.zones)
            or any(token.noisy for token in (self.token, *self.neighbours))
        )
