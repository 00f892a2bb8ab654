"""The `patrol` action: with no `do` it walks the patrols on, and otherwise it changes the route of some guards."""

from dataclasses import replace
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.common.patrols.rounds import walk_on
from rules.common.patrols.route import Progress, without_repeats
from rules.engine.actions import Action, Arguments, Order, Refusal
from rules.engine.cards import MOST_NAMES
from rules.engine.context import Context
from rules.engine.grammar import Chat, Number, Words
from rules.engine.queries import Queries
from rules.model.bounds import MAX_PATROL_POINTS, Point
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Button
from rules.model.scene import Token

Route = tuple[Spot, ...]
_Typed = Literal["keep", "add", "put", "drop", "clear"]


class _Patrol(Arguments):
    do: _Typed | Literal["set"] | None = None
    point: int | None = None  # counted from 1, as on the map
    points: Annotated[tuple[Point, ...], Field(max_length=MAX_PATROL_POINTS)] | None = None


def _patrol(context: Context, order: Order[_Patrol]) -> Answer:
    args = order.args
    if args.do is None:
        if args.point is not None or args.points is not None:
            raise Refusal("patrol.which-change")
        return walk_on(context)
    if not order.tokens:
        raise Refusal("refusal.no-token")
    routes = [(guard, None if args.do == "clear" else _changed(context, guard, args)) for guard in order.tokens]
    answer = Answer()
    for guard, route in routes:
        context.edit(replace(guard, patrol=route))
        if args.do != "put":
            context.remember(Progress(), guard.id)
        told = (
            say("patrol.kept", name=guard.name, count=len(route)) if route else say("patrol.cleared", name=guard.name)
        )
        answer.lines.append(told)
        if guard.patrol and guard.patrol != route and len(answer.buttons) < MOST_NAMES:
            label = say("patrol.button.restore", name=guard.name)
            answer.buttons.append(
                Button(label, "patrol", (guard.id,), {"do": "set", "points": [[*point] for point in guard.patrol]})
            )
    return answer


def _changed(scene: Queries, guard: Token, args: _Patrol) -> Route:
    if guard.is_player_character:
        raise Refusal("patrol.not-a-guard", name=guard.name)
    match args.do:
        case "keep":
            route = _last_drag(scene, guard)
        case "add":
            route = _present(guard) + _last_drag(scene, guard)
        case "set":
            route = tuple(Spot(*point[:3], point[3] or guard.body.level) for point in args.points or ())
        case _:
            route, number = _present(guard), args.point or 0
            if not 1 <= number <= len(route):
                raise Refusal("patrol.no-such-point", name=guard.name, count=len(route))
            instead = (Spot.of(guard.body),) if args.do == "put" else ()
            route = route[: number - 1] + instead + route[number:]
    route = without_repeats(route)
    if not 2 <= len(route) <= MAX_PATROL_POINTS:
        raise Refusal("patrol.bad-length", name=guard.name, count=len(route), most=MAX_PATROL_POINTS)
    if not all(scene.scene.settings.is_on_map(point.x, point.y) for point in route):
        raise Refusal("patrol.off-map", name=guard.name)
    return route


def _present(guard: Token) -> Route:
    if not guard.patrol:
        raise Refusal("patrol.has-none", name=guard.name)
    return guard.patrol


def _last_drag(scene: Queries, guard: Token) -> Route:
    drag = scene.last_drag(guard.id)
    if len(drag) < 2:
        raise Refusal("patrol.no-drag", name=guard.name)
    return drag


RULE = Action(
    "patrol",
    _patrol,
    _Patrol,
    chat=Chat(
        Words({word: {"do": word} for word in get_args(_Typed)}),
        Number("point", 0, 999),
        usage="[keep|add|put N|drop N|clear]",
    ),
    gm_only=True,
    needs_tokens=False,
)
