"""What could spoil a route although its total is met. The token is led along it, on a copy of the scene."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from rules.engine.cards import tally
from rules.engine.pair import TOTAL_NEEDED
from rules.engine.paths import steps_along
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.engine.watching import PairCache
from rules.heat.floor import opening
from rules.heat.hooks import Lookout, Stride
from rules.heat.route import Route
from rules.heat.sampler import Sampler
from rules.model.events import Waypoint
from rules.model.jobs import Work
from rules.model.lines import Line, say
from rules.model.scene import Token


def risks_of(route: Route, sampler: Sampler, lookouts: Sequence[Lookout]) -> Work[list[Line]]:
    """With the doors left open behind it."""
    state, token = sampler.state, sampler.token
    scene = Queries(state, PairCache(state))
    bodies = [sampler.token_at(*point).body for point in route.points]
    start, walked = token.body, 0.0
    finders: dict[str, Token] = {}
    for number, (here, there) in enumerate(pairwise(bodies)):
        steps = steps_along(here, [Waypoint(there)], there, state.scene.settings)
        doors = [state.scene.walls[door].wall for door, at in route.doors.items() if at == number]
        is_by_a_door = not {number, number + 1}.isdisjoint(route.doors.values())
        with opening(sampler, [door for door, at in route.doors.items() if at <= number]):
            for step in steps:
                state.move(step.body)
                feet = (walked + step.spaces) * scene.grid_space / state.scene.settings.environment.foot
                stride = Stride(
                    start, scene.fresh_place(token.with_body(step.body)), round(feet, 3), doors, is_by_a_door
                )
                for lookout in lookouts:
                    lookout.watch(scene, stride)
                if route.need == inf:
                    finders |= {each: state.tokens[each] for each in _sure_finders(sampler, stride.place)}
                start, doors = step.body, []
        walked += steps[-1].spaces
        yield
    named = [each for each in finders.values() if not each.is_bystander] or list(finders.values())
    lines = [say("risk.found", names=tally(named))] if named else []
    return lines + [line for lookout in lookouts for line in lookout.risks()]


def _sure_finders(sampler: Sampler, place: Place) -> list[str]:
    needs = place.results(sampler.state.game.rules[TOTAL_NEEDED], sampler.counted_at(place))
    return sorted(observer for observer, need in needs.items() if need == inf)


def shortfall(token: Token, result: int | None, need: float, need_here: float) -> Iterator[Line]:
    """What the token itself lacks for a route that needs this total, and for the space that it sets out from."""
    if need_here > max(need, -inf if result is None else result):
        yield say("risk.exposed-here") if need_here == inf else say("risk.more-here", need=max(int(need_here), 1))
    if token.sneak is None and need > -inf:
        yield say("risk.not-sneaking", name=token.name)
    if token.sneak is None or not -inf < need < inf:
        return
    total = max(int(need), 1)
    if result is None:
        yield say("risk.no-total", name=token.name, need=total)
    elif result < need:
        yield say("risk.too-low", name=token.name, result=result, need=total)
