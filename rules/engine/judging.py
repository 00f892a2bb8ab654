"""Keeps the verdicts current: puts the pairs that are in doubt to the rules, and remembers who has met whom."""

from collections.abc import Collection, Iterable, Mapping

from rules.engine.context import Context
from rules.engine.hooks import AFTER_JUDGING, BEFORE_JUDGING, JUDGE, ON_FINDING, ON_OUTLOOK, ON_SETTLED
from rules.engine.pair import SENSE
from rules.engine.state import Doubts, SceneState, Sighting
from rules.engine.watching import PairCache, Review
from rules.model.memory import Hiding, Spot
from rules.model.outcome import Verdict
from rules.model.scene import State, Token

_LOCATED = frozenset({State.OBSERVED, State.HIDDEN})


class Judge:
    def __init__(self, state: SceneState) -> None:
        self.state = state
        self.cache = PairCache(state)
        self.context = Context(state, self.cache)

    def settle(self) -> None:
        """Judge, let the findings have their effects, and go round until nothing more follows."""
        state, context, rules = self.state, self.context, self.context.rules
        effects = state.effects
        while True:
            self.judge_doubts()
            findings = effects.undo.findings
            fresh, effects.acted_on = findings[effects.acted_on :], len(findings)
            for finding in fresh:
                rules.fire(ON_FINDING, context, state.tokens[finding.observer], state.tokens[finding.target])
            if not state.doubts:
                rules.fire(ON_SETTLED, context)
            if state.outlooks and not state.doubts:
                lookers, state.outlooks = sorted(state.outlooks & state.tokens.keys()), set()
                rules.fire(ON_OUTLOOK, context, [state.tokens[token] for token in lookers])
            if not state.doubts:
                if not effects.waiting:
                    return
                tasks, effects.waiting = effects.waiting, []
                for task in tasks:
                    task()

    def judge_doubts(self) -> None:
        state = self.state
        if state.doubts.targets:
            self.context.rules.fire(BEFORE_JUDGING, self.context)
        if state.doubts:
            doubts, state.doubts = state.doubts, Doubts()
            if state.clued:
                state.outlooks.update(self._with_new_outlook(doubts))
            for review in self.cache.reviews(doubts):
                self._judge(review)
            is_mere_move = not (doubts.targets or doubts.changed or doubts.is_map_changed)
            self.context.rules.fire(AFTER_JUDGING, self.context, doubts.moved if is_mere_move else None)

    def _with_new_outlook(self, doubts: Doubts) -> Iterable[str]:
        """Those who have moved or changed; everyone, where that goes for a light, the map or a clue's own token."""
        tokens, stirred = self.state.tokens, doubts.moved | doubts.changed | doubts.targets
        carriers = (tokens[each.id] for each in self.state.clued if each.kind == "token")
        if doubts.is_map_changed or doubts.is_light_moved or any(it.sneak or it.id in stirred for it in carriers):
            return tokens
        return stirred

    def verdict_on(self, token: Token) -> Verdict | None:
        if token.sneak is None:
            return None
        hiding, states = self.state.hiding(token.id), self.state.sightings[token.id].states
        return Verdict(
            sneak=token.sneak.id,
            at=token.body,
            states=states,
            found_at={observer: spot for observer, spot in hiding.found_at.items() if observer in states},
            last_known={who: spot for who, spot in hiding.met.items() if spot and states.get(who) is State.UNDETECTED},
            rows=self.context.rules.rows,
            unseen_by=sorted(states.keys() - hiding.seen_by),
        )

    def _judge(self, review: Review) -> None:
        state, context, (token, place, doubted) = self.state, self.context, review
        memory, before = state.memories[token.id], state.sightings.get(token.id)
        combat = state.combat.id if state.combat and state.turn_for(token.id) else None
        if doubted is None:
            state.effects.touched.add(token.id)
            if memory.combat != combat:
                memory.combat, memory.perceived_by = combat, {}
            if not (token.sneak or combat or state.tracks_everyone):
                state.sightings.pop(token.id, None)
                return

        hiding, old = memory.hiding, before.states if before else {}
        new: Mapping[str, State] = {}
        if place:
            if doubted is None or before is None:
                observers: Collection[str] = [other.id for other in context.others(token)]
                doubted = None
            else:
                observers = self._watching(doubted | hiding.excused if hiding else doubted, token, place.codes)
            if hiding:
                new = _with_memory(context.rules[JUDGE](context, place, observers), observers, hiding, token)
            else:
                sensed = place.results(context.rules[SENSE], observers)
                new = {observer: each for observer, each in sensed.items() if each is not State.UNNOTICED}
            if doubted is not None:
                doubted = {
                    observer for observer in doubted.union(observers) if old.get(observer) is not new.get(observer)
                }
                kept = {observer: each for observer, each in old.items() if observer not in doubted} if doubted else old
                new = {**kept, **new} if doubted else old

        now = state.sightings[token.id] = Sighting(token.body, new, token.pins if hiding else {})
        affected = old.keys() | new.keys() if doubted is None else doubted
        if hiding:
            hiding.at = Spot.of(token.body)
        if affected:
            state.effects.touched.add(token.id)
            if hiding:
                hiding.seen_by.update(observer for observer in affected if new.get(observer) is State.OBSERVED)
                _note_meetings(hiding.met, affected, before, now)
            if combat:
                _note_meetings(memory.perceived_by, affected, before, now)

    def _watching(self, observers: set[str], target: Token, in_contact: Mapping[str, int]) -> Collection[str]:
        """Without those that are gone, off stage or on the target's side."""
        tokens = self.state.tokens
        return observers - {
            each
            for each in observers.difference(in_contact)
            if each == target.id or each not in tokens or tokens[each].off_stage or tokens[each].is_ally_of(target)
        }


def _with_memory(
    judged: Mapping[str, State], observers: Collection[str], hiding: Hiding, token: Token
) -> dict[str, State]:
    """A sneak is undetected to those who have met it, hidden to those who were shown it, and a pin outranks all."""
    states = dict.fromkeys(hiding.met.keys() & observers, State.UNDETECTED)
    for observer in hiding.pointed_out_to.intersection(observers):
        states[observer] = State.HIDDEN
    for observer, state in judged.items():
        if state in _LOCATED or (state is State.UNDETECTED and observer not in states):
            states[observer] = state
    for observer in token.pins.keys() & observers if token.pins else ():
        states[observer] = token.pins[observer]
        if states[observer] is State.UNNOTICED:
            del states[observer]
    return states


def _note_meetings(
    met: dict[str, Spot | None], observers: Iterable[str], before: Sighting | None, now: Sighting
) -> None:
    lost_at = None
    for observer in observers:
        if now.states.get(observer) in _LOCATED and observer not in now.pins:
            met[observer] = None
        elif before and before.states.get(observer) in _LOCATED and observer not in before.pins:
            met[observer] = lost_at = lost_at or Spot.of(before.body)
