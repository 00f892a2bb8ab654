"""One scene in play: what is on it, what is remembered, and what changes have put in doubt. Rules never see it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

import numpy as np

from rules.engine.effects import Departure, Effects, Errand, UndoRecord
from rules.engine.memo import Kind, Memo, OnDemand
from rules.engine.pair import EARSHOT, RANGE_SLACK_FEET, RANGES, REACH, TELLS_FEW_LINES, TRACKS_EVERYONE, Game, Lens
from rules.geometry.kernel.layouts import Floats
from rules.geometry.parts import Body, Lamp
from rules.geometry.space import Space
from rules.model.memory import Hiding, Lifetime, Memory, Record, Records, SceneMemory, Spot, blank, pruned
from rules.model.outcome import Job, Move, SignCard
from rules.model.rulings import Rulings
from rules.model.scene import Clued, Combat, MarkedWall, Scene, Settings, Side, State, Token, Zone

R = TypeVar("R", bound=Record)
UNDO_DEPTH = 20


class Sighting(NamedTuple):
    """The last judgement of one target."""

    body: Body
    states: Mapping[str, State]  # without allies and `unnoticed`
    pins: Mapping[str, State]  # those that counted

    def unpinned_states(self) -> Mapping[str, State]:
        """A pin is no meeting, so lifting one leaves no trace."""
        return {observer: state for observer, state in self.states.items() if observer not in self.pins}


@dataclass(slots=True)
class Doubts:
    """What has changed since the last judgement."""

    targets: set[str] = field(default_factory=set)  # all their pairs
    pairs: dict[str, set[str]] = field(default_factory=dict)  # observers, by target
    changed: set[str] = field(default_factory=set)  # tokens that differ in more than their place, or are gone
    moved: set[str] = field(default_factory=set)
    is_map_changed: bool = False
    is_light_moved: bool = False

    def __bool__(self) -> bool:
        return bool(self.targets or self.pairs or self.changed or self.moved or self.is_map_changed)


class SceneState:
    def __init__(
        self,
        scene: Scene,
        game: Game,
        memories: Mapping[str, Memory],
        scene_memory: SceneMemory,
        space: Space,
        memo: Memo | None = None,
    ) -> None:
        """The space must hold the scene's walls, lamps and zones."""
        self.scene, self.tokens, self.game, self.space = scene, scene.tokens, game, space
        self.memories = {
            token: pruned(memories[token], self.tokens) if token in memories else Memory() for token in self.tokens
        }
        self.scene_memory = scene_memory
        self.tracks_everyone = game.rules.answer(TRACKS_EVERYONE, False, game)
        space.tells_few_lines = game.rules.answer(TELLS_FEW_LINES, False, game)
        self.sightings: dict[str, Sighting] = {}
        self.doubts = Doubts(set(self.tokens))
        self.effects = Effects(touched=set(self.tokens))
        self.outlooks: set[str] = set()  # tokens that may have a different view of the clues than when they last looked
        self.history: deque[UndoRecord] = deque(maxlen=UNDO_DEPTH)
        self.sent_to: dict[str, Spot] = {}  # moves that the rules asked for, which are not the token's own
        self.errands: dict[str, Errand] = {}
        self.halted: set[str] = set()  # their last move was cut short, and may have had further checkpoints
        self.drags: dict[str, tuple[Spot, ...]] = {}  # the last move that somebody walked each token, with its origin
        self.open_signs: dict[str, tuple[int, SignCard]] = {}  # the latest that the GM has not reacted to, numbered
        self.can_walk = True  # whether the module carries out a `Walk`
        self.corrections: list[tuple[str, str, State, State]] = []  # observer, target, shown, right
        # Weak, so that a job which is dropped half done holds nobody up.
        self.jobs: WeakValueDictionary[tuple[str, Hashable], Job] = WeakValueDictionary()
        self.memo = memo = memo or Memo(game.rules)
        self.kinds: OnDemand[str, Kind] = OnDemand(lambda token: memo.kind_of(scene.tokens[token], as_observer=True))
        self._kinds_by_lens: dict[Lens | None, OnDemand[str, Kind]] = {None: self.kinds}
        self._target_kinds: dict[str, dict[Lens | None, Kind]] = {}
        self.about_tokens: dict[Callable[..., Any], Any] = {}  # worked out since any token or the map last changed
        self.lit_places: dict[str, Any] = {}  # each token's `Place`, until it or a light moves, or the map changes
        self._reaches: dict[str, tuple[float, float]] = {}  # with the earshot
        self._ranges: dict[str, frozenset[float]] = {}
        self.ranges: list[float] = []  # in pixels: all that rules compare with, in rising order
        self.limits: Floats = np.zeros(0)  # the same with their slack
        self._set_combat(scene.combat)

    def register_all(self) -> None:
        """Put the tokens in the space, and learn their ranges."""
        if self.space.environment != self.scene.settings.environment:
            self.space.set_environment(self.scene.settings.environment)
        self._ranges.clear()
        for token in self.tokens.values():
            self._register(token)
        self._gather_ranges()

    def copy(self, scene: Scene, memories: Mapping[str, Memory]) -> "SceneState":
        """One for a copy of the scene, with only the given memories. Far quicker than building it anew."""
        twin = SceneState(scene, self.game, {}, replace(self.scene_memory, records={}), self.space.copy(), self.memo)
        twin.memories |= memories
        twin._reaches, twin._ranges = self._reaches.copy(), self._ranges.copy()
        twin.ranges, twin.limits = self.ranges, self.limits
        twin.kinds.update(self.kinds)
        return twin

    @cached_property
    def clued(self) -> set[Clued]:
        return {
            *(Clued("token", token.id) for token in self.tokens.values() if token.has_clue),
            *(Clued("zone", zone_id) for zone_id, zone in self.scene.zones.items() if zone.clue),
            *(Clued("wall", wall_id) for wall_id, marked in self.scene.walls.items() if marked.clue),
        }

    def on_stage(self) -> Iterator[Token]:
        return (token for token in self.tokens.values() if not token.off_stage)

    def others(self, token: Token) -> list[Token]:
        """Those on the stage who are not its allies."""
        own, side = token.id, None if token.side is Side.NEUTRAL else token.side
        return [it for it in self.tokens.values() if not (it.side is side or it.off_stage or it.id == own)]

    def reach_of(self, token: Token) -> float:
        """In pixels."""
        return self._in_pixels(self.game.rules.answer(REACH, 0.0, token, self.game))

    def _in_pixels(self, feet: float) -> float:
        return (feet + 2 * RANGE_SLACK_FEET) * self.game.settings.environment.foot

    def kinds_through(self, lens: Lens | None) -> Mapping[str, Kind]:
        """Of the tokens as observers."""
        if lens and lens not in self._kinds_by_lens:
            memo, kinds = self.memo, self.kinds
            self._kinds_by_lens[lens] = OnDemand(lambda token: memo.narrowed(kinds[token], lens.observer))
        return self._kinds_by_lens[lens]

    def kinds_as_target(self, token: Token) -> dict[Lens | None, Kind]:
        """A place fills them in, and they are kept while the token only moves."""
        if self.tokens.get(token.id) is not token:
            return {}
        if token.id not in self._target_kinds:
            is_known = token.sneak is None and token.id in self.kinds
            self._target_kinds[token.id] = {None: self.kinds[token.id]} if is_known else {}
        return self._target_kinds[token.id]

    def turn_for(self, token: str) -> str | None:
        return self._turn if token in self.combatants or token in self.masters else None

    def hiding(self, token: str) -> Hiding:
        """Of a token that is known to be sneaking."""
        hiding = self.memories[token].hiding
        assert hiding is not None
        return hiding

    def records(self, lifetime: Lifetime, token: str) -> Records | None:
        if lifetime is Lifetime.SCENE:
            return self.scene_memory.records
        memory = self.memories.get(token)
        holder = memory if lifetime is Lifetime.TOKEN else memory and memory.hiding
        return holder.records if holder else None

    def recall(self, kind: type[R], token: str) -> R:
        records = self.records(kind.lifetime, token)
        return cast(R, records and records.get(kind)) or blank(kind)

    def remember(self, record: Record, token: str) -> None:
        kind = type(record)
        if record == self.recall(kind, token):
            return
        records = self.records(kind.lifetime, token)
        assert records is not None, f"{kind.__name__} needs a sneak"
        records[kind] = record
        if record == blank(kind):
            del records[kind]
        owners = self.tokens if kind.lifetime is Lifetime.SCENE else (token,)
        if not kind.is_bookkeeping:
            self.doubts.targets.update(owners)
        elif token:
            self.effects.touched.add(token)

    def doubt_pair(self, observer: str, target: str) -> None:
        self.doubts.pairs.setdefault(target, set()).add(observer)
        self.effects.touched.add(target)

    def judge_afresh(self, target: str) -> None:
        """As if it had never been judged, so that those who lose it now keep no mark of where it was."""
        self.sightings.pop(target, None)
        self.doubts.targets.add(target)

    def put_token(self, token: Token) -> None:
        before = self.tokens.get(token.id)
        if token.has_clue or (before and before.has_clue):
            self._note_clue(Clued("token", token.id), has_one=token.has_clue)
        self.tokens[token.id] = token
        self.memories.setdefault(token.id, Memory())
        self._target_kinds.pop(token.id, None)
        self.doubts.targets.add(token.id)
        if before and replace(before, sneak=token.sneak, initiative=token.initiative, pins=token.pins) == token:
            return  # these concern only the pairs that it is the target of
        for kinds in self._kinds_by_lens.values():
            kinds.pop(token.id, None)
        ranges, reach = self._ranges.get(token.id), self._reaches.get(token.id)
        self._register(token)
        if self._ranges[token.id] != ranges:
            self._gather_ranges()
        self.doubts.changed.add(token.id)
        self._note_features(before, token)
        self.about_tokens.clear()
        if before is None or (before.body, before.off_stage, reach) != (
            token.body,
            token.off_stage,
            self._reaches[token.id],
        ):
            self._note_move(token.body, before.body if before else token.body)

    def move(self, body: Body) -> None:
        token = self.tokens[body.id]
        self.tokens[body.id] = token.with_body(body)
        if not token.off_stage:
            self.space.set_body(body, *self._reaches[body.id])
        self.effects.touched.add(body.id)
        self._note_move(body, token.body)

    def edit(self, token: Token) -> None:
        """Change what people normally set on a token, because a rule says so."""
        if token != self.tokens[token.id]:
            self.effects.undo.edited.setdefault(token.id, self.tokens[token.id])
            self.put_token(token)

    def send(self, body: Body) -> None:
        """Ask for a token to be put somewhere."""
        self.sent_to[body.id] = Spot.of(body)
        self.errands.pop(body.id, None)
        self.effects.requests.append(Move(body))

    def note_departure(self, origin: Body, destination: Body) -> None:
        """Keep what an undo needs of a token that is setting out."""
        memory = self.memories[origin.id]
        records = memory.records | (memory.hiding.records if memory.hiding else {})
        self.effects.undo.departures.append(Departure(origin, destination, records, memory.hiding is not None))

    def halt(self, token: str) -> None:
        """Whatever is still to come of the token's move does not count."""
        self.halted.add(token)
        self.errands.pop(token, None)

    def remove_token(self, token_id: str) -> None:
        """Call `prune` before the next judgement."""
        token = self.tokens.pop(token_id, None)
        if token is None:
            return
        if token.has_clue:
            self._note_clue(Clued("token", token_id), has_one=False)
        self.space.remove_body(token_id)
        for kept in (
            self.memories,
            self.sightings,
            self.sent_to,
            self.errands,
            self.drags,
            self._reaches,
            self._ranges,
        ):
            kept.pop(token_id, None)
        self._target_kinds.pop(token_id, None)
        for kinds in self._kinds_by_lens.values():
            kinds.pop(token_id, None)
        self.doubts.changed.add(token_id)
        self._note_features(token, None)
        self._note_move(token.body, token.body)

    def _note_clue(self, thing: Clued, *, has_one: bool) -> None:
        """Anyone may have its mark, or have it in view."""
        if has_one:
            self.clued.add(thing)
        else:
            self.clued.discard(thing)
        self.effects.touched.update(token.id for token in self.tokens.values() if self.memories[token.id].records)
        self.outlooks.update(self.tokens)

    def _note_features(self, before: Token | None, after: Token | None) -> None:
        """A sneak's hints rest on the features of those whom it may attack, wherever they stand."""
        old, new = ((each.stats, each.side) if each and each.stats.features else None for each in (before, after))
        if old != new:
            self.effects.touched.update(token.id for token in self.tokens.values() if token.sneak)

    def prune(self) -> None:
        """Forget the tokens that have been removed."""
        tokens, undo = self.tokens, self.effects.undo
        undo.findings = [each for each in undo.findings if each.observer in tokens and each.target in tokens]
        for token_id, memory in self.memories.items():
            if (kept := pruned(memory, tokens)) is not memory:
                self.memories[token_id] = kept
                self.doubts.targets.add(token_id)
        # Or the next judgement would remember where a deleted token lost sight of them.
        for target, sighting in self.sightings.items():
            if not sighting.states.keys() <= tokens.keys():
                states = {observer: state for observer, state in sighting.states.items() if observer in tokens}
                self.sightings[target] = sighting._replace(states=states)
                self.effects.touched.add(target)

    def put_wall(self, wall_id: str, marked: MarkedWall | None) -> None:
        if (has_one := bool(marked and marked.clue)) or Clued("wall", wall_id) in self.clued:
            self._note_clue(Clued("wall", wall_id), has_one=has_one)
        if marked is None:
            self.scene.walls.pop(wall_id, None)
            self.space.remove_wall(wall_id)
        else:
            self.scene.walls[wall_id] = marked
            self.space.set_wall(marked.wall)
        self._note_map_change()

    def put_lamp(self, lamp_id: str, lamp: Lamp | None) -> None:
        if lamp is None:
            self.scene.lamps.pop(lamp_id, None)
            self.space.remove_lamp(lamp_id)
        else:
            self.scene.lamps[lamp_id] = lamp
            self.space.set_lamp(lamp)
        self._note_map_change()

    def put_zone(self, zone_id: str, zone: Zone | None) -> None:
        if (has_one := bool(zone and zone.clue)) or Clued("zone", zone_id) in self.clued:
            self._note_clue(Clued("zone", zone_id), has_one=has_one)
        if zone is None:
            self.scene.zones.pop(zone_id, None)
            self.space.remove_area(zone_id)
        else:
            self.scene.zones[zone_id] = zone
            self.space.set_area(zone.area)
        self._note_map_change()

    def put_settings(self, settings: Settings) -> None:
        self.scene.settings, self.game = settings, self.game._replace(settings=settings)
        self.ranges = []
        self._note_map_change()
        self.register_all()

    def put_rulings(self, rulings: Rulings) -> None:
        """Of those that no range rests on."""
        self.game, self.memo = self.game._replace(rulings=rulings), self.memo.emptied()

    def put_combat(self, combat: Combat | None) -> None:
        self._set_combat(combat)
        self.doubts.targets.update(self.tokens)

    def _set_combat(self, combat: Combat | None) -> None:
        self.scene.combat = combat
        self.combat = combat if combat and combat.round > 0 else None  # once it has started
        self.combatants = frozenset(each.token for each in combat.combatants) if combat else frozenset[str]()
        self.masters: Mapping[str, str] = combat.masters if combat else {}
        self._turn = f"{combat.id}:{combat.round}:{combat.current}" if combat and self.combat else None

    def _register(self, token: Token) -> None:
        self._ranges[token.id] = self.game.rules.answer(RANGES, frozenset(), token, self.game)
        earshot = self._in_pixels(self.game.rules.answer(EARSHOT, 0.0, token, self.game))
        self._reaches[token.id] = self.reach_of(token), earshot
        if token.off_stage:
            self.space.remove_body(token.id)
        else:
            self.space.set_body(token.body, *self._reaches[token.id])

    def _gather_ranges(self) -> None:
        """Every code changes its meaning with them."""
        foot = self.game.settings.environment.foot
        ranges = [feet * foot for feet in sorted(frozenset[float]().union(*self._ranges.values()))]
        if ranges != self.ranges or not ranges:
            self.ranges = ranges
            self.limits = np.array(ranges, float) + RANGE_SLACK_FEET * foot
            self.memo = self.memo.emptied()
            self.doubts.targets.update(self.tokens)
            self.doubts.is_map_changed = True

    def _note_map_change(self) -> None:
        self.doubts.is_map_changed = True
        self.about_tokens.clear()
        self.lit_places.clear()

    def _note_move(self, body: Body, before: Body) -> None:
        doubts = self.doubts
        doubts.moved.add(body.id)
        self.about_tokens.clear()
        self.lit_places.pop(body.id, None)
        for glow in (body.glow, before.glow):
            if glow:
                self.lit_places.clear()
                doubts.is_light_moved = True
                doubts.is_map_changed |= glow.is_darkness
