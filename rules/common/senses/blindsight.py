"""Blindsight: as good as sight, with neither eyes nor light. Walls stop it."""

from rules.common.senses.sense import Acuity, Sense, through_any_darkness

FIFTH_EDITION = Sense("blindsight", reaches=through_any_darkness, pierces_darkness=True, is_as_sight=True)
PATHFINDER = Sense("blindsight", reaches=through_any_darkness, acuity=Acuity.PRECISE)
