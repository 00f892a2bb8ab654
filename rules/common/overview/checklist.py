"""The `checklist` action: what stands between a new GM and a first hidden goblin, and the way out of each."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from rules.common.reports import without_numbers
from rules.engine.actions import Action, PlainOrder
from rules.engine.cards import names
from rules.engine.hooks import EXPLAIN
from rules.engine.queries import Queries
from rules.model.creatures import is_lifeless
from rules.model.lines import Line, say
from rules.model.outcome import Answer, Button
from rules.model.scene import Token


@dataclass(frozen=True, slots=True)
class _Step:
    problem: Line | None = None  # with none, the step is done
    buttons: Sequence[Button] = ()
    configure: Sequence[str] = ()  # the tokens whose settings hold the way out
    blind: Sequence[str] = ()  # those whose vision is to be switched on
    is_unlit: bool = False  # Foundry's own global light is the way out
    done: Line | None = None  # what to say of a step that is done, besides its name


@dataclass(frozen=True, slots=True)
class _Checklist:
    light: _Step
    hero: _Step
    sides: _Step
    sheets: _Step
    hide: _Step


_KEEP_DARK = Button(say("checklist.button.dark"), "ambient", args={"light": "dark"})


def _checklist(scene: Queries, order: PlainOrder) -> Answer:
    creatures = [token for token in scene.on_stage() if not is_lifeless(token)]
    heroes = [token for token in creatures if token.is_player_character]
    npcs = [token for token in creatures if not token.is_player_character]
    enemies = [npc for npc in npcs if any(npc.is_enemy_of(hero) for hero in heroes)]
    steps = _Checklist(
        light=_Step(say("checklist.problem.unlit"), [_KEEP_DARK], is_unlit=True) if scene.is_unlit else _Step(),
        hero=_hero(heroes),
        sides=_Step() if enemies else _sides(scene, heroes, npcs),
        sheets=_sheets(scene),
        hide=_hide(scene, heroes, enemies, order.tokens),
    )
    return Answer(data=asdict(steps))


def _hero(heroes: Sequence[Token]) -> _Step:
    if not heroes:
        return _Step(say("checklist.problem.no-hero"))
    if blind := [hero for hero in heroes if hero.is_vision_off]:
        return _Step(say("checklist.problem.blind", names=names(blind)), blind=_ids(blind))
    return _Step()


def _sides(scene: Queries, heroes: Sequence[Token], npcs: Sequence[Token]) -> _Step:
    others = [token for token in scene.tokens.values() if not token.is_player_character]
    if heroes and npcs:
        code = "one-side" if all(npc.is_ally_of(hero) for npc in npcs for hero in heroes) else "no-enemies"
        return _Step(say(f"checklist.problem.{code}"), configure=_ids([npcs[0], heroes[0]]))
    if npcs:
        return _Step(say("checklist.problem.later"))
    if off_stage := [token for token in others if token.off_stage and not is_lifeless(token)]:
        return _Step(say("checklist.problem.off-stage", names=names(off_stage)))
    if others:
        return _Step(say("checklist.problem.only-things", names=names(others)))
    return _Step(say("checklist.problem.no-npc"))


def _sheets(scene: Queries) -> _Step:
    if blank := without_numbers(scene):
        return _Step(say("checklist.problem.unread", names=names(blank)), configure=_ids(blank))
    return _Step()


def _hide(scene: Queries, heroes: Sequence[Token], enemies: Sequence[Token], selected: Sequence[Token]) -> _Step:
    if not enemies:
        return _Step(say("checklist.problem.later"))
    sneaks = [enemy for enemy in enemies if enemy.sneak]
    finders = {
        sneak.id: next((hero for hero in heroes if hero.is_enemy_of(sneak) and scene.had_located(hero, sneak)), None)
        for sneak in sneaks
    }
    if unfound := [sneak for sneak in sneaks if finders[sneak.id] is None]:
        return _Step(done=say("checklist.hidden", names=names(unfound)))
    chosen = {token.id for token in selected}
    goblin = min(enemies, key=lambda enemy: (enemy.id not in chosen, enemy.sneak is None))
    hide = [Button(say("checklist.button.hide", name=goblin.name), "hide", (goblin.id,))]
    if (finder := finders.get(goblin.id)) is None:
        return _Step(say("checklist.problem.not-hidden"), hide)
    cause = scene.rules[EXPLAIN](scene, scene.fresh_place(goblin), finder).reasons[-1]
    return _Step(say("checklist.problem.found", name=goblin.name, finder=finder.name, cause=cause), hide)


def _ids(tokens: Sequence[Token]) -> list[str]:
    return [token.id for token in tokens]


RULE = Action("checklist", _checklist, gm_only=True, needs_tokens=False)
