// A dnd5e actor's prepared numbers, in the shape of the `stats` flag.

import { readTraits } from "./dnd5e-traits.mjs";

/** @type {Record<string, string>} */
const SIZES = { tiny: "tiny", sm: "small", med: "medium", lg: "large", huge: "huge", grg: "gargantuan" };
/** @type {Record<string, number>} */
const FEET_PER_UNIT = { ft: 1, mi: 5_280, m: 10 / 3, km: 10_000 / 3 };
const RANGED_SENSES = ["darkvision", "blindsight", "tremorsense", "truesight"];

/** @param {number} mode  dnd5e's: −1, 0 or 1. */
export function modeNamed(mode) {
  return ["disadvantage", undefined, "advantage"][mode + 1];
}

/**
 * @param {unknown} distance
 * @param {string} units
 */
function feet(distance, units) {
  return Math.round((Number(distance) || 0) * (FEET_PER_UNIT[units] ?? 1) * 10) / 10;
}

/**
 * The net advantage that the sheet has counted into its passive Perception.
 * @param {any} system
 * @returns {number}
 */
function perceptionMode(system) {
  const paths = [`abilities.${system.skills.prc.ability ?? "wis"}.check.roll.mode`, "skills.prc.roll.mode"];
  const field = /** @type {any} */ (globalThis).dnd5e?.dataModels?.fields?.AdvantageModeField;
  return field?.combineFields?.(system, paths).mode ?? 0;
}

/** @param {any} senses */
function rangedSenses(senses) {
  const ranges = senses?.ranges ?? senses; // `ranges` is new in 5.3.
  return Object.fromEntries(RANGED_SENSES.filter((sense) => ranges?.[sense] > 0)
    .map((sense) => [sense, feet(ranges[sense], senses.units)]));
}

/** @param {any} actor */
export function sheetOf(actor) {
  const { skills, abilities, attributes, traits } = actor.system;
  if (!skills?.prc) return undefined; // Vehicles and groups.
  const wis = abilities.wis.mod;
  const proficiency = attributes.prof ?? 0;
  const perceptionProficiency = skills.prc.value ?? 0;
  const mode = perceptionMode(actor.system);
  const { walk, fly, swim, climb, burrow, units } = attributes.movement ?? {};
  const { keen, senses } = readTraits(actor);
  return {
    wis,
    proficiency,
    perceptionProficiency,
    passiveBonus: skills.prc.passive - (10 + wis + Math.floor(proficiency * perceptionProficiency) + 5 * mode),
    perceptionMode: modeNamed(mode),
    stealth: skills.ste?.total,
    speed: feet(walk, units) || Math.max(...[fly, swim, climb, burrow].map((speed) => feet(speed, units))),
    size: SIZES[traits?.size],
    senses: { ...senses, ...rangedSenses(attributes.senses) },
    keen,
    conditions: [...actor.statuses].sort(),
    hp: attributes.hp?.value,
    playerCharacter: actor.type === "character",
  };
}
