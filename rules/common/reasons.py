"""The parts of an explanation that the games word alike."""

from rules.common.senses.sense import HINDRANCES, Sense
from rules.common.senses.sight import Eyesight, light_word
from rules.engine.pair import Pair
from rules.model.lines import Line, say

_WORDED_SENSES = frozenset(
    {"blindsight", "truesight", "tremorsense", "scent", "lifesense", "thoughtsense", "wavesense"}
)


def sense_word(sense: Sense) -> str | Line:
    if sense.is_a_feature:
        return say(f"feature.{sense.name}")
    return say(f"sense.{sense.name}") if sense.name in _WORDED_SENSES else sense.name


def in_view(pair: Pair, eyes: Eyesight, lines: int) -> list[Line]:
    seen = say("reason.sees", lines=lines, light=light_word(pair.light))
    return [seen, say("reason.as-if", light=light_word(eyes.light))] if eyes.light > pair.light else [seen]


def hindrances(pair: Pair) -> list[Line]:
    return pair.answer(HINDRANCES, [])


def features_that_counted(pair: Pair) -> list[Line]:
    """Call it last, when the rules have been put to the pair."""
    if not pair.features:
        return []
    return [say("reason.features", features=[say(f"feature.{identifier}") for identifier in pair.features])]
