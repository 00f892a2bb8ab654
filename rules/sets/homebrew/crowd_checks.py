"""The checks that keep a crowd or a herd from minding a hider. A failure takes that cover away until it is restored."""

from rules.common.cover import LostCover, cover_givers
from rules.engine.actions import Action, Arguments, Order, PlainOrder, Refusal
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat, Choice, Number
from rules.engine.parts import Rule
from rules.engine.place import Place
from rules.model.bounds import Id, Whole
from rules.model.events import Deed
from rules.model.lines import Word, say
from rules.model.outcome import Answer, Button, Check
from rules.model.scene import Token

SKILLS = {"persuasion": Check.PERSUASION, "deception": Check.DECEPTION, "animal": Check.ANIMAL_HANDLING}
USUAL_DC = 10


class _Check(Arguments):
    skill: Id = ""
    dc: Whole = USUAL_DC


def _ask(context: Context, order: Order[_Check]) -> Answer:
    skill, dc = order.args.skill, order.args.dc
    if skill not in SKILLS.values():
        raise Refusal("refusal.which-skill")
    return Answer(
        rolls=[order.roll(each, Check(skill), None, order.is_secret_for(each), dc=dc) for each in order.tokens]
    )


def _settle(context: Context, token: Token, deed: Deed) -> None:
    if deed.total is None or deed.dc is None:
        return
    numbers: dict[str, Word] = {"name": token.name, "total": deed.total, "dc": deed.dc}
    if deed.total >= deed.dc:
        context.tell_gm(say("card.check-passed", **numbers))
        return
    place = context.fresh_place(token)
    lost = _crowd_around(place) | {zone.area.id for zone in place.zones if zone.cover}
    if token.sneak and token.sneak.cover:
        lost.add(token.id)
    context.remember(LostCover(place.recall(LostCover).lost_cover | lost), token.id)
    button = Button(say("button.restore", name=token.name), "restore", (token.id,))
    context.tell_gm(say("card.check-failed", **numbers), button)


def _crowd_around(place: Place) -> set[str]:
    """The creatures that cover the hider, and all who stand with them: a step sideways must not win the crowd back."""
    crowd = {giver.id for giver in cover_givers(place)}
    unvisited = list(crowd)
    while unvisited:
        for other in place.of(place.tokens[unvisited.pop()]).beside():
            if other.id not in crowd and other.id != place.token.id and not other.is_enemy_of(place.token):
                crowd.add(other.id)
                unvisited.append(other.id)
    return crowd


def _restore(context: Context, order: PlainOrder) -> Answer:
    losers = [token for token in order.tokens if context.recall(LostCover, token.id).lost_cover]
    if not losers:
        return Answer(lines=[say("answer.nothing-lost", names=names(order.tokens))])
    for token in losers:
        context.remember(LostCover(), token.id)
    return Answer(lines=[say("answer.restored", names=names(losers))])


_SKILL = Choice({word: {"skill": check.value} for word, check in SKILLS.items()})
RULE = Rule(
    Action(
        "check",
        _ask,
        _Check,
        chat=Chat(_SKILL, Number("dc", 0, 99), usage="persuasion|deception|animal [DC]"),
        gm_only=True,
        settle=_settle,
        deed="crowd-check",
    ),
    Action("restore", _restore, chat=Chat(), gm_only=True),
)
