"""What a game system's own rules make of a scene's global light."""

from rules.geometry.parts import GlobalLight

# Pathfinder's rules-based vision: whatever the scene's own switch says, there is light until darkness reaches 0.75.
RULES_BASED_LIGHT = GlobalLight(shines_between=(0.0, 0.749))
