"""A combat, as the module sends it."""

from typing import Annotated

from pydantic import Field

from bridge.limits import MAX_TOKENS
from bridge.reading.fields import Document, FieldError, Model, parse
from rules.model.lines import say
from rules.model.scene import Combat, Combatant


class _Combatant(Model):
    token_id: str | None = None
    initiative: float | None = None


class _Combat(Model):
    round: int | None = None
    current: str | None = None
    combatants: list[_Combatant] | None = None
    masters: Annotated[dict[str, str], Field(max_length=MAX_TOKENS)] | None = None


def read_combat(id: str, document: Document) -> Combat:
    """Reads a combat as the module reports it."""
    combat = parse(_Combat, document)
    # A combatant without a token, such as a lair, has no place on the map.
    combatants = tuple(Combatant(each.token_id, each.initiative) for each in combat.combatants or () if each.token_id)
    if len(combatants) > MAX_TOKENS:
        raise FieldError(("combatants",), say("reading.cause.tooLong", limit=MAX_TOKENS), past_limit=True)
    listed = {each.token for each in combatants}
    masters = {one: master for one, master in (combat.masters or {}).items() if master in listed and one not in listed}
    return Combat(id, max(combat.round or 0, 0), combat.current or None, combatants, masters)
