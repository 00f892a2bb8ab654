"""The rules' front door: an event goes in; verdicts, memory and requests come out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from weakref import finalize

from rules.actions import obey
from rules.geometry.parts import Body, Brightness, Lamp, SightLine
from rules.geometry.space import Space
from rules.journal import Journal
from rules.model.events import Change, Command, Deed, Removed, TokenChanged
from rules.model.memory import Memory, SceneMemory, Spot
from rules.model.outcome import Answer, Explanation, Job, Outcome, Standing
from rules.model.rulings import Rulings
from rules.model.scene import Combat, MarkedWall, Scene, Settings, State, Token, Zone
from rules.news import is_unlit, tell_news
from rules.paths import Journey, steps_along
from rules.ruleset import RuleSet
from rules.sneaking import follow_sneak, follow_stored_sneaks, note_death, note_reveal
from rules.surroundings import Surroundings
from rules.table import Table
from rules.travel import travel
from rules.watch import judge_stale, settle, state_of, verdict_on


class Engine:
    """One scene under one rule set. Call `start` (or `judge_as_it_stands`) before anything else."""

    def __init__(
        self,
        scene: Scene,
        rules: RuleSet,
        options: Rulings | None = None,
        memories: dict[str, Memory] | None = None,
        scene_memory: SceneMemory | None = None,
        space: Space | None = None,
        earlier: "Engine | None" = None,
    ) -> None:
        """What an `earlier` engine of the same scene remembers, and what it could undo, carries over."""
        if earlier:
            memories, scene_memory = (memories or {}) | earlier.table.memories, earlier.table.scene_memory
        self.table: Table = Table(
            scene, rules, options or Rulings(), memories or {}, scene_memory or SceneMemory(), space
        )
        # Sightings point back at the table, which would keep a dropped scene alive until a full collection.
        finalize(self, self.table.sightings.clear)
        follow_stored_sneaks(self.table)
        if earlier:
            self.table.history, self.table.sent_to = earlier.table.history, earlier.table.sent_to
        self.scene: Scene = scene  # only events change it
        self.rules: RuleSet = rules

    @property
    def grid_space(self) -> float:
        return self.table.grid_space

    @property
    def is_unlit(self) -> bool:
        return is_unlit(self.table)

    def remembers(self, token: str) -> bool:
        return token in self.table.memories

    def on_stage(self) -> list[Token]:
        return list(self.table.on_stage())

    def sneaks(self) -> list[Token]:
        return self.table.sneaks()

    def state_of(self, observer: Token, target: Token) -> State:
        return state_of(self.table, observer, target)

    def states_on(self, target: Token) -> Mapping[str, State]:
        return sighting.states if (sighting := self.table.sightings.get(target.id)) else {}

    def explain(self, observer: Token, target: Token) -> Explanation:
        return self.rules.explain(Surroundings(self.table, target), observer)

    def senses_reach(self, observer: Token, target: Token) -> bool:
        place = Surroundings(self.table, target)
        return self.rules.sense(place, observer, place.view_from(observer)) is not State.UNNOTICED

    def light_at(self, body: Body) -> Brightness:
        table = self.table
        return Surroundings(table, Token("", "", body)).light if table.scene.zones else table.space.brightness_at(body)

    def sight_lines(self, observer: Token, target: Token) -> list[SightLine]:
        return self.table.space.sight_lines(observer.body, target.body)

    def doors_near(self, token: Token, gap: float) -> list[str]:
        return self.table.space.doors_near(token.body, gap)

    def judge_as_it_stands(self) -> list[tuple[Token, Token, Explanation]]:
        """Every observer and target, before any finding has had its effects."""
        judge_stale(self.table)
        tokens = list(self.table.on_stage())
        places = [Surroundings(self.table, token) for token in tokens]
        return [
            (observer, place.token, self.table.rules.explain(place, observer))
            for observer in tokens
            for place in places
            if place.token is not observer
        ]

    def start(self, deeds: Iterable[Deed] = (), shown: Mapping[str, Mapping[str, State]] | None = None) -> Outcome:
        """Catch up with what happened since the memory was stored. `shown` has the states that stood meanwhile."""
        table = self.table
        journeys = []
        for token_id, memory in table.memories.items():
            body = table.tokens[token_id].body
            if memory.hiding and memory.hiding.at != Spot.of(body):
                origin = memory.hiding.at.holding(body)
                journeys.append(Journey(origin, steps_along(origin, (), body, table.scene.settings)))
        self._play(journeys, list(deeds))
        outcome = self._finish()
        for target in table.sneaks():
            was, now = (shown or {}).get(target.id, {}), table.sightings[target.id].states
            table.corrections += [
                (observer, target.id, was.get(observer, State.UNNOTICED), now.get(observer, State.UNNOTICED))
                for observer in sorted(was.keys() | now.keys())
                if observer in table.tokens and was.get(observer) != now.get(observer)
            ]
        return outcome

    def apply(self, changes: Sequence[Change], memories: Mapping[str, Memory] | None = None) -> Outcome:
        """Everything that one event changed, with the stored memories of the tokens that it adds."""
        table = self.table
        if memories:
            present = table.tokens.keys() | {each.token.id for each in changes if isinstance(each, TokenChanged)}
            for token_id, memory in memories.items():
                table.memories[token_id] = memory
                memory.keep_only(present)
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
                    before = table.scene.walls.get(change.wall.id)
                    table.put_wall(change.wall.id, change)
                    if before and before.wall.is_open != change.wall.is_open:
                        table.rules.on_door(table, change.wall)
                case Lamp():
                    table.put_lamp(change.id, change)
                case Zone():
                    table.put_zone(change.area.id, change)
                case Combat():
                    table.put_combat(change)
                case Settings():
                    table.put_settings(change)
                case Removed():
                    self._remove(change)
        self._play([journey for journey in journeys.values() if journey.token in table.tokens], deeds)
        return self._finish()

    def command(self, command: Command) -> Outcome:
        return self._finish(obey(self.table, command))

    def _remove(self, removed: Removed) -> None:
        match removed.kind:
            case "token":
                self.table.remove_token(removed.id)
            case "wall":
                self.table.put_wall(removed.id, None)
            case "lamp":
                self.table.put_lamp(removed.id, None)
            case "zone":
                self.table.put_zone(removed.id, None)
            case "combat":
                self.table.put_combat(None)

    def _change_token(self, change: TokenChanged) -> Journey | None:
        """Take in all but the token's new place, which it reaches by the journey that is returned."""
        table, token = self.table, change.token
        before = table.tokens.get(token.id)
        journey = None
        if before and Spot.of(before.body) != Spot.of(token.body):
            # Foundry stores whole pixels, so a token that the rules sent somewhere may land a little off.
            sent_to = table.sent_to.pop(token.id, None)
            if not (sent_to and abs(sent_to.x - token.body.x) <= 1 and abs(sent_to.y - token.body.y) <= 1):
                steps = steps_along(before.body, change.path, token.body, table.scene.settings)
                journey = Journey(before.body, steps, change.continues)
                token = replace(token, body=before.body)
        elif token == before:
            table.sent_to.pop(token.id, None)
            table.journal.touched.add(token.id)
        if token != before:
            if before and token.sneak is None:
                note_reveal(table, before)
            table.put_token(token)
            follow_sneak(table, token, witnessed=before is not None)
            if before:
                note_death(table, before, token)
                table.rules.on_token_change(table, before, token)
        return journey

    def _play(self, journeys: list[Journey], deeds: list[Deed]) -> None:
        table = self.table
        if journeys:
            if any(journey.is_walked for journey in journeys):
                settle(table)
            travel(table, journeys)
        for deed in deeds:
            settle(table)
            if token := table.tokens.get(deed.token):
                table.rules.on_deed(table, token, deed)

    def _finish(self, answer: Answer | Job | None = None) -> Outcome:
        table = self.table
        settle(table)
        combat = table.combat.id if table.combat else None
        if table.scene_memory.combat != combat:
            table.scene_memory.combat = combat
            if combat:
                table.rules.on_combat_start(table)
        table.rules.upkeep(table)
        if table.stale:
            settle(table)
        tell_news(table)

        journal = table.journal
        outcome = Outcome(
            standings={
                token.id: Standing(verdict_on(table, token), table.rules.hints(table, token), table.memory(token.id))
                for token in map(table.tokens.get, sorted(journal.touched))
                if token
            },
            edits=[(before, table.tokens[token]) for token, before in journal.edited.items() if token in table.tokens],
            ambient=journal.ambient,
            requests=[*journal.requests, *journal.cards.values()],
            findings=[(table.tokens[each.observer], table.tokens[each.target], each.how) for each in journal.findings],
            answer=answer,
            scene_memory=table.scene_memory,
        )
        if journal.can_be_undone:
            table.history.append(journal)
        table.journal = Journal()
        return outcome
