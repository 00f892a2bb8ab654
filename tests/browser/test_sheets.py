"""What the adapters read from real sheets: features, senses, objects. Each test is a table in one page."""

from tests.browser.harness import dnd5e
from tests.browser.test_dnd5e import feat, special
from tests.browser.test_pf2e import creature, effect

# The rules of this world know the features given, and no others.
SHEETS = """async (ids, features) => {
  const load = (file) => import(foundry.utils.getRoute(`modules/stealth-bridge/scripts/${file}.mjs`));
  (await load("core/rule-set")).ruleSet().features = features;
  const {sheetOf} = await load("systems/sheets");
  return JSON.parse(JSON.stringify(ids.map((id) => sheetOf(standin.find(id)) ?? {})));
}"""
TEN_MORE = {"key": "system.skills.ste.bonuses.check", "mode": 2, "value": "10"}


def item(identifier, type="feat", effects=(), **system):
    """With a name that says nothing, as in a translated world."""
    return {"name": "Нечто", "type": type, "effects": effects, "system": {"identifier": identifier, **system}}


def id16(word):
    return word.ljust(16, "0")


def uuid(short):
    return ".".join(id16(part) if part.islower() else part for part in short.split("."))


async def check(world, cases, features=()):
    """`cases` maps a name to an actor's fields, and the fields of its sheet that matter; None stands for absent."""
    tokens = [world.token(name, (1, 1), actor=world.actor(name, **actor)) for name, (actor, _) in cases.items()]
    gm = await world.join("gm")
    sheets = dict(zip(cases, await gm.js(SHEETS, tokens, list(features)), strict=True))
    read = {name: {key: sheets[name].get(key) for key in wanted} for name, (_, wanted) in cases.items()}
    assert read == {name: wanted for name, (_, wanted) in cases.items()}
    return gm


async def test_dnd5e_features_count_by_identifier_while_they_are_at_work(world):
    def spell(id, identifier, *effects):
        return {"_id": id16(id), **item(identifier, "spell", [{"transfer": False, **each} for each in effects])}

    def has(*features):
        return {"features": list(features)}

    def cloak(**state):
        return {"items": [item("cloak-of-elvenkind", "equipment", attunement="required", **state)]}

    def concentrating(on):
        origin = uuid("Actor.druid.Item." + on)
        return {"_id": id16("on" + on), "name": "Концентрация", "statuses": ["concentrating"], "origin": origin}

    spells = [
        spell("fire", "faerie-fire", {"_id": id16("outlined"), "name": "Очерчен"}),
        spell("old", "pass-without-trace"),
        spell("new", "pass-without-trace", {"name": "Скрыт", "changes": [TEN_MORE]}),
    ]
    outlined = {"name": "Очерчен", "origin": uuid("Actor.druid.ActiveEffect.onfire")}
    cases = {
        "by identifier": ({"items": [item("umbral-sight"), item("rage")]}, has("umbral-sight")),
        "by name": ({"items": [feat("Feat: Skulker")]}, has("skulker")),
        "by Babele": ({"items": [feat("Проныра", flags={"babele": {"originalName": "Skulker"}})]}, has("skulker")),
        "a synonym": ({"items": [item("two-headed")]}, has("two-heads")),
        "worn": (cloak(equipped=True, attuned=True), has("cloak-of-elvenkind")),
        "packed": (cloak(equipped=False, attuned=True), has()),
        "not attuned": (cloak(equipped=True, attuned=False), has()),
        "the caster": ({"_id": id16("druid"), "items": spells, "effects": [concentrating("fire")]}, has()),
        "a power that casts it": ({"items": [item("faerie-fire")]}, has()),
        "by concentration": ({"effects": [outlined]}, has("faerie-fire")),
        "by the spell's effect": (
            {"effects": [outlined | {"origin": uuid("Actor.druid.Item.fire.ActiveEffect.outlined")}]},
            has("faerie-fire"),
        ),
        "switched off": ({"effects": [outlined | {"disabled": True}]}, has()),
        "its caster is gone": ({"effects": [outlined | {"origin": "Actor.gone.Item.fire"}]}, has()),
        "2014's bonus": ({"effects": [concentrating("old")]}, has("pass-without-trace") | {"stealth": 0}),
        "2024's caster": ({"effects": [concentrating("new")]}, has()),
        "2024's bonus": (
            {"effects": [{"name": "Скрыт", "origin": uuid("Actor.druid.Item.new"), "changes": [TEN_MORE]}]},
            has() | {"stealth": 10},
        ),
        "a table's own bonus": (
            {"effects": [concentrating("old"), {"name": "+10", "changes": [TEN_MORE]}]}, has() | {"stealth": 10},
        ),
        "editions": (
            {"items": [item("skulker", source={"rules": "2014"}), item("umbral-sight", source={"rules": "2024"})]},
            {"editions": {"default": "2024", "skulker": "2014"}},
        ),
    }  # fmt: skip
    known = ["cloak-of-elvenkind", "faerie-fire", "pass-without-trace", "skulker", "two-heads", "umbral-sight"]
    await check(world, cases, known)


async def test_dnd5e_senses_bodies_and_objects(world):
    def sensing(text="", **ranges):
        return {"attributes": {"senses": {"special": text, "ranges": ranges}}}

    def moving(**movement):
        return {"attributes": {"movement": movement}}

    def devil(rules, **ranges):
        return {"system": sensing(**ranges) | {"source": {"rules": rules}, "details": {"type": {"subtype": "Devil"}}}}

    def goggles(*effects):
        return {"system": sensing(darkvision=60), "items": [item("goggles-of-night", "equipment", effects)]}

    def as_feature(identifier):
        return {"senses": {}, "features": [identifier]}

    def pile(**data):
        return {"flags": {"item-piles": {"data": data}}}

    texts = ";Invisible creatures", ";Ethereal Plane"
    appended = [{"key": "system.attributes.senses.special", "mode": 2, "value": text} for text in texts]
    sixty_more = {"changes": [{"key": "system.attributes.senses.ranges.darkvision", "mode": 2, "value": "60"}]}
    grimlock = sensing("10 ft. while deafened (blind beyond this radius)", blindsight=30)
    cases = {
        "ooze": ({"system": sensing("Blind beyond this radius", blindsight=60)}, {"sightRange": 0}),
        "grimlock": ({"system": grimlock}, {"sightRange": 0, "senses": {"blindsight": 30}}),
        "all in text": (
            {"system": special("слепое зрение 18 м (слеп за пределами этого радиуса)")},
            {"sightRange": 0, "senses": {"blindsight": 60}},
        ),
        "bat": ({"system": sensing(blindsight=60)}, {"sightRange": None, "object": None}),
        "2024 spell": (
            {"effects": [{"name": "Нечто", "changes": appended}]},
            {"senses": {"see-invisibility": None, "ethereal-sight": None}},
        ),
        "bare effect": ({"effects": [{"name": "See Invisibility"}]}, as_feature("see-invisibility")),
        "with a range": ({"system": special("See Invisibility 30 ft.")}, {"senses": {"see-invisibility": 30}}),
        "only known": ({"items": [item("see-invisibility", "spell")]}, {"senses": {}}),
        "ghost": ({"items": [item("ethereal-sight")]}, as_feature("ethereal-sight")),
        "bone devil": ({"items": [item("devil-sight")]}, as_feature("devils-sight")),
        "robed": ({"items": [item("robe-of-eyes")]}, as_feature("robe-of-eyes")),
        "true seeing": ({"effects": [{"name": "True Seeing"}]}, as_feature("true-seeing")),
        "in words": ({"system": special("Devil's Sight")}, {"senses": {"devils-sight": 120}}),
        "2024 devil": (devil("2024", darkvision=150), {"senses": {"darkvision": 150, "devils-sight": 150}}),
        "2024 pit fiend": (devil("2024", truesight=120), {"senses": {"truesight": 120}}),
        "2014 devil with no trait": (devil("2014", darkvision=60), {"senses": {"darkvision": 60}}),
        "goggles as text": (goggles(), {"senses": {"darkvision": 120}}),
        "goggles with an effect": (goggles(sixty_more), {"senses": {"darkvision": 120}}),
        "wraith": ({"system": moving(walk="0", fly="60", hover=True)}, {"conditions": ["hovering"], "speed": 60}),
        "oni": ({"system": moving(walk="30", fly="40", hover=True)}, {"conditions": [], "speed": 30}),
        "in flight": ({"system": moving(fly="80"), "statuses": ["flying"]}, {"conditions": ["flying"], "speed": 80}),
        "felled": ({"system": {"attributes": {"hp": {"value": 0, "max": 9}}}}, {"hp": 0}),
        "summoned eye": ({"system": dnd5e(hp=0)}, {"hp": None}),
        "cart": ({"type": "vehicle"}, {"object": True}),
        "party": ({"type": "group"}, {"object": True}),
        "chest": (pile(enabled=True, type="container"), {"object": True}),
        "merchant": (pile(enabled=True, type="merchant"), {"object": None}),
        "once a pile": (pile(enabled=False), {"object": None}),
    }  # fmt: skip
    prop = world.token("Prop", (2, 2), actorId=None)
    extra = world.token("Extra", (2, 3), actorId=None, stealth={"stats": {"wis": 1}})
    owl = world.token("Owl", (2, 4), system={"skills": {"prc": {"roll": {"mode": 1}}}})
    gm = await check(
        world, cases, ["devils-sight", "ethereal-sight", "robe-of-eyes", "see-invisibility", "true-seeing"]
    )
    assert await gm.js(SHEETS, [prop, extra], []) == [{"object": True}, {}]
    # dnd5e 5.0 has no `combineFields`, and leaves advantage out of the passive score.
    as_in_five = """(id) => {
      standin.find(id).actor.system.skills.prc.passive = 10;
      dnd5e.dataModels.fields = {};
    }"""
    await gm.run(as_in_five, owl)
    [sheet] = await gm.js(SHEETS, [owl], [])
    assert (sheet["perceptionMode"], sheet["passiveBonus"]) == ("advantage", 0)


async def test_pf2e_feats_conditions_speeds_and_hazards(make_world):
    def ability(slug, name="Нечто", type="feat", *rules):
        return {"name": name, "type": type, "system": {"slug": slug, "rules": rules}}

    def suffering(slug, hp):
        return {"system": creature(0, 0, attributes={"hp": {"value": hp}}), "items": [ability(slug, type="condition")]}

    def moving(land, **others):
        speeds = [{"type": type, "value": feet} for type, feet in others.items()]
        return {"system": creature(0, 0, attributes={"speed": {"value": land, "otherSpeeds": speeds}})}

    def hazard(value, details):
        return {"type": "hazard", "system": {"attributes": {"stealth": {"value": value, "details": details}}}}

    snow = {"key": "ChoiceSet", "rollOption": "terrain-stalker", "selection": "snow"}
    stalker = ability("terrain-stalker", "Нечто", "feat", snow)
    following = effect("effect-follow-the-expert", {"followTheExpertSkill": "stealth"})
    rogue = {"perception": {"mod": 9, "rank": 2}, "details": {"level": {"value": 7}}}
    cases = {
        "rogue": (
            {"system": rogue, "items": [ability("swift-sneak"), ability("toughness"), stalker]},
            {"features": ["swift-sneak", "terrain-stalker:snow"], "level": 7, "perceptionRank": 2},
        ),
        "no slug": ({"items": [ability(None, "Deny Advantage", "action")]}, {"features": ["deny-advantage"]}),
        "golem": ({"system": {"traits": {"value": ["construct", "golem"]}}}, {"features": ["construct"]}),
        "follower": ({"items": [following]}, {"features": ["follow-the-expert"], "perceptionRank": None}),
        "asleep": (suffering("unconscious", 8), {"conditions": ["unconscious", "sleeping"]}),
        "knocked out": (suffering("unconscious", 0), {"conditions": ["unconscious", "dead"]}),
        "statue": (suffering("petrified", 8), {"conditions": ["petrified"]}),
        "bat": (moving(15, fly=30), {"speed": 30}),
        "crocodile": (moving(20, swim=25), {"speed": 20}),
        "shark": (moving(0, swim=40), {"speed": 40}),
        "launcher": (hazard(10, "<p>(trained)</p>"), {"object": True, "stealth": 10, "rankToFind": 1}),
        "руна": (hazard(14, "<p>(эксперт) чтобы заметить</p>"), {"rankToFind": 2}),
        "pit": (hazard(8, "<p>(or 0 if the trained beast has opened it)</p>"), {"stealth": 8, "rankToFind": None}),
        "in plain view": (hazard(None, ""), {"object": True, "stealth": None}),
        "loot": ({"type": "loot"}, {"object": True}),
    }  # fmt: skip
    known = ["construct", "deny-advantage", "follow-the-expert", "swift-sneak", "terrain-stalker:snow"]
    await check(make_world(system="pf2e"), cases, known)


async def test_the_gm_gives_and_takes_features_and_sets_terrain_on_the_sheets(world):
    scene = world.scene(stealth={"terrain": ["lava"]})
    cave = world.region((6, 6), (2, 2))
    scout = world.token("Scout", (2, 2), items=[item("skulker")])
    gm = await world.join("gm")
    await gm.js(SHEETS, [], ["skulker", "umbral-sight"])
    for ref, chosen in [
        (scout, {"features.give": ["umbral-sight"], "features.take": ["skulker"]}),
        (cave, {"terrain": ["stone", "web"]}),
        (scene, {}),
    ]:
        sheet = await gm.open_sheet(ref)
        for path, values in chosen.items():
            await sheet.locator(f"[name='flags.stealth-bridge.{path}']").select_option(values)
        await sheet.locator("button[type=submit]").click()
        await sheet.wait_for(state="detached")
    await world.settle()
    assert (await world.flags(scout))["features"] == {"give": ["umbral-sight"], "take": ["skulker"]}
    assert [(await world.flags(ref))["terrain"] for ref in (cave, scene)] == [["stone", "web"], ["lava"]]
