"""An observer finds a sneak that it sees clearly, or whose Stealth its passive Perception beats."""

from collections.abc import Collection, Mapping
from math import inf

from rules.common.cover import crowd_of
from rules.engine.context import Context
from rules.engine.hooks import JUDGE
from rules.engine.pair import TOTAL_NEEDED, Pair
from rules.engine.parts import Question, Rule
from rules.engine.place import Place
from rules.model.lines import Line, say
from rules.model.scene import State, Token
from rules.sets.dnd5e.contact import open_state, perceive
from rules.sets.dnd5e.contest import (
    SEES_CLEARLY,
    beats,
    in_bright_light_uncovered,
    is_exposed,
    is_pinpointed,
    perception,
    roll_needed,
    stealth,
    total,
)

# The observers who find a sneak by way of something other than their own senses on it, and how.
GIVEN_AWAY_TO = Question[Mapping[str, Line], [Place]]()


def how_found(pair: Pair) -> Line | None:
    """How the observer would find the sneak at this instant, if it would."""
    contact = perceive(pair)
    if not contact.reaches:
        return None
    if contact.sees and is_exposed(pair, contact):
        return say("how.clearly")
    if is_pinpointed(pair, contact):
        return say("how.pinpointed")
    passive = total(perception(pair, contact))
    if not beats(pair, contact, passive):
        return None
    terms = stealth(pair, contact)
    if terms is None:
        return why_no_stealth(pair.target, "how.no-stealth")
    return say("how.seen" if contact.sees else "how.sensed", perception=passive, stealth=total(terms))


def why_no_stealth(hider: Token, if_unrolled: str) -> Line:
    result = hider.sneak.result if hider.sneak else None
    return say(if_unrolled) if result is None else say("reason.missed-dc", result=result)


def _judge(context: Context, place: Place, observers: Collection[str]) -> Mapping[str, State]:
    known = place.knowledge
    found = known.found
    sensed = place.results(open_state, observers)
    # Whether its senses reach is far cheaper to know than what it makes of that.
    reaching = [
        observer for observer, state in sensed.items() if observer not in found and state is not State.UNNOTICED
    ]
    hows = place.results(how_found, reaching) if reaching else {}
    causes = {observer: how for observer, how in hows.items() if how}
    if causes:
        _find(context, place, dict(sorted(causes.items())))
    if given_away := context.rules.answer(GIVEN_AWAY_TO, {}, place):
        _find(context, place, given_away)
    if known.excused:
        context.keep_excuses(place.token.id, causes.keys() | given_away.keys())
    return {observer: state for observer, state in sensed.items() if observer in found}


def _find(context: Context, place: Place, causes: Mapping[str, Line]) -> None:
    target, known, crowd = place.token, place.knowledge, crowd_of(place)
    for observer, how in causes.items():
        if observer not in target.pins and observer not in known.excused:
            # As the hider crosses a market, each further shopper is no news to the GM.
            in_passing = context.tokens[observer].is_bystander
            is_news = observer not in crowd and not (in_passing and known.bystanders_told)
            context.find(observer, target.id, how if is_news else None, in_passing=in_passing)


def _total_needed(pair: Pair) -> float:
    contact = perceive(pair)
    if not contact.reaches:
        return -inf
    is_hopeless = (contact.sees and is_exposed(pair, contact)) or is_pinpointed(pair, contact)
    return inf if is_hopeless else roll_needed(pair, contact)


RULE = Rule(
    JUDGE.filled_by(_judge),
    TOTAL_NEEDED.filled_by(_total_needed),
    SEES_CLEARLY.filled_by(in_bright_light_uncovered),
)
