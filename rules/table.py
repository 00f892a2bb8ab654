"""One scene in play: what is on it, what is remembered, and which verdicts a change has put in doubt."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from rules.geometry.parts import Body, Lamp
from rules.geometry.space import Space
from rules.journal import Journal
from rules.model.memory import Hiding, Memory, SceneMemory, Spot
from rules.model.outcome import Move
from rules.model.rulings import Rulings
from rules.model.scene import Combat, MarkedWall, Scene, Settings, State, Token, Zone
from rules.ruleset import RuleSet

if TYPE_CHECKING:
    from rules.surroundings import Surroundings

UNDO_DEPTH = 20
# A target at exactly a range is within it, also where a foot is not a round number of pixels.
RANGE_SLACK_FEET = 1e-6


class Sighting(NamedTuple):
    """The last judgement of one target."""

    body: Body
    states: Mapping[str, State]  # without allies and `unnoticed`
    rests_on: frozenset[str] | None  # the tokens that it depended on; None if any token might matter
    place: "Surroundings | None" = None

    def unpinned_states(self) -> Mapping[str, State]:
        """A pin is no meeting, so lifting one leaves no trace."""
        token = self.place.token if self.place else None
        if not (token and token.sneak and token.pins):
            return self.states
        return {observer: state for observer, state in self.states.items() if observer not in token.pins}


class Table:
    def __init__(
        self,
        scene: Scene,
        rules: RuleSet,
        options: Rulings,
        memories: dict[str, Memory],
        scene_memory: SceneMemory,
        space: Space | None = None,
    ) -> None:
        """A `space` that is given must hold the scene's walls, lamps and zones."""
        self.scene = scene
        self.tokens = scene.tokens
        self.rules = rules
        self.options = options
        self.memories = {token: memory for token, memory in memories.items() if token in scene.tokens}
        self.scene_memory = scene_memory
        self.space = space or Space(
            scene.settings.environment,
            (marked.wall for marked in scene.walls.values()),
            scene.lamps.values(),
            (zone.area for zone in scene.zones.values()),
        )
        if self.space.environment != scene.settings.environment:
            self.space.set_environment(scene.settings.environment)
        self.clued_walls = {wall: marked for wall, marked in scene.walls.items() if marked.clue}
        self.sightings: dict[str, Sighting] = {}
        self.stale = set(scene.tokens)
        self.journal = Journal(touched=set(scene.tokens))
        self.history: deque[Journal] = deque(maxlen=UNDO_DEPTH)
        self.sent_to: dict[str, Spot] = {}  # moves that the rules asked for, which are not the token's own
        self.corrections: list[tuple[str, str, State, State]] = []  # observer, target, shown, right
        for token in scene.tokens.values():
            self._register(token)
        for memory in self.memories.values():
            memory.keep_only(self.tokens)

    @property
    def grid_space(self) -> float:
        return self.scene.settings.environment.space

    def feet(self, pixels: float) -> float:
        """A distance to hold against a range."""
        return pixels / self.scene.settings.environment.foot - RANGE_SLACK_FEET

    def reach_of(self, observer: Token) -> float:
        return (self.rules.reach(self, observer) + 2 * RANGE_SLACK_FEET) * self.scene.settings.environment.foot

    def on_stage(self) -> Iterator[Token]:
        return (token for token in self.tokens.values() if not token.off_stage)

    def sneaks(self) -> list[Token]:
        return [token for token in self.tokens.values() if token.sneak and not token.off_stage]

    @property
    def combat(self) -> Combat | None:
        """The combat, once it has started."""
        combat = self.scene.combat
        return combat if combat and combat.round > 0 else None

    def turn_for(self, token: str) -> str | None:
        """A name for the current turn, whoever's it is; None for a token that is not in combat."""
        combat = self.combat
        if combat and any(combatant.token == token for combatant in combat.combatants):
            return f"{combat.id}:{combat.round}:{combat.current}"
        return None

    def memory(self, token: str) -> Memory:
        """A token's memory, to be changed."""
        self.journal.touched.add(token)
        if token not in self.memories:
            self.memories[token] = Memory()
        return self.memories[token]

    def hiding(self, token: str) -> Hiding:
        """What is remembered of a token that is known to be sneaking."""
        hiding = self.memory(token).hiding
        assert hiding is not None
        return hiding

    def put_token(self, token: Token) -> None:
        before = self.tokens.get(token.id)
        self.tokens[token.id] = token
        self._register(token)
        self.stale.add(token.id)
        self._doubt_around(token, carried_light=bool(token.body.glow or (before and before.body.glow)))

    def edit(self, token: Token) -> None:
        """Change what people normally set on a token, because a rule says so."""
        if token != self.tokens[token.id]:
            self.journal.edited.setdefault(token.id, self.tokens[token.id])
            self.put_token(token)

    def send(self, body: Body) -> None:
        """Ask for a token to be put somewhere."""
        self.sent_to[body.id] = Spot.of(body)
        self.journal.requests.append(Move(body))

    def remove_token(self, token_id: str) -> None:
        token = self.tokens.pop(token_id, None)
        if token is None:
            return
        self.space.remove_body(token_id)
        for kept in (self.memories, self.sightings, self.sent_to):
            kept.pop(token_id, None)
        # Or the next judgement would remember where the deleted token lost sight of them.
        for target, sighting in self.sightings.items():
            if token_id in sighting.states:
                states = {observer: state for observer, state in sighting.states.items() if observer != token_id}
                self.sightings[target] = sighting._replace(states=states)
                self.stale.add(target)
        self.journal.findings = [each for each in self.journal.findings if token_id not in (each.observer, each.target)]
        self.stale.update(other for other, memory in self.memories.items() if memory.keep_only(self.tokens))
        self._doubt_around(replace(token, off_stage=True), carried_light=bool(token.body.glow))

    def put_wall(self, wall_id: str, marked: MarkedWall | None) -> None:
        self.clued_walls.pop(wall_id, None)
        if marked is None:
            self.scene.walls.pop(wall_id, None)
            self.space.remove_wall(wall_id)
        else:
            self.scene.walls[wall_id] = marked
            self.space.set_wall(marked.wall)
            if marked.clue:
                self.clued_walls[wall_id] = marked
        self.doubt_all()

    def put_lamp(self, lamp_id: str, lamp: Lamp | None) -> None:
        if lamp is None:
            self.scene.lamps.pop(lamp_id, None)
            self.space.remove_lamp(lamp_id)
        else:
            self.scene.lamps[lamp_id] = lamp
            self.space.set_lamp(lamp)
        self.doubt_all()

    def put_zone(self, zone_id: str, zone: Zone | None) -> None:
        if zone is None:
            self.scene.zones.pop(zone_id, None)
            self.space.remove_area(zone_id)
        else:
            self.scene.zones[zone_id] = zone
            self.space.set_area(zone.area)
        self.doubt_all()

    def put_settings(self, settings: Settings) -> None:
        self.scene.settings = settings
        self.space.set_environment(settings.environment)
        for token in self.tokens.values():
            self._register(token)
        self.doubt_all()

    def put_combat(self, combat: Combat | None) -> None:
        self.scene.combat = combat
        self.stale.update(self.tokens)

    def doubt_all(self) -> None:
        self.stale.update(self.sightings)

    def _register(self, token: Token) -> None:
        if token.off_stage:
            self.space.remove_body(token.id)
        else:
            self.space.set_body(token.body, reach=self.reach_of(token))

    def _doubt_around(self, token: Token, *, carried_light: bool) -> None:
        """Mark the targets that the token mattered to where it was, or matters to where it is."""
        if carried_light:
            self.doubt_all()
            return
        from_afar = []
        for target_id, sighting in self.sightings.items():
            if sighting.rests_on is None or token.id in sighting.rests_on or token.id in sighting.states:
                self.stale.add(target_id)
            elif self.rules.distant_allies_matter or not token.is_ally_of(self.tokens[target_id]):
                from_afar.append(target_id)
        if token.off_stage or not self.sightings:
            return
        near = self.space.bodies_near(token.body, self.grid_space)
        self.stale.update(target for target in near if target in self.sightings)
        if from_afar := [target for target in from_afar if target not in self.stale]:
            views = self.space.views_from(token.body, self.reach_of(token), from_afar)
            self.stale.update(view.target for view in views)
