"""A token's numbers as the rules have them, whether they come from its sheet, its flags or its own vision."""

from math import isfinite

from bridge.dashboard.messages import Sheet
from rules.engine import Engine


def sheet_of(engine: Engine, token_id: str | None) -> Sheet | None:
    token = engine.scene.tokens.get(token_id or "")
    if token is None:
        return None
    stats = token.stats
    return Sheet(
        token=token.id,
        passive=stats.passive_perception,
        wis=stats.wis,
        is_proficient=stats.perception_proficiency >= 1,
        perception_dc=stats.perception_dc,
        stealth=stats.stealth,
        size=stats.size.name.lower(),
        senses={name: feet if isfinite(feet) else None for name, feet in stats.senses.items()},
        keen=sorted(stats.keen),
        features=sorted(stats.features),
    )
