"""Many published maps have no lights, and so are dark. The GM is told once, and can set one light for the scene."""

from dataclasses import dataclass
from typing import Literal

from rules.engine.actions import Action, Arguments, Order, Refusal
from rules.engine.context import Context
from rules.geometry.parts import Brightness
from rules.model.lines import say
from rules.model.memory import Lifetime, Record
from rules.model.outcome import Answer, Button


@dataclass(frozen=True)
class ToldUnlit(Record, lifetime=Lifetime.SCENE, bookkeeping=True):
    told_unlit: bool = False


class _Light(Arguments):
    light: Literal["bright", "dim", "dark"] | None = None


def ambient_buttons() -> list[Button]:
    return [
        Button(say("button.ambient", light=say(f"light.{light}")), "ambient", args={"light": light})
        for light in ("bright", "dim", "dark")
    ]


def warn_if_unlit(context: Context) -> None:
    if context.is_unlit and not context.recall(ToldUnlit).told_unlit:
        context.remember(ToldUnlit(told_unlit=True))
        context.tell_gm(say("problem.unlit"), *ambient_buttons())


def _set(context: Context, order: Order[_Light]) -> Answer:
    light = order.args.light
    if light is None:
        raise Refusal("refusal.incomplete")
    context.set_ambient(Brightness[light.upper()])
    return Answer(lines=[say("answer.ambient", light=say(f"light.{light}"))])


RULE = Action("ambient", _set, _Light, gm_only=True, needs_tokens=False)
