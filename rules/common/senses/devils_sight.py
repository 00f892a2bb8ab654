"""Devil's Sight: darkness, magical or not, counts as bright light."""

from rules.common.senses.sense import Sense, as_if_lit

FIFTH_EDITION = Sense("devils-sight", lifts=as_if_lit, pierces_darkness=True)
