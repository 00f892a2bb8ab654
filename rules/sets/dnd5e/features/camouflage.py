"""Camouflage: advantage on Stealth in one kind of terrain."""

from rules.common.terrain import terrain
from rules.engine.parts import Feature, Rule
from rules.sets.dnd5e.features.plugs import ADVANTAGE, on_stealth


def _camouflage(identifier: str, *kinds: str) -> Feature:
    return Feature(identifier, on_stealth(ADVANTAGE, lambda attempt: not attempt.place.fact(terrain).isdisjoint(kinds)))


RULE = Rule(
    _camouflage("stone-camouflage", "stone", "rubble"),
    _camouflage("snow-camouflage", "snow"),
    _camouflage("underwater-camouflage", "water"),
)
