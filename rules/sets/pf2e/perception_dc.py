"""An observer's Perception DC, which is 2 lower while it is busy."""

from rules.common.busy import is_busy
from rules.model.scene import Token

BUSY_PENALTY = 2


def perception_dc(observer: Token) -> int:
    return observer.stats.perception_dc - BUSY_PENALTY * is_busy(observer)
