"""Who sees whom, as the rules have it."""

from collections.abc import Generator
from itertools import islice

from bridge.dashboard.messages import Cell, DrawnLine, ExplainedPair, KnownStates, VerdictGrid
from rules.engine import Engine
from rules.model.outcome import Explanation
from rules.model.scene import Token

MOST_TARGETS = 12
MOST_OBSERVERS = 100
PAIRS_AT_ONCE = 5


def verdicts(engine: Engine, selected: str | None) -> Generator[None, None, VerdictGrid]:
    """The verdicts on the sneaking tokens and the selected one. Tokens may come and go wherever this yields."""
    targets = [token.id for token in engine.sneaks()]
    if _on_stage(engine, selected) and selected and selected not in targets[:MOST_TARGETS]:
        targets = [selected, *(target for target in targets if target != selected)]
    cells: dict[str, dict[str, Cell]] = {}
    is_cut = len(targets) > MOST_TARGETS
    for target_id in targets[:MOST_TARGETS]:
        observers = _observers(engine, target_id)
        is_cut |= len(observers) > MOST_OBSERVERS
        waiting, column = iter(observers[:MOST_OBSERVERS]), cells.setdefault(target_id, {})
        while (some := list(islice(waiting, PAIRS_AT_ONCE))) and (target := _on_stage(engine, target_id)):
            for observer in filter(None, (_on_stage(engine, each) for each in some)):
                column[observer.id] = _cell(engine, observer, target, engine.explain(observer, target))
            yield
    return VerdictGrid(targets=list(cells), cells=cells, is_cut=is_cut)


def explanation(engine: Engine, observer_id: str, target_id: str) -> ExplainedPair | None:
    """One pair with its reasons and sight lines, unless one of the two has left the stage."""
    observer, target = _on_stage(engine, observer_id), _on_stage(engine, target_id)
    if observer is None or target is None or observer is target:
        return None
    pair = engine.explain(observer, target)
    return ExplainedPair(
        **dict(_cell(engine, observer, target, pair)),
        observer=observer_id,
        target=target_id,
        light=pair.light.name.lower(),
        reasons=list(pair.reasons),
        can_pin=target.sneak is not None and not observer.is_ally_of(target),
        lines=[
            DrawnLine(to=(line.x, line.y), stopped_by=line.stopped_by, stopped_at=line.stopped_at)
            for line in engine.sight_lines(observer, target)
        ],
    )


def known_to(engine: Engine, observer_id: str | None) -> Generator[None, None, KnownStates | None]:
    """One token's state on every other."""
    if observer_id is None or observer_id not in engine.scene.tokens:
        return None
    states = {}
    for target_id in list(engine.scene.tokens):
        observer, target = engine.scene.tokens.get(observer_id), engine.scene.tokens.get(target_id)
        if observer and target and observer is not target:
            states[target_id] = engine.state_of(observer, target)
        yield
    return KnownStates(observer=observer_id, states=states)


def _cell(engine: Engine, observer: Token, target: Token, pair: Explanation) -> Cell:
    is_in_reach = engine.senses_reach(observer, target)
    return Cell(state=pair.state, stealth=pair.stealth, perception=pair.perception, is_in_reach=is_in_reach)


def _observers(engine: Engine, target_id: str) -> list[str]:
    """Those who know of it, then enemies before bystanders, and the nearest first."""
    target = _on_stage(engine, target_id)
    if target is None:
        return []
    others = [token for token in engine.on_stage() if token is not target and not token.is_ally_of(target)]
    here = complex(target.body.x, target.body.y)
    others.sort(key=lambda token: abs(complex(token.body.x, token.body.y) - here))
    aware = engine.states_on(target)
    others.sort(key=lambda token: (token.id not in aware, not token.is_enemy_of(target)))
    return [token.id for token in others]


def _on_stage(engine: Engine, token_id: str | None) -> Token | None:
    token = engine.scene.tokens.get(token_id) if token_id else None
    return token if token and not token.off_stage else None
