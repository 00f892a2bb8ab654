"""An active search: one Perception roll against every hider in reach, for that searcher alone."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common.second_tries import Tries, hold_for_gm, note_search
from rules.engine.actions import Action, Arguments, Order
from rules.engine.browser import InBrowser, Offline
from rules.engine.cards import as_known
from rules.engine.context import Context
from rules.engine.grammar import ROLLED, Chat
from rules.engine.hooks import HINTS
from rules.engine.pair import Pair
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.model.bounds import Whole
from rules.model.events import Deed
from rules.model.lines import say
from rules.model.outcome import Answer, Check
from rules.model.scene import Json, Mode, State, Token
from rules.sets.dnd5e.contact import Contact, perceive
from rules.sets.dnd5e.contest import Edge, beats, by_best_sense, mode_terms, total
from rules.sets.dnd5e.own_rolls import search_edge

SEARCH = "search"


class _Search(Arguments):
    result: Whole | None = None  # of a roll that has been made already
    mode: Mode | None = None  # that this roll had


def _search(context: Context, order: Order[_Search]) -> Answer:
    answer, result = Answer(), order.args.result
    had: dict[str, Json] = {"mode": order.args.mode} if order.args.mode else {}
    for token in order.tokens:
        last_try = context.recall(Tries, token.id).last_search
        if not hold_for_gm(context, order, token, last_try, answer, {"result": result, **had}):
            roll = order.roll(token, Check.PERCEPTION, result, order.is_secret_for(token), **had)
            answer.rolls.append(replace(roll, mode=search_edge(context, token).mode) if roll.check else roll)
    return answer


def _settle(context: Context, searcher: Token, deed: Deed) -> None:
    """A `secret` search is the GM's: the player hears of it only if it finds someone."""
    roll = deed.total or 0
    found = list(_found_by(context, searcher, roll, _edge_on_the_dice(context, searcher, deed)))
    for target, _ in found:
        context.find(searcher.id, target.id, say("how.searched", total=roll))
    if not deed.secret:
        note_search(context, searcher)
    if found and searcher.shows_its_player:
        names = [as_known(target, state) for target, state in found]
        context.tell_players(searcher, say("card.search-finds", name=searcher.name, found=names))
    elif searcher.shows_its_player and not deed.secret:
        context.tell_players(searcher, say("card.search-fails", name=searcher.name))
    elif not found:
        context.list_for_gm("card.searches-fail", say("card.searcher", name=searcher.name, total=roll))


def _edge_on_the_dice(scene: Queries, searcher: Token, deed: Deed) -> Edge:
    hints = scene.rules.answer(HINTS, None, scene, searcher)
    return search_edge(scene, searcher).plus(
        Edge.of(deed.mode, hints.perception.mode if hints and hints.perception else None)
    )


def _edge_off_the_dice(pair: Pair, contact: Contact, on_the_dice: Edge) -> int:
    """On the dice, what holds against one creature would tell the player of it. So it counts ±5, as when passive."""
    with_features = by_best_sense(pair, dict.fromkeys(contact.senses, on_the_dice))
    return total(with_features) - total(mode_terms(pair.observer.stats, on_the_dice))


def _found_by(scene: Queries, searcher: Token, roll: int, edge: Edge) -> Iterator[tuple[Token, State]]:
    for target in [] if searcher.off_stage else scene.sneaks():
        if target.id == searcher.id or target.is_ally_of(searcher) or searcher.id in target.pins:
            continue
        if searcher.id not in scene.knowledge(target.id).found:
            # Whoever searches is attending to that.
            pair = scene.fresh_place(target).pair(replace(searcher, busy=False))
            if (contact := perceive(pair)).reaches and beats(
                pair, contact, roll + _edge_off_the_dice(pair, contact, edge)
            ):
                yield target, contact.state


RULE = Rule(
    Action(SEARCH, _search, _Search, chat=Chat(ROLLED, usage="[rolled N]"), settle=_settle),
    InBrowser(offline={SEARCH: Offline(Check.PERCEPTION, SEARCH, "module.offline.searched")}),
)
