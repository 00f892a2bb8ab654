"""Legendary Sneak: it hides and sneaks with neither cover nor concealment, and Avoids Notice beside any activity."""

from rules.engine.browser import InBrowser
from rules.engine.pair import the_target
from rules.engine.parts import Feature
from rules.sets.pf2e.exposure import IS_EXPOSED

FEATURE = Feature(
    "legendary-sneak",
    IS_EXPOSED.changed_by(lambda is_exposed, pair: False, of=the_target),
    InBrowser(sneak_signs=["legendary-sneak"], sneak_signs_leaving_combat=["legendary-sneak"]),
)
