"""What a rule may do to a scene. Each verb notes what it puts in doubt, so no rule need think of that."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from inspect import GEN_CLOSED, getgeneratorstate
from typing import TypeVar

from rules.engine import errands, poses, undo
from rules.engine.effects import Finding, Leg, SetBackPoint
from rules.engine.parts import Hook
from rules.engine.paths import Journey, Step
from rules.engine.queries import Queries
from rules.engine.state import SceneState
from rules.geometry.parts import Body, Brightness
from rules.model.lines import Line, Word, say
from rules.model.memory import Hiding, Record, Spot
from rules.model.outcome import Button, Job, Request, SignCard
from rules.model.scene import Sneak, Token

T = TypeVar("T")
MOST_OPEN_SIGNS = 3


class Context(Queries):
    # Memory

    def remember(self, record: Record, token: str = "") -> None:
        """Replace a rule's record of a token or of its sneak; with no token, of the scene."""
        self._state.remember(record, token)

    def note(self, kind: type[T]) -> T:
        """A rule's jottings that last for this event."""
        return self._state.effects.notes[kind]

    def when_judged(self, task: Callable[[], None]) -> None:
        """Do something later in this event, once every verdict is current."""
        self._state.effects.waiting.append(task)

    def look_again(self) -> None:
        """Have everyone look for clues afresh, though nothing has moved."""
        self._state.outlooks.update(self.tokens)

    # What observers know of a sneak

    @property
    def findings(self) -> Sequence[Finding]:
        """Those of this event, so far."""
        return self._state.effects.undo.findings

    def find(self, observer: str, target: str, how: Line | None, *, in_passing: bool = False) -> None:
        """The observer finds a sneak, which stays found until it hides again. `how` is for the GM's card."""
        hiding = self._state.hiding(target)
        if observer not in hiding.found:
            self.note_finding(observer, target, how, in_passing=in_passing)
            hiding.found.add(observer)
            hiding.met.setdefault(observer, None)
            hiding.excused.discard(observer)
            self._state.doubt_pair(observer, target)

    def note_finding(
        self, observer: str, target: str, how: Line | None, *, in_passing: bool = False, space_only: bool = False
    ) -> None:
        """Call it before the observer learns anything: an undo goes back to what it knows now."""
        hiding = self._state.hiding(target)
        before = observer in hiding.met, observer in hiding.seen_by, hiding.met.get(observer)
        finding = Finding(observer, target, how, hiding.sneak, *before, in_passing, space_only)
        self._state.effects.undo.findings.append(finding)

    def spot(self, observer: str, target: str) -> None:
        """The observer learns a sneak's space, and no more."""
        self._state.hiding(target).spotted.add(observer)
        self._state.doubt_pair(observer, target)

    def meet(self, observer: str, target: str) -> None:
        """The observer learns that a sneak is about."""
        self._state.hiding(target).met.setdefault(observer, None)
        self._state.doubt_pair(observer, target)

    def point_out(self, observer: str, target: str) -> None:
        """The observer is shown a sneak's space, until that moves."""
        self._state.hiding(target).pointed_out_to.add(observer)
        self._state.doubt_pair(observer, target)

    def lose(self, observer: str, target: str) -> None:
        """The observer has no longer found the sneak."""
        self._state.hiding(target).found.discard(observer)
        self._state.doubt_pair(observer, target)

    def lose_space(self, observer: str, target: str) -> None:
        self._state.hiding(target).spotted.discard(observer)
        self._state.doubt_pair(observer, target)

    def forget(self, observers: Iterable[str], target: str) -> None:
        """The observers have never met the sneak."""
        for observer in list(observers):
            self._state.hiding(target).met.pop(observer, None)
            self._state.memories[target].perceived_by.pop(observer, None)
            self._state.doubt_pair(observer, target)

    def carry_over(self, target: str, found: Iterable[str], met: Mapping[str, Spot | None]) -> None:
        """What observers knew already, which is no finding."""
        hiding = self._state.hiding(target)
        hiding.found.update(found)
        hiding.met.update(met)
        self._state.doubts.targets.add(target)

    def keep_excuses(self, target: str, causes: Collection[str]) -> None:
        """A finding that the GM took back stays so only for the observers who still have cause to make it."""
        hiding = self._state.hiding(target)
        if hiding.excused.difference(causes):
            hiding.excused.intersection_update(causes)
            self._state.effects.touched.add(target)

    def leave_no_trace(self, target: str) -> None:
        """Those who lose the target at its next judgement keep no mark of where they had it."""
        self._state.judge_afresh(target)

    def confirm_spaces(self, target: str) -> None:
        """No undo takes back that anyone has learnt the sneak's space."""
        for past in self._state.history:
            past.findings = [each for each in past.findings if not (each.space_only and each.target == target)]

    # Tokens and the scene

    def edit(self, token: Token) -> None:
        """Change what people normally set on a token."""
        self._state.edit(token)

    def turn(self, facings: Mapping[str, float]) -> None:
        """Face tokens, by their ids."""
        poses.turn(self._state, facings)

    def wake(self, token: Token) -> None:
        poses.wake(self._state, token)

    def start_sneaking(self, token: Token, sneak: Sneak) -> Token:
        """The sneak is written together with its first verdict, so the token never blinks out."""
        self._state.memories[token.id].hiding = Hiding(sneak.id, Spot.of(token.body), self.turn_for(token.id))
        self.edit(replace(token, sneak=sneak))
        return self.tokens[token.id]

    def stop_sneaking(self, token: Token) -> None:
        self.note_reveal(token)
        self.edit(replace(token, sneak=None))
        self._state.memories[token.id].hiding = None

    def note_reveal(self, token: Token) -> None:
        """Keep what an undo needs of a sneak that is ending."""
        if token.sneak:
            self._state.effects.undo.revealed[token.id] = token.sneak, self._state.hiding(token.id)
            self.rules.fire(ON_REVEAL, self, token)

    def cut_short(self, journey: Journey, rest: Body, spaces: float) -> None:
        """Make `rest`, so many spaces along, the journey's next step and its end, and have the token put there."""
        stop = Spot.of(rest).holding(journey.destination)
        journey.steps[journey.taken :] = [Step(stop, spaces, stop)]
        self._state.send(stop)
        self._state.halt(journey.token)
        record = self._state.effects.undo
        record.departures = [
            each._replace(destination=stop) if each.origin.id == journey.token else each for each in record.departures
        ]

    def walk(self, token: Token, legs: Sequence[Leg]) -> None:
        """Have the token make ordinary moves. An undo takes them back, with the rest of this event."""
        errands.begin(self._state, token.id, legs)

    def keep_for_undo(self, *tokens: Token) -> None:
        """The GM can take this event back, though nobody is found in it. The tokens are those that it changes."""
        self._state.effects.undo.acted += [token.id for token in tokens]

    def note_stop(self, token: str, spot: Spot, steps: int) -> None:
        """If the token is set back to this spot, so many steps along its way, later findings are taken back."""
        record = self._state.effects.undo
        record.set_backs.setdefault((token, spot), SetBackPoint(steps, len(record.findings)))

    def set_ambient(self, light: Brightness) -> None:
        settings = self.scene.settings
        self._state.effects.ambient = light
        self._state.put_settings(replace(settings, environment=replace(settings.environment, ambient=light)))

    def set_terrain(self, terrain: frozenset[str]) -> None:
        self._state.effects.terrain = terrain
        self._state.put_settings(replace(self.scene.settings, terrain=terrain))

    def undo(self, sneaks: Collection[str] | None, actors: Collection[str] | None = None) -> undo.Undone | None:
        return undo.take_back(self._state, sneaks, actors)

    def set_back(self, token: Token, spot: Spot) -> bool:
        return undo.set_back(self._state, token, spot)

    def request(self, request: Request) -> None:
        """Have Foundry do something, such as a roll."""
        self._state.effects.requests.append(request)

    # Cards. An event makes one for the GM, and one for each token's players.

    def tell_gm(self, line: Line, *buttons: Button) -> None:
        self._state.effects.card(None).add([line], buttons)

    def tell_gm_first(self, lines: Sequence[Line]) -> None:
        self._state.effects.card(None).lines[:0] = lines

    def list_for_gm(self, code: str, entry: str | Line, /, **args: Word) -> None:
        """Add to the `names` of one line, so that twenty goblins do not make twenty lines."""
        lists = self.note(_Lists)
        if code not in lists:
            lists[code] = []
            self.tell_gm(say(code, names=lists[code], **args))
        lists[code].append(entry)

    def offer_gm(self, button: Button, *, one_per_card: bool = False) -> None:
        """With `one_per_card`, it takes the place of the last that was offered so for its action."""
        card = self._state.effects.card(None)
        if one_per_card:
            card.buttons.pop(button.action, None)
            card.buttons[button.action] = button
        else:
            card.add([], [button])

    def keep_sign_open(self, card: SignCard) -> None:
        """Until the GM reacts to it, or later ones crowd it out."""
        signs = self._state.open_signs
        if card.is_news:
            number = 1 + max((number for number, _ in signs.values()), default=0)
            signs.pop(card.key, None)
            signs[card.key] = number, card
            for key in list(signs)[:-MOST_OPEN_SIGNS]:
                del signs[key]
        elif card.key in signs:
            signs[card.key] = signs[card.key][0], card

    def close_signs(self, keys: Iterable[str | None]) -> None:
        for key in list(keys):
            self._state.open_signs.pop(key or "", None)

    def show_gm(self, table: Sequence[Sequence[Word]]) -> None:
        self._state.effects.card(None).table = table

    def tell_players(self, token: Token, line: Line, *buttons: Button) -> None:
        """Tell those who own the token. It must follow from what the character has found, and nothing else."""
        self._state.effects.card(token.id).add([line], buttons)

    def tell_keeper(self, token: Token, line: Line, *buttons: Button) -> None:
        """Tell whoever plays the token: its players, or the GM."""
        if token.is_player_character:
            self.tell_players(token, line, *buttons)
        else:
            self.tell_gm(line, *buttons)

    # Long answers

    def running_jobs(self, action: str) -> list[Hashable]:
        jobs = self._state.jobs.items()
        return [key for (started_by, key), job in jobs if started_by == action and getgeneratorstate(job) != GEN_CLOSED]

    def start_job(self, action: str, key: Hashable, job: Job) -> Job:
        self._state.jobs[action, key] = job
        return job

    def sandbox(self, token: str) -> SceneState:
        """A copy of the scene that nothing later reaches, with one token's memory and no lamps to edit."""
        state, scene = self._state, self.scene
        copied = replace(
            scene, tokens=scene.tokens.copy(), walls=scene.walls.copy(), lamps={}, zones=scene.zones.copy()
        )
        return state.copy(copied, {token: deepcopy(state.memories[token])})


class _Lists(dict[str, list[str | Line]]):
    pass


# A sneak is about to end.
ON_REVEAL = Hook[[Context, Token]]()
