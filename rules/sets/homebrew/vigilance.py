"""Vigilance: declaring it, its floor on Perception, what ends it, and the GM's card when a sneak comes near."""

from dataclasses import dataclass, replace

from rules.engine.actions import Action, Arguments, Order, PlainOrder, Refusal
from rules.engine.browser import InBrowser
from rules.engine.cards import names
from rules.engine.context import Context
from rules.engine.grammar import Chat, Text
from rules.engine.hooks import HINTS, ON_DEED, ON_SETTLED
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.bounds import Phrase
from rules.model.creatures import Condition, has, is_awake
from rules.model.events import Act, Deed
from rules.model.lines import Line, say
from rules.model.memory import Lifetime, Record, token_ids
from rules.model.outcome import Answer, Button, Check, Hints, PerceptionHint, Roll
from rules.model.scene import State, Token, Vigilance
from rules.sets.dnd5e.contact import open_state
from rules.sets.dnd5e.searching import SEARCH

FLOOR = 10
# The four usual focuses, by the stems that they are typed with in English and Russian.
FOCUS_STEMS = {
    "enemies": ("enem", "foe", "ambush", "враг", "противник", "засад"),
    "doors": ("door", "двер"),
    "behaviour": ("behavio", "поведен"),
    "traps": ("trap", "ловуш", "капкан"),
}


@dataclass(frozen=True)
class VigilantTold(Record, lifetime=Lifetime.SNEAK, bookkeeping=True):
    """The vigilant, of whom the GM has heard that this sneak is near them."""

    vigilant_told: frozenset[str] = token_ids()


class _Focus(Arguments):
    focus: Phrase = ""  # an empty one ends Vigilance


def fits(focus: str, clue_focus: str) -> bool:
    """A clue with no focus fits every one."""
    declared, wanted = (" ".join(text.casefold().split()) for text in (focus, clue_focus))
    if not wanted or (declared and (declared in wanted or wanted in declared)):
        return True
    return any(
        all(any(stem in text for stem in stems) for text in (declared, wanted)) for stems in FOCUS_STEMS.values()
    )


def focus_word(focus: str) -> str | Line:
    return say(f"focus.{focus}") if focus in FOCUS_STEMS else focus


def _declare(context: Context, order: Order[_Focus]) -> Answer:
    focus = order.args.focus.strip()
    if not focus:
        for token in order.tokens:
            _end(context, token)
        return Answer(lines=[] if any(token.vigilance for token in order.tokens) else [say("answer.not-vigilant")])
    for token in order.tokens:
        if not _can_keep_watch(token):
            raise Refusal("refusal.cannot-be-vigilant", name=token.name)
    for token in order.tokens:
        # Naming the focus again is no way out of the GM's ruling.
        distracted = bool(token.vigilance and token.vigilance.distracted and not order.is_gm)
        context.edit(replace(token, vigilance=Vigilance(focus, distracted)))
    ids = tuple(token.id for token in order.tokens)
    line = say("card.vigilant", names=names(order.tokens), focus=focus_word(focus))
    end = Button(say("button.end-vigilance"), "vigilant", ids, {"focus": ""})
    context.tell_gm(line, Button(say("button.distract"), "distract", ids), end)
    return Answer(lines=[] if order.is_gm else [line])


def _end(context: Context, token: Token) -> None:
    if token.vigilance:
        context.edit(replace(token, vigilance=None))
        context.tell_keeper(token, say("card.vigilance-ends", name=token.name))


def _note_deed(context: Context, token: Token, deed: Deed) -> None:
    if deed.kind in (Act.ATTACK, Act.SPELL, Act.TOOL):
        _end(context, context.tokens[token.id])


def _distract(context: Context, order: PlainOrder) -> Answer:
    vigilant = [(token, token.vigilance) for token in order.tokens if token.vigilance]
    if not vigilant:
        raise Refusal("answer.not-vigilant")
    for token, vigilance in vigilant:
        context.edit(replace(token, vigilance=replace(vigilance, distracted=True)))
        context.tell_keeper(token, say("card.distracted", name=token.name))
    return Answer()


def _with_floor(hints: Hints | None, scene: Queries, token: Token) -> Hints | None:
    if token.vigilance is None:
        return hints
    hint = PerceptionHint(mode="disadvantage" if token.vigilance.distracted else None)
    on_die = scene.rulings.vigilance_floor == "die"
    hint = replace(hint, minimum_die=FLOOR) if on_die else replace(hint, minimum_total=FLOOR)
    return replace(hints or Hints(), perception=hint)


def _keep_watch(context: Context) -> None:
    for token in [token for token in context.tokens.values() if token.vigilance and not token.off_stage]:
        if _can_keep_watch(token):
            _tell_of_sneaks_near(context, token)
        else:
            _end(context, token)


def _tell_of_sneaks_near(context: Context, token: Token) -> None:
    """Once for each unfound sneak that comes within the token's senses."""
    assert token.vigilance is not None
    near = []
    for sneak in context.sneaks():
        told = context.recall(VigilantTold, sneak.id).vigilant_told
        if token.id in told or token.id in context.knowledge(sneak.id).found or token.id in sneak.pins:
            continue
        if context.place(sneak).results(open_state, [token.id]).get(token.id, State.UNNOTICED) is not State.UNNOTICED:
            context.remember(VigilantTold(told | {token.id}), sneak.id)
            near.append(sneak)
    if near:
        context.tell_gm(
            say("card.sneak-near", name=token.name, focus=focus_word(token.vigilance.focus), sneaks=names(near)),
            Button(say("button.listen", name=token.name), "listen", (token.id,)),
            Button(say("button.hint", name=token.name), "hint", (token.id,)),
        )


def _can_keep_watch(token: Token) -> bool:
    return is_awake(token) and not has(token, Condition.CONCENTRATING)


def _roll_in_secret(context: Context, order: PlainOrder) -> Answer:
    rolls = [
        Roll(each.id, Check.PERCEPTION, secret=True, deed={"kind": SEARCH, "secret": True}) for each in order.tokens
    ]
    return Answer(rolls=rolls)


def _give_hint(context: Context, order: PlainOrder) -> Answer:
    for token in order.tokens:
        context.tell_keeper(token, say("card.hint", name=token.name))
    return Answer()


RULE = Rule(
    Action("vigilant", _declare, _Focus, chat=Chat(Text("focus"), usage="FOCUS|off")),
    Action("distract", _distract, gm_only=True),
    Action("listen", _roll_in_secret, gm_only=True),
    Action("hint", _give_hint, gm_only=True),
    HINTS.changed_by(_with_floor),
    ON_DEED.runs(_note_deed),
    ON_SETTLED.runs(_keep_watch),
    InBrowser(deeds_count_with=["vigilance"]),
)
