// What the pf2e system prepares on actors, tokens and scenes, and does not store.

import { isPlayerCharacter } from "../../core/sides.mjs";

const CONDITIONS = ["blinded", "concealed", "dazzled", "deafened", "invisible", "unconscious"];
const COVER_LEVELS = ["lesser", "standard", "greater"];

/**
 * What was chosen when an effect was put on an actor.
 * @param {any} actor
 * @param {string} slug
 * @returns {Record<string, any> | undefined}
 */
export function choicesOf(actor, slug) {
  const flags = actor.itemTypes.effect.find((/** @type {any} */ effect) => effect.system.slug === slug)?.flags;
  return (flags?.pf2e ?? flags?.system)?.rulesSelections;
}

/** @param {any} actor */
export function isCreature(actor) {
  return actor?.isOfType("creature") === true;
}

/** @param {any} actor */
function conditionsOf(actor) {
  const cover = choicesOf(actor, "effect-cover")?.cover?.level;
  return [...new Set([
    ...CONDITIONS.filter((slug) => actor.hasCondition(slug)),
    ...(actor.perception.hasVision === false ? ["blinded"] : []),
    ...(actor.isDead ? ["dead"] : []),
    ...(COVER_LEVELS.includes(cover) ? [`cover-${cover}`] : []),
  ])];
}

/** @param {any} actor */
export function sheetOf(actor) {
  const stealth = actor.getStatistic("stealth")?.mod;
  // A hazard, a vehicle or loot can be sought, but notices nothing.
  if (!isCreature(actor)) return { stealth: stealth ?? 0, conditions: ["unconscious"], playerCharacter: false };
  const { attributes, movement, traits } = actor.system;
  /** @type {{type: string, acuity: string, range: number}[]} */
  const senses = [...actor.perception.senses];
  return {
    perceptionDc: actor.perception.dc.value,
    stealth,
    speed: movement?.speeds?.land?.value ?? attributes.speed?.total, // The second is early 7.x's.
    size: traits?.size?.value,
    senses: Object.fromEntries(senses.map(({ type, range }) => [type, Number.isFinite(range) ? range : null])),
    acuity: Object.fromEntries(senses.map(({ type, acuity }) => [type, acuity])),
    conditions: conditionsOf(actor),
    playerCharacter: isPlayerCharacter(actor),
  };
}

/**
 * The system takes a token's side from its actor's alliance, and its light from items such as a torch. Under
 * rules-based vision it also ignores the stored sight range.
 * @param {any} token
 */
export function preparedToken(token) {
  const { bright, dim, angle, negative, priority, darkness } = token.light;
  return {
    disposition: token.disposition,
    light: { bright, dim, angle, negative, priority, darkness: { min: darkness?.min, max: darkness?.max } },
    ...(token.parent.rulesBasedVision && { sight: { ...token._source.sight, range: 0 }, detectionModes: undefined }),
  };
}

/** @param {any} scene */
export function preparedScene({ rulesBasedVision }) {
  return { rulesBasedVision };
}
