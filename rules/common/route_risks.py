"""What the GM is told of a route beforehand, under every rule set: traps, secret doors, patrols and bystanders."""

from collections.abc import Iterator

from rules.common.clues.looking import has_found
from rules.common.clues.placed import Placed, all_clues
from rules.common.clues.springing import is_set, springs_traps
from rules.common.clues.treading import steps_into
from rules.common.cover import crowd_of
from rules.engine.cards import names, tally
from rules.engine.parts import Rule
from rules.engine.queries import Queries
from rules.geometry.parts import Door
from rules.heat.hooks import Lookout, Stride, keeps_lookout
from rules.model.creatures import is_awake
from rules.model.lines import Line, say
from rules.model.scene import Token


class _Traps(Lookout):
    def __init__(self, scene: Queries, token: Token) -> None:
        traps = [each for each in all_clues(scene) if is_set(scene, each)] if springs_traps(token) else []
        self._ahead = [trap for trap in traps if not has_found(scene, token, trap)]
        self._entered: list[Placed] = []

    def watch(self, scene: Queries, stride: Stride) -> None:
        for trap in self._ahead.copy():
            if steps_into(scene, trap.thing, stride.start, stride.place.token.body, is_walked=True):
                self._ahead.remove(trap)
                self._entered.append(trap)

    def risks(self) -> Iterator[Line]:
        return (say("risk.trap", thing=trap.label) for trap in self._entered)


class _SecretDoors(Lookout):
    def __init__(self, scene: Queries, token: Token) -> None:
        self._known = {each.key for each in all_clues(scene) if each.is_secret_door and has_found(scene, token, each)}
        self._is_stranger, self._name, self._count = token.is_player_character, token.name, 0

    def watch(self, scene: Queries, stride: Stride) -> None:
        self._count += sum(door.door is Door.SECRET and f"wall:{door.id}" not in self._known for door in stride.doors)

    def risks(self) -> Iterator[Line]:
        if self._count and self._is_stranger:
            yield say("risk.secret-doors", name=self._name, count=self._count)


class _Patrols(Lookout):
    def __init__(self, scene: Queries, token: Token) -> None:
        self._guards = [each for each in scene.others(token) if each.patrol and is_awake(each)]

    def risks(self) -> Iterator[Line]:
        if self._guards:
            yield say("risk.patrols", names=names(self._guards))


class _Bystanders(Lookout):
    """A route's total leaves out those whom the token hides among."""

    def __init__(self, scene: Queries, token: Token) -> None:
        self._passed: dict[str, Token] = {}

    def watch(self, scene: Queries, stride: Stride) -> None:
        crowd = map(scene.tokens.__getitem__, sorted(crowd_of(stride.place)))
        self._passed |= {each.id: each for each in crowd if each.is_bystander and is_awake(each)}

    def risks(self) -> Iterator[Line]:
        if self._passed:
            yield say("risk.bystanders", names=tally(self._passed.values()))


RULE = Rule(*map(keeps_lookout, (_Traps, _SecretDoors, _Patrols, _Bystanders)))
