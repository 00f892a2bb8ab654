"""Commands that report on the scene, and change nothing."""

from typing import Annotated

from pydantic import Field

from rules.common.ambient import ambient_buttons
from rules.common.why import MOST_PAIRS
from rules.engine.actions import Action, Arguments, Order, PlainOrder
from rules.engine.cards import as_known, names, state_word
from rules.engine.grammar import Chat
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.geometry.parts import Body
from rules.model.bounds import MAX_RAYS, Id, Pixels
from rules.model.lines import say
from rules.model.outcome import Answer
from rules.model.scene import Json, Token


class _Probes(Arguments):
    rays: Annotated[tuple[tuple[Pixels, Pixels, Pixels, Pixels], ...], Field(max_length=MAX_RAYS)] = ()
    points: Annotated[tuple[tuple[Pixels, Pixels], ...], Field(max_length=MAX_RAYS)] = ()
    elevation: Pixels = 0  # in the scene's own unit
    level: Id | None = None


def _watchers(scene: Queries, order: PlainOrder) -> Answer:
    """Whom the tokens may name as those that they hide from."""
    return Answer(
        choices={
            other.id: other.name if order.is_gm else as_known(other, state)
            for token in order.tokens
            for other, state in scene.enemies_on_screen(token)
        }
    )


def _recheck(scene: Queries, order: PlainOrder) -> Answer:
    """Tell what the latest snapshot put right."""
    chosen = {token.id for token in order.tokens}
    lines = []
    for observer_id, target_id, was, now in scene.corrections:
        observer, target = scene.tokens.get(observer_id), scene.tokens.get(target_id)
        if observer is None or target is None:
            continue
        if order.is_gm and (not chosen or chosen & {observer_id, target_id}):
            states = {"was": state_word(was), "now": state_word(now)}
            lines.append(say("recheck.changed", observer=observer.name, target=target.name, **states))
        elif (
            observer_id in chosen
            and not observer.is_vision_off
            and (state := scene.state_of(observer, target)).is_located
        ):
            lines.append(say("why.has-found", name=observer.name, found=[as_known(target, state)]))
    if len(lines) > MOST_PAIRS:
        lines[MOST_PAIRS:] = [say("card.more", count=len(lines) - MOST_PAIRS)]
    return Answer(lines=lines or [say("recheck.same" if order.is_gm else "recheck.done")])


def without_numbers(scene: Queries) -> list[Token]:
    return [token for token in scene.tokens.values() if not token.has_numbers and not token.stats.is_object]


def _status(scene: Queries, order: PlainOrder) -> Answer:
    answer = Answer()
    if not order.is_gm:
        return answer
    walls, lamps, tokens = scene.scene.walls, scene.scene.lamps, list(scene.tokens.values())
    sneaks = sum(token.sneak is not None for token in tokens)
    answer.lines.append(say("status.scene", walls=len(walls), lights=len(lamps), tokens=len(tokens), sneaks=sneaks))
    if scene.is_unlit:
        answer.lines.append(say("problem.unlit"))
        answer.buttons = ambient_buttons()
    if blank := without_numbers(scene):
        answer.lines.append(say("problem.no-numbers", names=names(blank)))
    if len(tokens) > 1 and all(token.is_ally_of(tokens[0]) for token in tokens):
        answer.lines.append(say("problem.one-side"))
    return answer


def _survey(scene: Queries, order: Order[_Probes]) -> Answer:
    """For the self-test: which rays the walls stop, the light at some points, and where the map and tokens lie."""
    args, settings = order.args, scene.scene.settings

    def point(x: float, y: float) -> Body:
        return Body("", x, y, 0, 0, args.elevation * settings.unit, level=args.level)

    views = (scene.space.view(point(x0, y0), point(x1, y1)) for x0, y0, x1, y1 in args.rays)
    data: dict[str, Json] = {"blocked": [view.piercing_lines == 0 for view in views]}
    if args.points:
        data["light"] = [scene.space.brightness_at(point(x, y)).name.lower() for x, y in args.points]
    if order.tokens:
        data["centres"] = [[token.body.x, token.body.y] for token in order.tokens]
        data["map"], data["origin"] = [*settings.bounds], [*settings.grid_origin]
    return Answer(data=data)


RULE = Rule(
    Action("watchers", _watchers),
    Action("recheck", _recheck, chat=Chat(), needs_tokens=False),
    Action("status", _status, needs_tokens=False),
    Action("lines", _survey, _Probes, gm_only=True, needs_tokens=False),
)
