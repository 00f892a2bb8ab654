// What the pf2e system prepares on actors, tokens and scenes, and does not store.

import { isPlayerCharacter } from "../../core/sides.mjs";

const CONDITIONS = ["blinded", "concealed", "dazzled", "deafened", "invisible", "unconscious"];
const COVER_LEVELS = ["lesser", "standard", "greater"];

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

/** @param {Pf2e.Actor} actor */
function conditionsOf(actor) {
  const cover = choicesOf(actor, "effect-cover")?.cover?.level ?? "";
  return [...new Set([
    ...CONDITIONS.filter((slug) => actor.hasCondition(slug)),
    ...(actor.perception.hasVision === false ? ["blinded"] : []),
    ...(actor.isDead ? ["dead"] : []),
    ...(COVER_LEVELS.includes(cover) ? [`cover-${cover}`] : []),
  ])];
}

/**
 * @param {Actor} document
 * @returns {Stealth.Sheet | undefined}
 */
export function sheetOf(document) {
  const actor = asPf2e(document);
  if (!actor) return undefined;
  const stealth = actor.getStatistic("stealth")?.mod;
  // A hazard, a vehicle or loot can be sought, but notices nothing.
  if (!isCreature(actor)) return { stealth: stealth ?? 0, conditions: ["unconscious"], playerCharacter: false };
  const { attributes, movement, traits } = actor.system;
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
