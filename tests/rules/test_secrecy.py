"""Two scenes that differ only in what the players must not know are played alike. The players must be told the same."""

from dataclasses import replace
from random import Random

import pytest

from rules.geometry.parts import Barrier, Door, Restriction
from rules.model.events import Deed, Removed, TokenChanged
from rules.model.memory import Spot
from rules.model.outcome import Card, Move, Roll
from rules.model.scene import Alertness, Clue, Side, Size, Sneak, State, Token
from tests.rules import happenings
from tests.rules.happenings import SEEDS
from tests.rules.playing import SPACE, Play, card, changed, codes, creature, crowd, door, goblin, hero, rogue, wall

STEPS = 50
HEROES, NPCS = ["t0", "t1", "t2"], ["t3", "t4", "t5"]


def cast(rng):
    heroes = [changed(happenings.token(rng, id), side=Side.FRIENDLY, is_player_character=True) for id in HEROES]
    npcs = [changed(happenings.token(rng, id), side=Side.HOSTILE, is_player_character=False) for id in NPCS]
    return (
        [changed(it, pins={}) for it in heroes],
        [changed(it, patrol=None) for it in npcs],
        [happenings.scenery(rng) for _ in range(8)],
    )


def players_cards(outcome):
    return [request for request in outcome.requests if isinstance(request, Card) and request.token]


def patrolled(play):
    """All that comes of the GM's command. Only lurkers have patrols, since another guard's walk is there to be seen."""
    play.on_the_way.clear()
    return [play.gm("patrol"), *play.on_the_way]


def open_doors(play):
    return {id for id, marked in play.scene.walls.items() if marked.wall.is_open}


def rolls_against_clues(outcome):
    rolls = [each for each in outcome.requests if isinstance(each, Roll) and (each.deed or {}).get("kind") == "notice"]
    assert all(roll.secret for roll in rolls)
    return rolls


def as_in(play, change):
    """Leaves alone what sets the two scenes apart, and who is on which side."""
    if isinstance(change, TokenChanged):
        return replace(change, token=as_in(play, change.token))
    if isinstance(change, Token):
        own = play[change.id]
        numbers = {"passive_bonus": own.stats.passive_bonus, "perception_dc": own.stats.perception_dc}
        return changed(change, pins=own.pins, patrol=own.patrol, side=own.side, **numbers)
    return change


def keeps_the_cast(change):
    is_newcomer = isinstance(change, Token) and change.id not in HEROES + NPCS
    return not is_newcomer and not (isinstance(change, Removed) and change.kind == "token")


def assert_players_are_told_the_same(seed, scenes):
    """Running into someone rightly tells them, as does a door that opens. The steps then go on in two new scenes."""
    rng, plays, compared = Random(seed), None, 0
    while compared < STEPS:
        plays = plays or happenings.plays(seed, rng, scenes(rng))
        change = happenings.change(rng, plays[0], HEROES + NPCS)
        if keeps_the_cast(change):
            first, second = (play.apply(as_in(play, change)) for play in plays)
            if any(isinstance(request, Move) for request in first.requests + second.requests):
                plays = None
                continue
            assert players_cards(first) == players_cards(second)
            for play, outcome in zip(plays, (first, second), strict=True):
                assert not players_cards(play.roll(rolls_against_clues(outcome), compared))
        if rng.random() < 0.1:
            walked = [patrolled(play) for play in plays]
            has_opened_a_door = open_doors(plays[0]) != open_doors(plays[1])
            if has_opened_a_door or any(isinstance(it, Move) for outcome in walked[1] for it in outcome.requests):
                plays = None
                continue
            assert not any(players_cards(outcome) for outcomes in walked for outcome in outcomes)
        if rng.random() < 0.2:
            noise = {"to": [SPACE * each for each in happenings.spot(rng)], "feet": rng.choice([30, 120])}
            assert not any(players_cards(play.gm("noise", **noise)) for play in plays)
        action, actor = rng.choice(happenings.players_actions(plays[0])), rng.choice(HEROES)
        args, total = happenings.command_args(rng, list(plays[1].scene.tokens)), rng.randint(1, 25)
        told = []
        for play in plays:
            outcome = play.player(action, actor, **args)
            told.append((outcome.answer, players_cards(outcome), players_cards(play.roll(outcome.answer.rolls, total))))
        assert told[0] == told[1]
        assert not any(play.standings[hero].marks for play in plays for hero in HEROES)
        compared += 1


def with_and_without_lurkers(rng):
    heroes, npcs, scenery = cast(rng)
    # A lurker may rightly help another NPC to hide, so what the heroes know of those is pinned.
    npcs = [changed(npc, pins={hero: rng.choice(list(State)) for hero in HEROES}) for npc in npcs]
    unfound = {"sneak": Sneak("lurking", 99), "pins": dict.fromkeys(HEROES, State.UNNOTICED), "z": 1}
    lurkers = [
        creature(f"lurker{number}", *happenings.spot(rng), wis=9, size=Size.HUGE, noisy=True, **unfound | kind)
        for number, kind in enumerate([{}, {"side": Side.NEUTRAL}, {"cover": 16}, {"off_stage": True}] * 2)
    ]
    lurkers[::2] = [changed(it, patrol=(Spot.of(it.body), Spot(500, 200, 1))) for it in lurkers[::2]]
    things = heroes + npcs + scenery
    return [things, things + lurkers]


def never_and_always_found(rng):
    heroes, npcs, scenery = cast(rng)
    never_found = [changed(hero, pins=dict.fromkeys(NPCS, State.UNNOTICED)) for hero in heroes] + npcs
    always_found = heroes + [changed(npc, passive_bonus=50, perception_dc=50) for npc in npcs]
    return [never_found + scenery, always_found + scenery]


def with_and_without_clues(rng):
    """The heroes find some and spring others, but the GM never tells."""
    heroes, npcs, scenery = cast(rng)
    traps = [happenings.trap(rng, f"trap{number}") for number in range(8)]
    wire = wall(5.5, -1, 5.5, 9, clue=Clue("", "A wire.", 14, True), barrier=Barrier(Restriction.NONE))
    spears = creature("spears", *happenings.spot(rng), is_hazard=True, is_object=True, off_stage=True)
    things = heroes + npcs + scenery
    return [[*things, *traps, wire, spears], things]


@pytest.mark.parametrize("seed", SEEDS)
def test_players_are_told_the_same_with_and_without_clues_that_the_gm_has_not_revealed(seed):
    assert_players_are_told_the_same(seed, with_and_without_clues)


def test_a_lurker_who_is_nearer_to_a_door_does_not_keep_a_players_breath_held():
    for lurkers in ([], [creature("lurker", 5, 1, sneak=Sneak("lurking", 99))]):
        play = Play(rogue(4, 2), door(4.5, 0.5, 4.5, 1.5), *lurkers, light="dark")
        play.hide("rogue", 20)
        play.player("breath", "rogue")
        marked = play.scene.walls["door"]
        assert play["rogue"].sneak.holding_breath
        play.apply(replace(marked, wall=replace(marked.wall, is_open=True)))
        assert not play["rogue"].sneak.holding_breath


@pytest.mark.parametrize("seed", SEEDS)
def test_players_are_told_the_same_with_and_without_unfound_creatures(seed):
    assert_players_are_told_the_same(seed, with_and_without_lurkers)


@pytest.mark.parametrize("seed", SEEDS)
def test_players_are_told_the_same_whether_or_not_an_npc_has_found_them(seed):
    assert_players_are_told_the_same(seed, never_and_always_found)


def with_other_numbers(npc):
    senses = {"truesight": 120, "tremorsense": 60, "scent": 30}
    numbers = {"wis": 7, "passive_bonus": 5, "perception_dc": 30, "stealth": 9, "speed": 5, "keen": ["sight"]}
    return changed(npc, senses=senses, alertness=Alertness.CARELESS if npc.id == NPCS[0] else Alertness.HIGH, **numbers)


def with_and_without_any_secret(rng):
    """The heroes start among a crowd, beside walls. In the second scene those are secret doors."""
    things, with_lurkers = with_and_without_lurkers(rng)
    heroes = [changed(hero, sneak=Sneak("first", 15), off_stage=False) for hero in things[: len(HEROES)]]
    folk = crowd(heroes[0].body.x / SPACE, heroes[0].body.y / SPACE, rng.choice([2, 5]))
    ends = [(x + 0.5, y - 0.5, x + 0.5, y + 1.5) for x, y in (happenings.spot(rng) for _ in range(3))]
    walls = [[wall(*it, f"hatch{it}", door=kind) for it in ends] for kind in (Door.NONE, Door.SECRET)]
    others = [with_other_numbers(it) if getattr(it, "id", None) in NPCS else it for it in with_lurkers]
    return [heroes + things[len(HEROES) :] + folk + walls[0], heroes + others[len(HEROES) :] + folk + walls[1]]


def in_the_second_scene(change):
    if isinstance(change, TokenChanged):
        return replace(change, token=in_the_second_scene(change.token))
    return with_other_numbers(change) if isinstance(change, Token) and change.id in NPCS else change


def gauge(play, hero, across, down):
    body = play[hero].body
    path = [{"x": body.x + across * SPACE, "y": body.y + down * SPACE, "elevation": 0}]
    return play.player("gauge", hero, path=path).answer


@pytest.mark.parametrize("seed", SEEDS)
def test_the_gauge_is_the_same_whatever_the_unfound_creatures_the_secret_doors_and_the_npcs_numbers(seed):
    rng, plays, compared = Random(seed), None, 0
    while compared < STEPS // 2:
        plays = plays or happenings.plays(seed, rng, with_and_without_any_secret(rng))
        change, total = happenings.change(rng, plays[0], HEROES + NPCS), rng.randint(1, 25)
        if rng.random() < 0.15:
            across, down = rng.randint(-4, 4), rng.randint(-1, 1)
            folk = {id: plays[0].place(id) for id in plays[0].scene.tokens if id.startswith("folk")}
            changes = [[plays[0].walked(id, (x + across, y + down)) for id, (x, y) in folk.items()]] * 2
        elif keeps_the_cast(change):
            changes = [[as_in(plays[0], change)], [in_the_second_scene(as_in(plays[1], change))]]
        else:
            continue
        outcomes = [play.apply(*each) for play, each in zip(plays, changes, strict=True)]
        if any(isinstance(request, Move) for outcome in outcomes for request in outcome.requests):
            plays = None
            continue
        noise = rng.random() < 0.1 and [SPACE * each for each in happenings.spot(rng)]
        for play, outcome in zip(plays, outcomes, strict=True):
            play.roll([it for it in outcome.requests if isinstance(it, Roll) and it.secret and it.deed], total)
            if noise:
                play.gm("noise", to=noise, feet=120)
        asked = rng.choice([HEROES[0], *HEROES]), rng.randint(-2, 2), rng.randint(-1, 1)
        first, second = (gauge(play, *asked) for play in plays)
        assert first == second
        compared += first.ok


def test_a_check_that_an_unfound_enemy_caused_does_not_change_what_a_sheet_roll_does():
    answers = []
    for lurkers in ([], [goblin(0, 4, sneak=Sneak("lurking", 30))]):
        play = Play(rogue(0, 0), *lurkers, light="dark")
        play.hide("rogue", 20)
        play.player("object", "rogue")
        play.move("rogue", (1, 0))
        answers.append(play.player("hide", "rogue", result=14).answer)
    assert answers[0] == answers[1]


@pytest.mark.parametrize("rules", ["homebrew", "dnd5e-2024", "pf2e"])
@pytest.mark.parametrize("is_vision_off", [False, True])
def test_a_search_through_a_token_with_its_vision_off_tells_its_player_nothing(rules, is_vision_off):
    play = Play(hero("blade", 0, 0, is_vision_off=is_vision_off), goblin(3, 0), rules=rules, light="dark")
    play.hide("goblin", 20)
    outcome = play.apply(Deed("blade", "search", 30))
    assert play.state("blade", "goblin") == "hidden"
    assert codes(card(outcome, "blade")) == ([] if is_vision_off else ["card.search-finds"])
