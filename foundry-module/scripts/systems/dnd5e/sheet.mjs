// A dnd5e actor's prepared numbers, in the shape of the `stats` flag.

import { isPlayerCharacter } from "../../core/sides.mjs";
import { readTraits } from "./traits.mjs";

/** @type {Record<string, string>} */
const SIZES = { tiny: "tiny", sm: "small", med: "medium", lg: "large", huge: "huge", grg: "gargantuan" };
/** @type {Record<string, number>} */
const FEET_PER_UNIT = { ft: 1, mi: 5_280, m: 10 / 3, km: 10_000 / 3 };
const RANGED_SENSES = /** @type {const} */ (["darkvision", "blindsight", "tremorsense", "truesight"]);

/** @param {Actor} actor  Under this system, every actor is one of its own. */
export function asDnd5e(actor) {
  return /** @type {Dnd5e.Actor} */ (/** @type {unknown} */ (actor));
}

/** @param {number} mode  dnd5e's: −1, 0 or 1. */
export function modeNamed(mode) {
  return ["disadvantage", undefined, "advantage"][mode + 1];
}

/**
 * @param {unknown} distance
 * @param {string} [units]
 */
function feet(distance, units) {
  return Math.round((Number(distance) || 0) * (FEET_PER_UNIT[units ?? ""] ?? 1) * 10) / 10;
}

/**
 * The net advantage that the sheet has counted into its passive Perception.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Skill} perception
 * @returns {number}
 */
function perceptionMode(actor, { ability = "wis", value }) {
  const paths = [`abilities.${ability}.check.roll`, "skills.prc.roll"];
  const { fields, shared } = globalThis.dnd5e?.dataModels ?? {};
  if (!shared?.D20RollModificationField) {
    return fields?.AdvantageModeField?.combineFields?.(actor.system, paths.map((path) => `${path}.mode`)).mode ?? 0;
  }
  // 6.0 adds modes for all checks and for all skills, and effects that hold only for some rolls.
  const rollData = { ...actor.getRollData(), roll: { ability, proficient: value >= 1, skill: "prc", type: "skill" } };
  const { advantage, disadvantage } = shared.D20RollModificationField.combineFields(
    actor.system, [...paths, "rolls.ability.check", "rolls.ability.skill"],
    { rules: { category: "check", actor, rollData } },
  );
  return Number(Boolean(advantage)) - Number(Boolean(disadvantage));
}

/** @param {Dnd5e.Movement} [movement] */
function speedOf(movement) {
  const { walk, fly, swim, climb, burrow } = movement?.speeds ?? movement ?? {};
  const [walking, ...others] = [walk, fly, swim, climb, burrow].map((speed) => feet(speed, movement?.units));
  return walking || Math.max(...others);
}

/** @param {Dnd5e.Senses} [senses] */
function rangedSenses(senses) {
  const ranges = senses?.ranges ?? senses;
  return Object.fromEntries(RANGED_SENSES.filter((sense) => Number(ranges?.[sense]) > 0)
    .map((sense) => [sense, feet(ranges?.[sense], senses?.units)]));
}

/**
 * @param {Dnd5e.Actor} actor
 * @returns {Stealth.Sheet | undefined}
 */
export function sheetOf(actor) {
  const { skills, abilities, attributes, traits } = actor.system;
  if (!skills?.prc) return undefined; // Vehicles and groups.
  const wis = abilities.wis.mod;
  const proficiency = attributes.prof ?? 0;
  const perceptionProficiency = skills.prc.value ?? 0;
  const mode = perceptionMode(actor, skills.prc);
  const { keen, senses } = readTraits(actor);
  return {
    wis,
    proficiency,
    perceptionProficiency,
    passiveBonus: skills.prc.passive - (10 + wis + Math.floor(proficiency * perceptionProficiency) + 5 * mode),
    perceptionMode: modeNamed(mode),
    stealth: skills.ste?.total,
    speed: speedOf(attributes.movement),
    size: SIZES[traits?.size ?? ""],
    senses: { ...senses, ...rangedSenses(attributes.senses) },
    keen,
    conditions: [...actor.statuses].sort(),
    hp: attributes.hp?.value,
    playerCharacter: isPlayerCharacter(actor),
  };
}
