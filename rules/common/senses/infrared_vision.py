"""Pathfinder's infrared vision: a precise sense that needs a line, but no light."""

from rules.common.senses.sense import Acuity, Sense, through_any_darkness

PATHFINDER = Sense("infrared-vision", reaches=through_any_darkness, acuity=Acuity.PRECISE)
