"""The heat map: what a token would need in order to stay hidden in each space, and the best way to one of them."""

from inspect import GEN_CLOSED, getgeneratorstate
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

from rules.heat.lattice import Lattice
from rules.heat.rehearsal import ForGm, ForPlayer, Rehearsal
from rules.heat.route import find_route
from rules.model.lines import say
from rules.model.memory import Spot
from rules.model.outcome import Answer, Job
from rules.model.scene import Json
from rules.ruleset import Order, Refusal
from rules.table import Table

MOST_SPACES = 150 * 150
MOST_PAIRS = 1_000_000  # of a space and an observer
MOST_JOBS = 8  # on one scene: a GM and a full table of players
_SPACES_LISTED_AT_ONCE = 1000

# Weak, so that a job which is dropped half done holds nobody up.
_jobs: WeakKeyDictionary[Table, WeakValueDictionary[tuple[str, bool], Job]] = WeakKeyDictionary()


def heat(table: Table, order: Order) -> Job:
    token, jobs = order.tokens[0], _jobs.setdefault(table, WeakValueDictionary())
    running = [key for key, job in jobs.items() if getgeneratorstate(job) != GEN_CLOSED]
    if (token.id, order.is_gm) in running or len(running) >= MOST_JOBS:
        raise Refusal("map.busy")
    rehearsal = ForGm(table, token) if order.is_gm else ForPlayer(table, token)
    job = jobs[token.id, order.is_gm] = _answer(rehearsal, order.args.to)
    return job


def _answer(rehearsal: Rehearsal, to: Spot | None) -> Job:
    yield from rehearsal.prepare()
    token, table = rehearsal.token, rehearsal.table
    observers = sum(not other.is_ally_of(token) for other in table.on_stage())
    lattice = Lattice(table.scene.settings, token.body, min(MOST_SPACES, MOST_PAIRS // max(observers, 1)))
    yield
    shown = yield from rehearsal.shown(lattice)
    points = lattice.points[shown]
    needs_here = yield from rehearsal.gauge(token).at(np.array([[token.body.x, token.body.y]]))
    gauge = rehearsal.gauge(rehearsal.once_moved())
    needs = yield from gauge.at(points)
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
    route = yield from find_route(gauge, lattice, shown, to)
    if route is None:
        return Answer(lines=[say("map.no-route")], data=data)
    need = route.need if len(route.points) > 1 else needs_here[0]
    corners: list[Json] = [[round(x, 2), round(y, 2)] for x, y in route.points]
    return Answer(data=data | {"route": {"points": corners, "need": rehearsal.word(need), "doors": [*route.doors]}})
