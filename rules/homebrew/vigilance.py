"""Vigilance: declaring it, what ends it, and the GM's card when a sneak comes near."""

from dataclasses import replace

from rules.creatures import is_awake
from rules.fifth_edition.senses import perceive
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Button, PerceptionHint, Roll
from rules.model.scene import Token, Vigilance
from rules.news import names
from rules.ruleset import Order, Refusal
from rules.surroundings import Surroundings
from rules.table import Table

FLOOR = 10
# The three usual focuses, by the stems that they are typed with in English and Russian.
FOCUS_STEMS = {
    "enemies": ("enem", "foe", "ambush", "враг", "противник", "засад"),
    "doors": ("door", "двер"),
    "behaviour": ("behavio", "поведен"),
}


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


def declare(table: Table, order: Order) -> Answer:
    focus = order.args.focus.strip()
    if not focus:
        for token in order.tokens:
            end(table, token)
        return Answer(lines=[] if any(token.vigilance for token in order.tokens) else [say("answer.not-vigilant")])
    for token in order.tokens:
        if not _can_keep_watch(token):
            raise Refusal("refusal.cannot-be-vigilant", name=token.name)
    for token in order.tokens:
        # Naming the focus again is no way out of the GM's ruling.
        distracted = bool(token.vigilance and token.vigilance.distracted and not order.is_gm)
        table.edit(replace(token, vigilance=Vigilance(focus, distracted)))
    ids = tuple(token.id for token in order.tokens)
    line = say("card.vigilant", names=names(order.tokens), focus=focus_word(focus))
    table.journal.tell_gm(line, Button(say("button.distract"), "distract", ids), _end_button(ids))
    return Answer(lines=[] if order.is_gm else [line])


def _end_button(tokens: tuple[str, ...]) -> Button:
    return Button(say("button.end-vigilance"), "vigilant", tokens, {"focus": ""})


def end(table: Table, token: Token) -> None:
    if token.vigilance:
        table.edit(replace(token, vigilance=None))
        table.journal.tell_keeper(token, say("card.vigilance-ends", name=token.name))


def distract(table: Table, order: Order) -> Answer:
    vigilant = [token for token in order.tokens if token.vigilance]
    if not vigilant:
        raise Refusal("answer.not-vigilant")
    for token in vigilant:
        assert token.vigilance is not None
        table.edit(replace(token, vigilance=replace(token.vigilance, distracted=True)))
        table.journal.tell_keeper(token, say("card.distracted", name=token.name))
    return Answer()


def perception_hint(table: Table, token: Token) -> PerceptionHint | None:
    if token.vigilance is None:
        return None
    hint = PerceptionHint(mode="disadvantage" if token.vigilance.distracted else None)
    if table.options.vigilance_floor == "die":
        return replace(hint, minimum_die=FLOOR)
    return replace(hint, minimum_total=FLOOR)


def keep_watch(table: Table, token: Token) -> bool:
    """Tell the GM of each unfound sneak that comes within the token's senses, once. False if Vigilance has ended."""
    assert token.vigilance is not None
    if not _can_keep_watch(token):
        end(table, token)
        return False
    near = []
    for sneak in table.sneaks():
        sighting = table.sightings[sneak.id]
        if sneak is token or sneak.is_ally_of(token) or token.id not in (sighting.rests_on or (token.id,)):
            continue
        hiding, place = table.hiding(sneak.id), Surroundings(table, sneak)
        is_news = not (token.id in hiding.vigilant_told or token.id in hiding.found or token.id in sneak.pins)
        if is_news and perceive(place, token, place.view_from(token)).reaches:
            hiding.vigilant_told.add(token.id)
            near.append(sneak)
    if near:
        table.journal.tell_gm(
            say("card.sneak-near", name=token.name, focus=focus_word(token.vigilance.focus), sneaks=names(near)),
            Button(say("button.listen", name=token.name), "listen", (token.id,)),
            Button(say("button.hint", name=token.name), "hint", (token.id,)),
        )
    return True


def _can_keep_watch(token: Token) -> bool:
    return is_awake(token) and "concentrating" not in token.stats.conditions


def roll_in_secret(table: Table, order: Order) -> Answer:
    rolls = [
        Roll(token.id, "perception", secret=True, deed={"kind": "search", "secret": True}) for token in order.tokens
    ]
    return Answer(rolls=rolls)


def give_hint(table: Table, order: Order) -> Answer:
    for token in order.tokens:
        table.journal.tell_keeper(token, say("card.hint", name=token.name))
    return Answer()
