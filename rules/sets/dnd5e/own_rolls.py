"""What a creature's own features do to all its attacks and Perception checks. The module puts it on the dice."""

from dataclasses import replace

from rules.engine.hooks import HINTS
from rules.engine.parts import Question, Rule
from rules.engine.place import Place
from rules.engine.queries import Queries
from rules.model.outcome import Hints
from rules.model.scene import Token
from rules.sets.dnd5e.contest import Edge

# A rule whose answer rests on more than the token must see to it that the token is touched when that changes.
ATTACK_TAGS = Question[tuple[str, ...], [Place]]()
SEARCH_EDGE = Question[Edge, [Place]]()


def search_edge(scene: Queries, token: Token) -> Edge:
    return scene.rules.answer(SEARCH_EDGE, Edge(), scene.place_as_known(token, ()))


def _hints(hints: Hints | None, scene: Queries, token: Token) -> Hints | None:
    if not token.stats.features:
        return hints
    tags = {
        "attack": scene.rules.answer(ATTACK_TAGS, (), scene.place_as_known(token, ())),
        "perception": tuple(tag for tag, holds in search_edge(scene, token)._asdict().items() if holds),
    }
    always = {roll: each for roll, each in tags.items() if each}
    return replace(hints or Hints(), always=always) if always else hints


RULE = Rule(HINTS.changed_by(_hints))
