"""Judging, movement, memory, undo and cards. `Engine` is the front door: nothing outside `rules` goes past it."""

from rules.engine.engine import Engine
from rules.engine.parts import RuleSet
from rules.geometry.progress import reporting_progress
from rules.geometry.space import Space, warm_up

__all__ = ["Engine", "RuleSet", "Space", "reporting_progress", "warm_up"]
