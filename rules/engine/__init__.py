"""Judging, movement, memory, undo and cards. `Engine` is the front door: nothing outside `rules` goes past it."""

from rules.engine.engine import Engine
from rules.geometry.space import Space, warm_up
from rules.ruleset import RuleSet

__all__ = ["Engine", "RuleSet", "Space", "warm_up"]
