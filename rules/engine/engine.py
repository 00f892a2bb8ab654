"""The rules' front door: an event goes in; verdicts, memory and requests come out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from rules.engine import errands, hooks
from rules.engine.actions import obey, settle_deed
from rules.engine.cards import head_gm_card
from rules.engine.effects import Effects
from rules.engine.judging import Judge
from rules.engine.movement import note_drag, travel
from rules.engine.pair import SENSE, Game
from rules.engine.parts import RuleSet
from rules.engine.paths import Journey, steps_along
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.engine.sneaks import follow_sneak, follow_stored_sneaks
from rules.engine.state import SceneState
from rules.geometry.parts import Body, Brightness, Lamp, SightLine
from rules.geometry.space import Space
from rules.model.events import Change, Command, Deed, Removed, TokenChanged
from rules.model.memory import Memory, SceneMemory, Spot, pruned
from rules.model.outcome import Answer, Explanation, Job, Outcome, Standing
from rules.model.rulings import Rulings
from rules.model.scene import Combat, MarkedWall, Scene, Settings, State, Token, Zone


class Engine:
    """One scene under one rule set. Call `start` (or `judge_as_it_stands`) before anything else."""

    def __init__(
        self,
        scene: Scene,
        rules: RuleSet,
        rulings: Rulings | None = None,
        memories: Mapping[str, Memory] | None = None,
        scene_memory: SceneMemory | None = None,
        space: Space | None = None,
        earlier: "Engine | None" = None,
        *,
        can_walk: bool = True,
    ) -> None:
        """A `space` that is given must hold the scene's walls, lamps and zones.

        What an `earlier` engine of the same scene remembers, and what it could undo, carries over. Without `can_walk`,
        no `Walk` is asked for.
        """
        if earlier:
            memories, scene_memory = {**(memories or {}), **earlier._state.memories}, earlier._state.scene_memory
        walls, areas = (each.wall for each in scene.walls.values()), (zone.area for zone in scene.zones.values())
        space = space or Space(scene.settings.environment, walls, scene.lamps.values(), areas)
        game = Game(rules, rulings or Rulings(), scene.settings)
        self.scene: Scene = scene  # only events change it
        self.rules: RuleSet = rules
        self._state: SceneState = SceneState(scene, game, memories or {}, scene_memory or SceneMemory(), space)
        self._state.can_walk = can_walk
        self._state.register_all()
        self._judge = Judge(self._state)
        self._context = self._judge.context
        self._queries = Queries(self._state, self._judge.cache)
        follow_stored_sneaks(self._judge)
        if earlier:
            self._state.history, self._state.sent_to = earlier._state.history, earlier._state.sent_to
            self._state.halted, self._state.drags = earlier._state.halted, earlier._state.drags
            self._state.open_signs = earlier._state.open_signs
            self._state.errands = {token: it for token, it in earlier._state.errands.items() if token in scene.tokens}

    # Questions, which change nothing

    @property
    def grid_space(self) -> float:
        return self._queries.grid_space

    @property
    def is_unlit(self) -> bool:
        return self._queries.is_unlit

    def remembers(self, token: str) -> bool:
        return token in self._state.memories

    def on_stage(self) -> list[Token]:
        return list(self._queries.on_stage())

    def sneaks(self) -> list[Token]:
        return self._queries.sneaks()

    def state_of(self, observer: Token, target: Token) -> State:
        return self._queries.state_of(observer, target)

    def states_on(self, target: Token) -> Mapping[str, State]:
        return self._queries.last_states(target.id) or {}

    def explain(self, observer: Token, target: Token) -> Explanation:
        return self.rules[hooks.EXPLAIN](self._queries, self._queries.fresh_place(target), observer)

    def senses_reach(self, observer: Token, target: Token) -> bool:
        return self.rules[SENSE](self._queries.fresh_place(target).pair(observer)) is not State.UNNOTICED

    def light_at(self, body: Body) -> Brightness:
        state, may_be_obscured = self._state, any(zone.obscured for zone in self.scene.zones.values())
        return Place(state, Token("", "", body)).light if may_be_obscured else state.space.brightness_at(body)

    def sight_lines(self, observer: Token, target: Token) -> list[SightLine]:
        return self._state.space.sight_lines(observer.body, target.body)

    def doors_near(self, token: Token, gap: float) -> list[str]:
        return self._state.space.doors_near(token.body, gap)

    # Events

    def judge_as_it_stands(self) -> list[tuple[Token, Token, Explanation]]:
        """Every observer and target, before any finding has had its effects."""
        self._judge.judge_doubts()
        tokens, explain = self.on_stage(), self.rules[hooks.EXPLAIN]
        places = [Place(self._state, token) for token in tokens]
        return [
            (observer, place.token, explain(self._queries, place, observer))
            for observer in tokens
            for place in places
            if place.token is not observer
        ]

    def start(self, deeds: Iterable[Deed] = (), shown: Mapping[str, Mapping[str, State]] | None = None) -> Outcome:
        """Catch up with what happened since the memory was stored. `shown` has the states that stood meanwhile."""
        state = self._state
        self.rules.fire(hooks.ON_START, self._context)
        journeys = []
        for token_id, memory in state.memories.items():
            body = state.tokens[token_id].body
            if memory.hiding and memory.hiding.at != Spot.of(body):
                origin = memory.hiding.at.holding(body)
                journeys.append(Journey(origin, steps_along(origin, (), body, self.scene.settings)))
        self._play(journeys, list(deeds))
        outcome = self._finish()
        for target in self.sneaks():
            was, now = (shown or {}).get(target.id, {}), self.states_on(target)
            state.corrections += [
                (observer, target.id, was.get(observer, State.UNNOTICED), now.get(observer, State.UNNOTICED))
                for observer in sorted(was.keys() | now.keys())
                if observer in state.tokens and was.get(observer) != now.get(observer)
            ]
        return outcome

    def apply(self, changes: Sequence[Change], memories: Mapping[str, Memory] | None = None) -> Outcome:
        """Everything that one event changed, with the stored memories of the tokens that it adds."""
        state = self._state
        if memories:
            present = state.tokens.keys() | {each.token.id for each in changes if isinstance(each, TokenChanged)}
            state.memories |= {token: pruned(memory, present) for token, memory in memories.items()}
        journeys: dict[str, Journey] = {}
        deeds = []
        for change in changes:
            match change:
                case TokenChanged():
                    journeys.pop(change.token.id, None)
                    if journey := self._change_token(change):
                        journeys[journey.token] = journey
                case Deed():
                    deeds.append(change)
                case MarkedWall():
                    before = self.scene.walls.get(change.wall.id)
                    state.put_wall(change.wall.id, change)
                    has_swung = before and before.wall.is_open != change.wall.is_open
                    if has_swung and not errands.claim_door(state, change.wall):
                        self.rules.fire(hooks.ON_DOOR, self._context, change.wall)
                case Lamp():
                    state.put_lamp(change.id, change)
                case Zone():
                    state.put_zone(change.area.id, change)
                case Combat():
                    state.put_combat(change)
                case Settings():
                    state.put_settings(change)
                case Removed():
                    self._remove(change)
        self._play([journey for journey in journeys.values() if journey.token in state.tokens], deeds)
        return self._finish()

    def command(self, command: Command) -> Outcome:
        return self._finish(obey(self._context, command))

    def _remove(self, removed: Removed) -> None:
        match removed.kind:
            case "token":
                self._state.remove_token(removed.id)
                self._state.prune()
            case "wall":
                self._state.put_wall(removed.id, None)
            case "lamp":
                self._state.put_lamp(removed.id, None)
            case "zone":
                self._state.put_zone(removed.id, None)
            case "combat":
                self._state.put_combat(None)

    def _change_token(self, change: TokenChanged) -> Journey | None:
        """Take in all but the token's new place, which it reaches by the journey that is returned."""
        state, token = self._state, change.token
        before = state.tokens.get(token.id)
        journey = None
        places = {Spot.of(token.body), *(Spot.of(waypoint.body) for waypoint in change.path)}
        if change.path and not change.was_asked_for and before:
            note_drag(state, before.body, change)
        if before and change.continues and token.id in state.halted:
            token = replace(token, body=Spot.of(before.body).holding(token.body))
            if token.id not in state.sent_to:
                state.send(token.body)
        elif before and places != {Spot.of(before.body)}:
            is_errand = errands.claim_move(state, token.id, was_asked_for=change.was_asked_for)
            sent_to = state.sent_to.pop(token.id, None)
            if not (sent_to and sent_to.is_place_of(token.body)):
                state.halted.discard(token.id)
                steps = steps_along(before.body, change.path, token.body, self.scene.settings, change.turns)
                journey = Journey(before.body, steps, change.continues, is_errand=is_errand)
                token = token.with_body(before.body)
        elif token == before:
            state.sent_to.pop(token.id, None)
            state.effects.touched.add(token.id)
        if token != before:
            if before and token.sneak is None:
                self._context.note_reveal(before)
            state.put_token(token)
            follow_sneak(self._judge, token, witnessed=before is not None)
            if before:
                self.rules.fire(hooks.ON_TOKEN_CHANGE, self._context, before, token)
        return journey

    def _play(self, journeys: list[Journey], deeds: list[Deed]) -> None:
        tokens = self._state.tokens
        if journeys:
            if any(journey.is_walked for journey in journeys):
                self._judge.settle()
            travel(self._judge, journeys)
            for journey in journeys:
                errands.go_on(self._state, journey.token)
        for deed in deeds:
            self._judge.settle()
            if deed.token in tokens:
                settle_deed(self._context, tokens[deed.token], deed)
                self.rules.fire(hooks.ON_DEED, self._context, tokens[deed.token], deed)

    def _finish(self, answer: Answer | Job | None = None) -> Outcome:
        state, context, rules, effects = self._state, self._context, self.rules, self._state.effects
        self._judge.settle()
        combat = state.combat.id if state.combat else None
        if combat and state.scene_memory.combat != combat:
            rules.fire(hooks.ON_COMBAT_START, context)
        rules.fire(hooks.UPKEEP, context)
        state.scene_memory.combat = combat
        for touched in sorted(effects.touched & state.tokens.keys()):
            rules.fire(hooks.TOKEN_UPKEEP, context, state.tokens[touched])
        if state.doubts or effects.waiting:
            self._judge.settle()
        head_gm_card(state, context)

        tokens, undo = state.tokens, effects.undo
        outcome = Outcome(
            standings={token: self._standing(tokens[token]) for token in sorted(effects.touched & tokens.keys())},
            edits=[(before, tokens[token]) for token, before in undo.edited.items() if token in tokens],
            ambient=effects.ambient,
            terrain=effects.terrain,
            requests=[*effects.requests, *(card.finished(token) for token, card in effects.cards.items())],
            findings=[(tokens[each.observer], tokens[each.target], each.how) for each in undo.findings],
            answer=answer,
            scene_memory=state.scene_memory,
        )
        if undo.is_worth_keeping:
            state.history.append(undo)
        state.effects = Effects()
        return outcome

    def _standing(self, token: Token) -> Standing:
        hints = self.rules.answer(hooks.HINTS, None, self._queries, token)
        marks = self.rules.answer(hooks.MARKS, (), self._queries, token) if self._state.clued else ()
        return Standing(self._judge.verdict_on(token), hints, self._state.memories[token.id], marks)
