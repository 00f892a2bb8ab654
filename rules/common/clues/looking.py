"""Which clues a character has in view. A place must be seen, and a creature found."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import inf

import numpy as np

from rules.common.clues.placed import Placed, hidden_clues
from rules.common.clues.points import Point, height_and_level, is_part_of, points_of
from rules.common.clues.records import FoundClues, SpentClues
from rules.engine.pair import SENSE, Pair
from rules.engine.queries import Queries
from rules.geometry.measures import distance
from rules.geometry.parts import Body
from rules.model.creatures import is_awake
from rules.model.scene import State, Stats, Token

_INANIMATE = Stats(is_object=True)


def looks_for_clues(token: Token) -> bool:
    """The GM's own creatures know the house, unless one is made vigilant."""
    return (token.shows_its_player or token.vigilance is not None) and not token.off_stage and is_awake(token)


def has_found(scene: Queries, token: Token, placed: Placed) -> bool:
    """A trap's token that sneaks can also be found as any sneak is."""
    thing = placed.thing
    if placed.key in scene.recall(FoundClues, token.id).clues:
        return True
    if not (placed.clue.is_trap and isinstance(thing, Token) and thing.sneak):
        return False
    return scene.had_located(token, thing)


def left_to_find(scene: Queries, token: Token) -> list[Placed]:
    if not scene.clued or not looks_for_clues(token):
        return []
    return [each for each in hidden_clues(scene) if not has_found(scene, token, each)]


def left_to_notice(scene: Queries, token: Token) -> list[Placed]:
    """Without a search. A trap that the character has sprung is no news to the GM."""
    sprung = scene.recall(SpentClues).traps_sprung
    return [each for each in left_to_find(scene, token) if sprung.get(each.key) != token.id]


def in_view(
    scene: Queries, looker: Token, clues: Iterable[Placed], centre: Token | None = None, feet: float = inf
) -> Iterator[tuple[Placed, Iterator[Pair]]]:
    """The clues that it may perceive within a range of `centre`, or of itself, each with the views that it has.

    Those are dear, so they are worked out only as far as they are asked for. There may be none.
    """
    around, places = (centre or looker).body, []
    for placed in clues:
        if (creature := placed.creature) is None:
            places.append(placed)
        elif creature.id != looker.id and _feet(scene, around, creature.body) <= feet:
            yield placed, _views_of_creature(scene, looker, creature)
    for index, points in sorted(_points_in_line(scene, looker, places).items()):
        near = [point for point in points if _feet(scene, around, point) <= feet]
        yield places[index], _views_of_place(scene, looker, places[index], near)


def _feet(scene: Queries, one: Body, other: Body) -> float:
    return scene.game.feet(distance(one, other, scene.grid_space))


def _views_of_creature(scene: Queries, looker: Token, creature: Token) -> Iterator[Pair]:
    """Only the vigilant make something of what they merely hear or smell."""
    if (state := scene.state_of(looker, creature)).is_located:
        pair = scene.fresh_place(creature).pair(looker)
        sensed = scene.rules[SENSE](pair)
        if sensed.is_located if looker.vigilance else state is sensed is State.OBSERVED:
            yield pair


def _views_of_place(scene: Queries, looker: Token, placed: Placed, points: Iterable[Body]) -> Iterator[Pair]:
    for point in points:
        if is_part_of(scene, placed.thing, point):
            pair = scene.fresh_place(Token("", "", point, stats=_INANIMATE)).pair(looker)
            if scene.rules[SENSE](pair) is State.OBSERVED:
                yield pair


def _points_in_line(scene: Queries, looker: Token, places: list[Placed]) -> dict[int, list[Body]]:
    """By the clue's index. Most clues are behind walls, which the kernel settles for a whole storey at once."""
    storeys: dict[tuple[float, str | None], list[tuple[int, Point]]] = defaultdict(list)
    for index, placed in enumerate(places):
        points = points_of(scene, looker.body, placed.thing)
        storeys[height_and_level(looker.body, placed.thing)] += [(index, point) for point in points]
    in_line: dict[int, list[Body]] = defaultdict(list)
    for (z, level), entries in storeys.items():
        if entries:
            spots = np.array([point for _, point in entries], float)
            lines = scene.space.count_lines_to(Body("", 0, 0, 0, 0, z, level=level), spots, [looker.id])[0]
            for index, (x, y) in (entries[number] for number in np.flatnonzero(lines)):
                in_line[index].append(Body("", x, y, 0, 0, z, level=level))
    return in_line
