"""The beginning of a sneak, whoever sets it: who has met the token as it hides."""

from rules.engine.hooks import ON_HIDE, Hide
from rules.engine.judging import Judge
from rules.model.memory import Hiding, Spot
from rules.model.scene import State, Token


def follow_sneak(judge: Judge, token: Token, *, witnessed: bool) -> None:
    """Bring the memory in line with the token's `sneak`.

    A Hide that was not `witnessed` (a file, an outage, a token created sneaking) is met by nobody new, since where
    everyone stood at the time is not known.
    """
    if hide := _remember_sneak(judge, token, witnessed=witnessed):
        judge.context.rules.fire(ON_HIDE, judge.context, hide)


def follow_stored_sneaks(judge: Judge) -> None:
    """All are remembered before any is judged, since judging one looks at the others."""
    context = judge.context
    for hide in [_remember_sneak(judge, token, witnessed=False) for token in context.tokens.values()]:
        if hide:
            context.rules.fire(ON_HIDE, context, hide._replace(token=context.tokens[hide.token.id]))


def _remember_sneak(judge: Judge, token: Token, *, witnessed: bool) -> Hide | None:
    """None if no sneak has begun."""
    state = judge.state
    memory = state.memories[token.id]
    earlier = memory.hiding
    if token.sneak is None:
        memory.hiding = None
        return None
    if earlier and earlier.sneak == token.sneak.id:
        return None

    located = _located_as_it_hides(judge, token, was_sneaking=earlier is not None) if witnessed else {}
    here = Spot.of(token.body)
    met = memory.perceived_by | dict.fromkeys(located, here)
    if memory.combat:
        memory.perceived_by = dict(met)
    seen_by = (earlier.seen_by & met.keys() if earlier else set()) | {
        observer for observer, known in located.items() if known is State.OBSERVED
    }
    memory.hiding = Hiding(token.sneak.id, here, state.turn_for(token.id), met=met, seen_by=seen_by)
    state.judge_afresh(token.id)
    return Hide(token, located, earlier)


def _located_as_it_hides(judge: Judge, token: Token, *, was_sneaking: bool) -> dict[str, State]:
    state = judge.state
    if token.off_stage:
        return {}
    if was_sneaking:
        sighting = state.sightings.get(token.id)
        states = sighting.unpinned_states() if sighting else {}
    else:
        states = judge.context.open_states(token)
    # Foundry shows players nothing that they only hear. A mark where an NPC was heard to hide, before any combat,
    # would give away the ambush that the GM is just setting up.
    is_ambush = not token.is_player_character and state.combat is None and not was_sneaking
    return {
        observer: known
        for observer, known in states.items()
        if observer in state.tokens and (known is State.OBSERVED or (known is State.HIDDEN and not is_ambush))
    }
