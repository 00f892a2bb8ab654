"""A noise has a place and a reach. It tells its hearers of that place, and finds nobody."""

from collections.abc import Sequence

from rules.common.senses.earshot import spread_from, spread_known_to
from rules.common.signs.hearing import SHOUT, SPEECH, THUNDER, hearers_among
from rules.common.signs.places import OnCard, Somewhere, place_named
from rules.common.signs.sign import Sign, may_notice, signs_count, tell_of
from rules.engine.actions import Action, Order, Refusal
from rules.engine.browser import InBrowser
from rules.engine.cards import tally
from rules.engine.context import Context
from rules.engine.grammar import Chat, Number, Words
from rules.engine.parts import Hook, Rule
from rules.heat.spread import Spread
from rules.model.lines import Line, say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Button, Job
from rules.model.scene import Token

LEAST_FEET, MOST_FEET = 1, 1000

# The GM has made a noise at this place, with this reach, and it has come to these tokens.
ON_GM_NOISE = Hook[[Context, Spot, float, set[str]]]()


class _Noise(Somewhere, OnCard):
    feet: float = SPEECH


def tell_of_noise(
    context: Context, what: Line, at: Spot, feet: float, heard: Sequence[Token], noticers: Sequence[Token]
) -> bool:
    """A card of its own, which nobody joins later. False where there is none."""
    if not noticers or not signs_count(context):
        return False
    lines = [what, say("sign.heard-by", names=tally(noticers))]
    named = {token.id for token in noticers}
    if others := [token for token in heard if token.id not in named]:
        lines.append(say("noise.also-heard-by", names=tally(others)))
    show = Button(say("noise.button.spread"), "spread", args={"at": [*at], "feet": feet})
    tell_of(context, Sign(f"{what.code}:{at.x:.0f}:{at.y:.0f}", at, lines, noticers, [show]), noticers, is_new=True)
    return True


def who_heard(heard: Sequence[Token]) -> Line:
    return say("sign.heard-by", names=tally(heard)) if heard else say("noise.unheard")


def spread_for_gm(context: Context, at: Spot, feet: float) -> Answer:
    spread, reached = spread_from(context, at, feet)
    return _with_hearers(spread, at, feet, hearers_among(context, at, feet, reached))


def spread_for_player(context: Context, lines: list[Line], at: Spot, feet: float, character: Token) -> Job:
    """Only over the spaces that the character knows, and with no word of who hears it."""
    spread = spread_known_to(context, character, at, feet)

    def answer() -> Job:
        return Answer(lines=lines, data={"at": [*at], "feet": feet, **(yield from spread)})

    return answer()


def _with_hearers(spread: Spread, at: Spot, feet: float, heard: Sequence[Token]) -> Answer:
    return Answer(data={"at": [*at], "feet": feet, "heard": [token.id for token in heard], **spread})


def _place_and_reach(context: Context, order: Order[_Noise]) -> tuple[Spot, float]:
    args = order.args
    if not LEAST_FEET <= args.feet <= MOST_FEET:
        raise Refusal("noise.refusal.reach", least=LEAST_FEET, most=MOST_FEET)
    if args.to is None and (args.at or order.tokens):
        return Spot(*args.at) if args.at else Spot.of(order.tokens[0].body), args.feet
    return place_named(context, order), args.feet


def _make(context: Context, order: Order[_Noise]) -> Answer:
    at, feet = _place_and_reach(context, order)
    spread, reached = spread_from(context, at, feet)
    heard, what = hearers_among(context, at, feet, reached), say("noise.made", feet=feet)
    context.rules.fire(ON_GM_NOISE, context, at, feet, {each.token.id for each in reached})
    answer = _with_hearers(spread, at, feet, heard)
    if not tell_of_noise(context, what, at, feet, heard, [*filter(may_notice, heard)]):
        answer.lines += what, who_heard(heard)
    return answer


def _show_spread(context: Context, order: Order[_Noise]) -> Answer:
    return spread_for_gm(context, *_place_and_reach(context, order))


_HERE = Words({"here": {"here": True}})
_LOUDNESS = Words({"speech": {"feet": SPEECH}, "shout": {"feet": SHOUT}, "thunder": {"feet": THUNDER}})
_CHAT = Chat(
    _LOUDNESS,
    Number("feet", LEAST_FEET, MOST_FEET),
    _HERE,
    usage=f"[speech|shout|thunder|{LEAST_FEET}…{MOST_FEET}] [here]",
    help="noise.help.noise",
)
RULE = Rule(
    Action("noise", _make, _Noise, chat=_CHAT, gm_only=True, needs_tokens=False),
    Action("spread", _show_spread, _Noise, gm_only=True, needs_tokens=False),
    InBrowser(place_actions=["noise"]),
)
