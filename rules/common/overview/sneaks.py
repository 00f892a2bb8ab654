"""Each sneak in one line and, for those that the GM has opened, in a row for each observer."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf

from rules.common.overview.contests import CONTESTS, Contest
from rules.engine.cards import tally
from rules.engine.hooks import EXPLAIN
from rules.engine.queries import Queries
from rules.model.creatures import is_lifeless
from rules.model.jobs import Work
from rules.model.lines import Line, say
from rules.model.scene import State, Token

MOST_FINDERS_NAMED = 3


@dataclass(frozen=True, slots=True)
class Row:
    observer: str
    state: State
    verdict: Line  # the margin, or else the cause
    numbers: Line | None
    reasons: Sequence[Line] | None  # only where they were asked for


@dataclass(frozen=True, slots=True)
class SneakReport:
    id: str
    found: bool  # by an enemy
    summary: Sequence[Line]
    foremost: str | None  # the observer whom the summary names first
    rows: Sequence[Row] | None


def report_on(scene: Queries, sneak_id: str, *, is_open: bool, explained: Container[str]) -> Work[SneakReport | None]:
    """None for one that is no longer sneaking. Tokens may come and go wherever this yields."""
    if (sneak := _sneaking(scene, sneak_id)) is None:
        return None
    contests, states = scene.rules[CONTESTS](scene.fresh_place(sneak)), scene.last_states(sneak_id) or {}
    observers = _concerned(scene, sneak, contests, states)
    finders = [observer for observer in observers if states.get(observer.id, State.UNNOTICED).is_located]
    earlier = scene.knowledge(sneak_id).found - sneak.pins.keys() - {finder.id for finder in finders}
    lost_it = [observer for observer in observers if observer.id in earlier and observer.is_enemy_of(sneak)]
    found = any(finder.is_enemy_of(sneak) for finder in finders)
    summary, foremost = _summary(sneak, observers, finders, contests)
    if lost_it:
        line = say("panel.summary.earlier", names=tally(lost_it))
        summary, foremost = ([*summary, line], foremost) if found else ([line], lost_it[0])
        found = True
    report = SneakReport(sneak_id, found, summary, foremost.id if foremost else None, None)
    if not is_open:
        return report
    rows = []
    for observer_id in [observer.id for observer in observers]:
        state, is_asked = states.get(observer_id, State.UNNOTICED), observer_id in explained
        contest = contests.get(observer_id)
        numbers = _numbers(contest) if contest else None
        verdict = _margin(contest) if contest and _decides(contest, sneak, observer_id, state.is_located) else None
        reasons: Sequence[Line] = ()
        if is_asked or verdict is None:
            yield
            now, observer = _sneaking(scene, sneak_id), scene.tokens.get(observer_id)
            if now is None or observer is None or observer.off_stage:
                continue
            reasons = scene.rules[EXPLAIN](scene, scene.fresh_place(now), observer).reasons
        rows.append(Row(observer_id, state, verdict or reasons[-1], numbers, reasons if is_asked else None))
    return replace(report, rows=rows)


def _sneaking(scene: Queries, token_id: str) -> Token | None:
    token = scene.tokens.get(token_id)
    return token if token and token.sneak and not token.off_stage else None


def _concerned(
    scene: Queries, sneak: Token, contests: Mapping[str, Contest | None], states: Mapping[str, State]
) -> list[Token]:
    """Enemies first, and of those the finders and then the nearest to finding it.

    The order does not rest on pins, so a row stays under the pointer that has just pinned it.
    """
    known = scene.knowledge(sneak.id)

    def rank(observer: Token) -> tuple[bool, bool, float, str, str]:
        contest, has_found = contests.get(observer.id), observer.id in known.found or observer.id in known.spotted
        margin = contest.margin if contest else -inf if observer.id in contests else inf
        return not observer.is_enemy_of(sneak), not has_found, margin, observer.name, observer.id

    others = (
        other
        for other in scene.others(sneak)
        if other.id in sneak.pins or ((other.id in contests or other.id in states) and not is_lifeless(other))
    )
    return sorted(others, key=rank)


def _decides(contest: Contest, sneak: Token, observer: str, is_located: bool) -> bool:
    """False where something else does, such as a pin, a search or an earlier finding."""
    return contest.hider_wins != is_located and observer not in sneak.pins


def _numbers(contest: Contest) -> Line:
    code = "panel.numbers-dc" if contest.is_dc else "panel.numbers"
    return say(code, stealth=contest.stealth, perception=contest.perception)


def _margin(contest: Contest) -> Line:
    winner = "stealth" if contest.hider_wins else "perception"
    return say(f"panel.margin.{winner}", by=abs(contest.margin)) if contest.margin else say(f"panel.tie.{winner}")


def _summary(
    sneak: Token, observers: Sequence[Token], finders: Sequence[Token], contests: Mapping[str, Contest | None]
) -> tuple[list[Line], Token | None]:
    def named(observer: Token, *, is_located: bool) -> str | Line:
        contest = contests.get(observer.id)
        if contest and _decides(contest, sneak, observer.id, is_located):
            return say("card.finder", name=observer.name, how=_margin(contest))
        return (
            say("card.finder", name=observer.name, how=say("reason.pinned"))
            if observer.id in sneak.pins
            else observer.name
        )

    foremost: Token | None
    enemies = [observer for observer in observers if observer.is_enemy_of(sneak)]
    if found_by := [finder for finder in finders if finder.is_enemy_of(sneak)]:
        listed = [named(finder, is_located=True) for finder in found_by[:MOST_FINDERS_NAMED]]
        more = [say("card.more", count=len(found_by) - len(listed))] if len(found_by) > len(listed) else []
        lines, foremost = [say("panel.summary.found", names=[*listed, *more])], found_by[0]
    elif calls := [(contest, enemy) for enemy in enemies if (contest := contests.get(enemy.id))]:
        _, foremost = min(calls, key=lambda call: (call[1].id in sneak.pins, call[0].margin))
        lines = [say("panel.summary.closest", name=named(foremost, is_located=False))]
    elif sensing := [enemy for enemy in enemies if enemy.id in contests]:
        lines, foremost = [say("panel.summary.sensed", names=tally(sensing))], sensing[0]
    else:
        lines, foremost = [say("panel.summary.unreached")], next(iter(observers), None)
    if onlookers := [finder for finder in finders if not finder.is_enemy_of(sneak)]:
        lines.append(say("panel.summary.onlookers", count=len(onlookers)))
    return lines, foremost
