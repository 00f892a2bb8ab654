"""The `heat` action. Its answer is a job, since a large map takes a while."""

import numpy as np

from rules.engine.actions import Action, Arguments, Order, Refusal
from rules.engine.context import Context
from rules.heat.hooks import LOOKOUTS, Lookout
from rules.heat.lattice import Lattice
from rules.heat.rehearsal import ForGm, ForPlayer, Rehearsal
from rules.heat.risks import risks_of, shortfall
from rules.heat.route import find_route
from rules.model.bounds import Point
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Job
from rules.model.scene import Json

MOST_SPACES = 150 * 150
MOST_PAIRS = 1_000_000  # of a space and an observer
MOST_JOBS = 8  # on one scene: a GM and a full table of players
_SPACES_LISTED_AT_ONCE = 1000


class _Heat(Arguments):
    to: Point | None = None  # where a route is wanted to


def _heat(context: Context, order: Order[_Heat]) -> Job:
    token, running, to = order.tokens[0], context.running_jobs(order.action), order.args.to
    if (token.id, order.is_gm) in running or len(running) >= MOST_JOBS:
        raise Refusal("map.busy")
    rehearsal = ForGm(context, token) if order.is_gm else ForPlayer(context, token)
    # The risks name what a player must not know of.
    lookouts = context.rules.answer(LOOKOUTS, [], context, rehearsal.token) if order.is_gm and to else []
    return context.start_job(
        order.action, (token.id, order.is_gm), _answer(rehearsal, Spot(*to) if to else None, lookouts)
    )


def _answer(rehearsal: Rehearsal, to: Spot | None, lookouts: list[Lookout]) -> Job:
    yield from rehearsal.prepare()
    token, state = rehearsal.token, rehearsal.state
    observers = sum(not other.is_ally_of(token) for other in state.on_stage())
    lattice = Lattice(state.scene.settings, token.body, min(MOST_SPACES, MOST_PAIRS // max(observers, 1)))
    yield
    shown = yield from rehearsal.shown(lattice)
    points = lattice.points[shown]
    needs_here = yield from rehearsal.sampler(token).at(np.array([[token.body.x, token.body.y]]))
    sampler = rehearsal.sampler(rehearsal.once_moved())
    needs = yield from sampler.at(points)
    known = dict(zip(map(tuple, points.tolist()), needs.tolist(), strict=True)) if to else {}
    needs[(points == (token.body.x, token.body.y)).all(axis=1)] = needs_here[0]

    words = {need: rehearsal.word(need) for need in set(needs.tolist())}
    spaces: list[Json] = []
    for first in range(0, len(points), _SPACES_LISTED_AT_ONCE):
        yield
        part = slice(first, first + _SPACES_LISTED_AT_ONCE)
        xs, ys = points[part].round(2).T.tolist()
        spaces += [[x, y, words[need]] for x, y, need in zip(xs, ys, needs[part].tolist(), strict=True)]
    data: dict[str, Json] = {
        "size": lattice.size,
        "shape": lattice.shape,
        "partial": lattice.is_partial,
        "spaces": spaces,
        "route": None,
        **rehearsal.facts,
    }
    if to is None:
        return Answer(data=data)
    route = yield from find_route(sampler, lattice, shown, to, known)
    if route is None:
        return Answer(lines=[say("map.no-route")], data=data)
    need = route.need if len(route.points) > 1 else needs_here[0]
    corners: list[Json] = [[round(x, 2), round(y, 2)] for x, y in route.points]
    doors: dict[str, Json] = {"doors": [*route.doors], "opensAt": [*route.doors.values()]}
    answer = Answer(data=data | {"route": {"points": corners, "need": rehearsal.word(need), **doors}})
    if lookouts and len(route.points) > 1:
        answer.lines += shortfall(token, rehearsal.total, need, needs_here[0])
        answer.lines += yield from risks_of(route, sampler, lookouts)
    return answer


RULE = Action("heat", _heat, _Heat)
