"""A route's total may have to be rolled again on the way: after a long move through bright light, or at a door."""

from collections.abc import Iterator

from rules.engine.queries import Queries
from rules.heat.hooks import Lookout, Stride, keeps_lookout
from rules.model.lines import Line, say
from rules.model.scene import Token
from rules.sets.homebrew.movement import feet_allowed, is_in_bright_light, walk_so_far
from rules.sets.homebrew.rerolls import is_within_enemy_senses


class _NewChecks(Lookout):
    def __init__(self, scene: Queries, token: Token) -> None:
        walk = walk_so_far(scene, token, continues=False)
        self._is_asked = scene.rulings.reroll != "never"
        self._limit = feet_allowed(scene, token, dashed=walk.dashed or token.dashing)
        self._feet = self._feet_before = walk.feet
        self._is_lit = walk.in_bright_light or is_in_bright_light(scene.fresh_place(token))
        self._is_sensed = self._was_just_sensed = is_within_enemy_senses(scene.fresh_place(token))
        self._doors = 0

    def watch(self, scene: Queries, stride: Stride) -> None:
        is_sensed = (stride.is_by_a_door or not self._is_sensed) and is_within_enemy_senses(stride.place)
        self._doors += len(stride.doors) * (is_sensed or self._was_just_sensed)
        self._feet, self._was_just_sensed = self._feet_before + stride.feet, is_sensed
        self._is_sensed |= is_sensed
        self._is_lit = self._is_lit or is_in_bright_light(stride.place)

    def risks(self) -> Iterator[Line]:
        if self._is_asked and self._is_sensed and self._is_lit and self._feet > self._limit:
            yield say("risk.long-move", feet=round(self._feet), limit=self._limit)
        if self._is_asked and self._doors:
            yield say("risk.doors", count=self._doors)


RULE = keeps_lookout(_NewChecks)
