"""Seek: one secret Perception roll against the Stealth DC of each sneak in the area."""

from collections.abc import Iterator, Sequence

from rules.common.second_tries import Tries, hold_for_gm, note_search
from rules.engine.actions import Action, Order
from rules.engine.browser import InBrowser, Offline
from rules.engine.cards import state_word, tally
from rules.engine.context import Context
from rules.engine.grammar import Chat, Number
from rules.engine.pair import Pair
from rules.engine.parts import Question, Rule
from rules.engine.queries import Queries
from rules.model.bounds import Feet
from rules.model.creatures import stealth_dc
from rules.model.events import Deed
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Check
from rules.model.scene import Json, State, Token
from rules.sets.pf2e.awareness import Counted, learn, note_features
from rules.sets.pf2e.contact import open_state
from rules.sets.pf2e.cover import with_cover
from rules.sets.pf2e.degrees import Degree, degree_of
from rules.sets.pf2e.secret_rolls import Rolled

SEARCH = "search"
AROUND_SEEKER_FEET = 30
AROUND_TARGET_FEET = 15

# A circumstance bonus against one sneak that the seeker does not observe, which the roll does not have in it.
SEEK_BONUS = Question[int, [Pair]]()


class _Seek(Rolled):
    feet: Feet | None = None  # the area's radius, where the GM sets one


def has_the_rank(seeker: Token, least: int | None) -> bool:
    """An NPC has no rank, and is held to none."""
    rank = seeker.stats.perception_rank
    return rank is None or rank >= (least or 0)


def _seek(context: Context, order: Order[_Seek]) -> Answer:
    answer, args = Answer(), order.args
    for token in order.tokens:
        # In an encounter each Seek costs an action, which is limit enough.
        last_try = None if context.turn_for(token.id) else context.recall(Tries, token.id).last_search
        if not hold_for_gm(context, order, token, last_try, answer, {}):
            targets: list[Json] = [each.id for each in order.targets if context.state_of(token, each).is_located]
            answer.rolls.append(order.roll(token, Check.PERCEPTION, args.result, True, targets=targets, feet=args.feet))
    return answer


def _settle(context: Context, seeker: Token, deed: Deed) -> None:
    note_search(context, seeker)
    found: list[tuple[Token, State]] = []
    for target in [
        each for each in _in_the_area(context, seeker, deed) if has_the_rank(seeker, each.stats.rank_to_find)
    ]:
        was, pair = context.state_of(seeker, target), context.fresh_place(target).pair(seeker)
        if was is State.OBSERVED:
            continue
        total, best = _total_against(context, pair, deed), open_state(pair)
        degree = degree_of(total, deed.die, stealth_dc(target))
        stays_unseen = degree is Degree.SUCCESS and not was.is_located and best is State.OBSERVED
        now = State.HIDDEN if stays_unseen else best
        if degree >= Degree.SUCCESS and _rank(now) > _rank(was):
            found.append((target, now))
            how = say("pf2e.how.sought", total=total, dc=stealth_dc(target), state=state_word(now))
            # A finding is on the GM's card already.
            if not learn(context, seeker.id, target.id, now, how):
                context.tell_gm(say("pf2e.card.sought", name=seeker.name, target=target.name, how=how))
    if not found:
        context.tell_gm(say("pf2e.card.seek-fails", name=seeker.name, total=deed.total or 0))
    if seeker.shows_its_player:
        finds = say("card.search-finds", name=seeker.name, found=_as_found(found))
        context.tell_players(seeker, finds if found else say("card.search-fails", name=seeker.name))


def _total_against(context: Context, pair: Pair, deed: Deed) -> int:
    features, seeker, sneak = list[str](), pair.observer.id, pair.target.id
    total = with_cover(deed.total or 0, deed.circumstance, context.rules.answer_noting(features, SEEK_BONUS, 0, pair))
    if total > (deed.total or 0):
        earlier = context.recall(Counted, sneak).counted.get(seeker, ())
        note_features(context, sneak, {seeker: [*dict.fromkeys((*earlier, *features))]})
    return total


def _as_found(found: Sequence[tuple[Token, State]]) -> list[str | Line]:
    """For the seeker's player, who may know the names of the observed and the number of the hidden."""
    words = tally(token for token, state in found if state is State.OBSERVED)
    states = [state for _, state in found]
    if unseen := states.count(State.HIDDEN):
        words.append(say("word.someone") if unseen == 1 else say("pf2e.word.several-unseen", count=unseen))
    if State.UNDETECTED in states:
        words.append(say("pf2e.word.a-trace"))
    return words


def _rank(state: State) -> int:
    return list(State).index(state)


def area_sought(scene: Queries, seeker: Token, deed: Deed) -> tuple[Token, float]:
    """Its centre and its radius: round a targeted token whose place the seeker knows, or else round the seeker."""
    aimed_at = [token for token, _ in scene.located_by(seeker) if token.id in deed.targets] if deed.targets else []
    centre, feet = (aimed_at[0], AROUND_TARGET_FEET) if aimed_at else (seeker, AROUND_SEEKER_FEET)
    return centre, deed.feet or feet


def _in_the_area(scene: Queries, seeker: Token, deed: Deed) -> Iterator[Token]:
    if seeker.off_stage:
        return
    centre, feet = area_sought(scene, seeker, deed)
    for target in scene.sneaks():
        is_sought = target.id != seeker.id and not target.is_ally_of(seeker) and seeker.id not in target.pins
        if is_sought and scene.feet_between(centre, target) <= feet:
            yield target


RULE = Rule(
    Action(
        SEARCH,
        _seek,
        _Seek,
        chat=Chat(Number("feet", 1, 999), gm_usage="[FEET]", name="seek"),
        gm_arguments={"feet": "pf2e.refusal.gm-sets-area"},
        settle=_settle,
    ),
    InBrowser(
        offline={SEARCH: Offline(Check.PERCEPTION, SEARCH, "module.offline.searched")},
        check_deeds={"seek": SEARCH},
    ),
)
