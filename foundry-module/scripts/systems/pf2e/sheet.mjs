// What the pf2e system prepares on actors, tokens and scenes, and does not store.

import { isPlayerCharacter } from "../../core/sides.mjs";
import { knownAmong, slugsOfName } from "../identifiers.mjs";

export const FOLLOWING = "effect-follow-the-expert";

const CONDITIONS = ["blinded", "concealed", "dazzled", "deafened", "invisible", "petrified", "prone", "unconscious"];
const COVER_LEVELS = ["lesser", "standard", "greater"];
const MOVEMENTS = ["land", "fly", "swim", "climb", "burrow"];
const RANKS = [/untrained|нетренирован|необучен/, /trained|обучен|тренирован/, /expert|эксперт/, /master|мастер/,
  /legendary|легенд/];

/** @param {Actor | null | undefined} actor  Under this system, every actor is one of its own. */
export function asPf2e(actor) {
  return /** @type {Pf2e.Actor | null | undefined} */ (/** @type {unknown} */ (actor));
}

/**
 * What was chosen when an effect was put on an actor.
 * @param {Pf2e.Actor} actor
 * @param {string} slug
 */
export function choicesOf(actor, slug) {
  const flags = actor.itemTypes.effect.find((effect) => effect.system.slug === slug)?.flags;
  return (flags?.pf2e ?? flags?.system)?.rulesSelections;
}

/** @param {Pf2e.Actor | null | undefined} actor */
export function isCreature(actor) {
  return actor?.isOfType("creature") === true;
}

/**
 * @param {Pf2e.Actor} actor
 * @param {string} activity  The slug of an exploration activity.
 */
export function explores(actor, activity) {
  return (actor.system.exploration ?? []).some((id) => actor.items.get(id)?.system.slug === activity);
}

/** @param {Pf2e.Actor} actor */
export function followsExpertInStealth(actor) {
  return choicesOf(actor, FOLLOWING)?.followTheExpertSkill === "stealth";
}

/**
 * The system has one condition for the asleep and the knocked out. Noise can wake whoever has hit points left.
 * @param {Pf2e.Actor} actor
 */
function isAsleep(actor) {
  return actor.hasCondition("unconscious") && Number(actor.system.attributes.hp?.value) > 0;
}

/** @param {Pf2e.Actor} actor */
function conditionsOf(actor) {
  const cover = choicesOf(actor, "effect-cover")?.cover?.level ?? "";
  return [...new Set([
    ...CONDITIONS.filter((slug) => actor.hasCondition(slug)),
    ...(actor.perception.hasVision === false ? ["blinded"] : []),
    ...(isAsleep(actor) ? ["sleeping"] : []),
    ...(actor.isDead ? ["dead"] : []),
    ...(COVER_LEVELS.includes(cover) ? [`cover-${cover}`] : []),
  ])];
}

/**
 * Its feats, abilities and traits. An NPC's own abilities often have no slug.
 * @param {Pf2e.Actor} actor
 */
export function featuresOn(actor) {
  const abilities = [...actor.itemTypes.feat, ...actor.itemTypes.action].filter(({ suppressed }) => !suppressed);
  return new Set([
    ...abilities.flatMap((item) => item.system.slug ?? slugsOfName(item)),
    // A feat's choice is a roll option, such as `terrain-stalker:snow`.
    ...actor.getRollOptions().filter((option) => option.startsWith("terrain-stalker:")),
    ...actor.system.traits?.value ?? [],
    ...(followsExpertInStealth(actor) ? ["follow-the-expert"] : []),
  ]);
}

/**
 * A creature Sneaks on land or in the air, whichever is faster; failing both, by whatever means it has.
 * @param {Pf2e.Actor} actor
 */
function speedOf({ system: { movement, attributes: { speed: early } } }) {
  const [land, fly, ...others] = MOVEMENTS.map((type) => (
    movement?.speeds?.[type]?.value
    ?? (type === "land" ? early : early?.otherSpeeds?.find((other) => other.type === type))?.total ?? 0
  ));
  return Math.max(land, fly) || Math.max(...others);
}

/**
 * A hazard, a vehicle or loot can be sought, but notices nothing.
 * @param {Pf2e.Actor} actor
 * @returns {Stealth.Sheet}
 */
function objectSheet(actor) {
  const { stealth } = actor.system.attributes;
  const object = { object: true, playerCharacter: false, ...(actor.isOfType("hazard") && { hazard: true }) };
  if (stealth?.value === null) return object;
  // A hazard's minimum proficiency has no field: it opens the remark on its Stealth, as in "(expert)".
  const [opening = ""] = (stealth?.details ?? "").replace(/<[^>]*>/g, "").toLowerCase().match(/\p{L}+/u) ?? [];
  const rank = RANKS.findIndex((pattern) => pattern.test(opening));
  return { ...object, stealth: actor.getStatistic("stealth")?.mod ?? 0, ...(rank > 0 && { rankToFind: rank }) };
}

/**
 * @param {Actor} document
 * @returns {Stealth.Sheet | undefined}
 */
export function sheetOf(document) {
  const actor = asPf2e(document);
  if (!actor) return undefined;
  if (!isCreature(actor)) return objectSheet(actor);
  const senses = [...actor.perception.senses];
  return {
    perceptionDc: actor.perception.dc.value,
    perceptionRank: actor.perception.rank ?? undefined,
    level: actor.level,
    stealth: actor.getStatistic("stealth")?.mod,
    speed: speedOf(actor),
    size: actor.system.traits?.size?.value,
    senses: Object.fromEntries(senses.map(({ type, range }) => [type, Number.isFinite(range) ? range : null])),
    acuity: Object.fromEntries(senses.map(({ type, acuity }) => [type, acuity])),
    conditions: conditionsOf(actor),
    features: knownAmong(featuresOn(actor)),
    playerCharacter: isPlayerCharacter(actor),
    ...(explores(actor, "search") && { searching: true }),
  };
}

/**
 * The system takes a token's side from its actor's alliance, and its light from items such as a torch. Under
 * rules-based vision it also ignores the stored sight range.
 * @param {TokenDoc} token
 */
export function preparedToken(token) {
  const { bright, dim, angle, negative, priority, darkness } = token.light;
  return {
    disposition: token.disposition,
    light: { bright, dim, angle, negative, priority, darkness: { min: darkness?.min, max: darkness?.max } },
    ...(token.parent?.rulesBasedVision && { sight: { ...token._source.sight, range: 0 }, detectionModes: undefined }),
  };
}

/** @param {SceneDoc} scene */
export function preparedScene({ rulesBasedVision }) {
  return { rulesBasedVision };
}
