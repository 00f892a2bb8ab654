"""A token that moves into the space of one that it has not detected is set back, and each finds the other."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.context import Context
from rules.engine.hooks import BEFORE_MOVES, BEFORE_STEP
from rules.engine.parts import Question, Rule
from rules.engine.paths import Journey
from rules.engine.queries import Queries
from rules.geometry.measures import overlap
from rules.geometry.parts import Body
from rules.model.creatures import can_notice
from rules.model.lines import say
from rules.model.scene import Token

_FEW_STEPS = 6

# Whether a mover is stopped by a token that it has not detected.
IS_STOPPED_BY = Question[bool, [Queries, Token, Token]]()


@dataclass(slots=True)
class _Way:
    is_clear: bool = False  # nobody whom the mover could run into is anywhere near it


def _note_clear_ways(context: Context, journeys: Sequence[Journey]) -> None:
    """It spares a long drag a search at every step."""
    moving = {journey.token for journey in journeys}
    for journey in (each for each in journeys if len(each.steps) > _FEW_STEPS):
        mover, bodies = context.tokens[journey.token], [step.body for step in journey.steps]
        xs, ys, side = [it.x for it in bodies], [it.y for it in bodies], max(max(it.width, it.height) for it in bodies)
        left, right, top, bottom = min(xs) - side / 2, max(xs) + side / 2, min(ys) - side / 2, max(ys) + side / 2
        journey.notes[_Way].is_clear = not any(
            other.id in moving
            or (
                top - other.body.height / 2 < other.body.y < bottom + other.body.height / 2
                and left - other.body.width / 2 < other.body.x < right + other.body.width / 2
            )
            for other in context.others(mover)
        )


def _look_ahead(context: Context, journey: Journey) -> None:
    mover = context.tokens[journey.token]
    if mover.off_stage or not journey.is_walked or journey.notes[_Way].is_clear:
        return
    body = journey.steps[journey.taken].body
    for other in map(context.tokens.__getitem__, context.space.bodies_near(body, 1.0)):
        if (
            (other.sneak or mover.sneak)
            and not other.is_ally_of(mover)
            and enters(body, other.body, context.grid_space)
            and not overlap(journey.origin, other.body)
            and not context.state_of(mover, other).is_located
            and context.rules.answer(IS_STOPPED_BY, True, context, mover, other)
        ):
            _run_into(context, journey, other)
            return


def enters(body: Body, other: Body, space: float) -> bool:
    """Cutting a corner on a diagonal step is not entering."""
    depth_x = (body.width + other.width) / 2 - abs(body.x - other.x)
    depth_y = (body.height + other.height) / 2 - abs(body.y - other.y)
    return min(depth_x, depth_y) > min(space, body.width, other.width) / 2 and overlap(body, other)


def _run_into(context: Context, journey: Journey, obstacle: Token) -> None:
    mover = context.tokens[journey.token]
    passed = reversed(journey.steps[: journey.taken])
    rest, spaces = next(
        ((step.rest, step.spaces) for step in passed if step.rest and not overlap(step.rest, obstacle.body)),
        (journey.origin, 0.0),
    )
    context.cut_short(journey, rest, spaces)
    journey.ran_into = obstacle.id
    context.tell_gm(say("card.ran-into", mover=mover.name, other=obstacle.name))
    for observer, target in ((mover, obstacle), (obstacle, mover)):
        if target.sneak and can_notice(observer):
            context.find(observer.id, target.id, say("how.ran-into"))


RULE = Rule(BEFORE_MOVES.runs(_note_clear_ways), BEFORE_STEP.runs(_look_ahead))
