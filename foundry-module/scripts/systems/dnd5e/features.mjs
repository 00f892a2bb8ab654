// The features, gear and spells that are at work on a dnd5e actor, by identifier.

import { slugsOfName } from "../identifiers.mjs";

const FEATURE_TYPES = ["feat", "equipment"];
/** These count as effects on their targets. A feature of the same name only casts one. */
const SPELLS = ["enthrall", "faerie-fire", "pass-without-trace", "shining-smite", "starry-wisp", "true-seeing"];

/** Entries of the system's compendiums whose copies, in an older world, may have no identifier. */
const COMPENDIUM = new Map([
  ["3sN91lT1R3oxcDKd", "devils-sight"],
  ["phbinvDevilsSigh", "devils-sight"],
  ["JnLN0Rz60WHXk2Fr", "keen-senses"],
]);
/** Only proficiency in Perception, where a monster's Keen Senses is advantage with every sense. */
const ELVEN_KEEN_SENSES = "phbsptKeenSenses";
const KEEN_SENSES = /^keen-senses$|^(обостр[её]нные|острые)-чувства$/;
export const DEVILS_SIGHT = /\bdevil.?s?.sight|дьявольск\p{L}+.(зрение|взгляд|взор)|(зрение|взгляд|взор).дьявола/u;

/** One rule under several of the system's identifiers. */
const SYNONYMS = new Map([
  ["two-headed", "two-heads"],
  ["branding-smite", "shining-smite"],
  ["vampire-weakness", "sunlight-weakness"],
  ["vampire-weaknesses", "sunlight-weakness"],
]);

/** Their bonus is already on the sheet if their effect changes anything. */
const BONUSES = ["pass-without-trace", "enthrall", "goggles-of-night"];

/** @typedef {Map<string, string | undefined>} Features  The edition of each, where its item has one. */

/** @param {Dnd5e.Item} item */
function sourceIdOf(item) {
  return (item._stats?.compendiumSource ?? item.flags?.core?.sourceId)?.split(".").at(-1) ?? "";
}

/** @param {string} identifier */
function asWeCallIt(identifier) {
  return DEVILS_SIGHT.test(identifier) ? "devils-sight" : SYNONYMS.get(identifier) ?? identifier;
}

/** @param {Dnd5e.Item} item */
export function identifiersOf(item) {
  return [item.system?.identifier, COMPENDIUM.get(sourceIdOf(item)), ...slugsOfName(item)]
    .flatMap((identifier) => identifier ? asWeCallIt(identifier) : []);
}

/** @param {Dnd5e.Effect} effect */
function changesSheet(effect) {
  return Boolean((effect.system?.changes ?? effect.changes)?.length);
}

/**
 * An applied effect names the spell's own effect as its origin, or the caster's concentration, which names the spell.
 * @param {Dnd5e.Effect} effect
 * @returns {Dnd5e.Item | undefined}
 */
function spellBehind(effect) {
  /** @param {{origin?: string | null}} document */
  const originOf = ({ origin }) => /** @type {Dnd5e.Origin | null} */ (
    /** @type {unknown} */ (origin ? foundry.utils.fromUuidSync(origin, { strict: false }) : null));
  const origin = originOf(effect);
  return [origin, origin?.parent, origin && originOf(origin)].find((each) => each?.type === "spell") ?? undefined;
}

/**
 * @param {string} identifier
 * @param {Dnd5e.Item} item
 * @param {Dnd5e.Actor} actor
 */
function holdsByItself(identifier, item, actor) {
  if (KEEN_SENSES.test(identifier)) return actor.type === "npc" && sourceIdOf(item) !== ELVEN_KEEN_SENSES;
  return identifier === "see-invisibility" ? !item.system?.activities?.size : !SPELLS.includes(identifier);
}

/**
 * @param {Dnd5e.Actor} actor
 * @returns {Generator<{identifiers: string[], item?: Dnd5e.Item, isApplied: boolean}>}
 */
function* sourcesOn(actor) {
  for (const item of actor.items) {
    if (!FEATURE_TYPES.includes(item.type) || item.areEffectsSuppressed) continue;
    const identifiers = identifiersOf(item).filter((identifier) => holdsByItself(identifier, item, actor));
    yield { identifiers, item, isApplied: item.effects.some(changesSheet) };
  }
  for (const effect of actor.effects.filter(({ active }) => active)) {
    const item = spellBehind(effect);
    const identifiers = [...item ? identifiersOf(item) : [], ...slugsOfName(effect).map(asWeCallIt)];
    if (!effect.statuses.has("concentrating")) yield { identifiers, item, isApplied: changesSheet(effect) };
    // A caster is not the target of its own spell, but for this one, whose 2014 entry has no effect to apply.
    else if (identifiers.includes("pass-without-trace")) yield { identifiers, item, isApplied: !!item?.effects.size };
  }
}

/**
 * Leaves out what the system has already counted.
 * @param {Dnd5e.Actor} actor
 * @returns {Features}
 */
export function featuresOn(actor) {
  const sources = [...sourcesOn(actor)];
  const features = new Map(sources.flatMap(({ identifiers, item }) => (
    identifiers.map((identifier) => [identifier, item?.system?.source?.rules || undefined])
  )));
  for (const bonus of BONUSES) {
    if (sources.some(({ identifiers, isApplied }) => isApplied && identifiers.includes(bonus))) features.delete(bonus);
  }
  // Tables that lack the effect make one of their own, under any name.
  if (/\b10\b/.test(actor.system.skills?.ste?.bonuses?.check ?? "")) features.delete("pass-without-trace");
  return features;
}

/**
 * The world's edition, and that of each of these features which differs from it.
 * @param {Features} features
 * @param {string[]} identifiers
 */
export function editionsOf(features, identifiers) {
  const world = game.settings.get("dnd5e", "rulesVersion") === "modern" ? "2024" : "2014";
  const others = identifiers.map((identifier) => [identifier, features.get(identifier)])
    .filter(([, edition]) => edition !== world && (edition === "2014" || edition === "2024"));
  return { default: world, ...Object.fromEntries(others) };
}
