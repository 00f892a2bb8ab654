"""Swift Sneak: it Sneaks at its full Speed."""

from rules.engine.parts import Feature
from rules.sets.pf2e.sneaking import SNEAK_FEET

AT_FULL_SPEED = SNEAK_FEET.changed_by(lambda feet, token: token.stats.speed, of=lambda token: token)
FEATURE = Feature("swift-sneak", AT_FULL_SPEED)
