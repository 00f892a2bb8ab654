// A dnd5e actor's prepared numbers, in the shape of the `stats` flag.

import { isPlayerCharacter } from "../../core/sides.mjs";
import { knownAmong } from "../identifiers.mjs";
import { editionsOf, featuresOn } from "./features.mjs";
import { sensesOf } from "./senses.mjs";
import { feet } from "./units.mjs";

/** @type {Record<string, string>} */
const SIZES = { tiny: "tiny", sm: "small", med: "medium", lg: "large", huge: "huge", grg: "gargantuan" };
const MOVEMENTS = /** @type {const} */ (["walk", "fly", "swim", "climb", "burrow"]);

/** @param {Actor} actor  Under this system, every actor is one of its own. */
export function asDnd5e(actor) {
  return /** @type {Dnd5e.Actor} */ (/** @type {unknown} */ (actor));
}

/** @param {number} mode  dnd5e's: −1, 0 or 1. */
export function modeNamed(mode) {
  return ["disadvantage", undefined, "advantage"][mode + 1];
}

/**
 * The net advantage that the sheet has counted into its passive Perception.
 * @param {Dnd5e.Actor} actor
 * @param {Dnd5e.Skill} perception
 * @returns {number | undefined}  Nothing in 5.0, which counts none, and gives each skill a mode of its own.
 */
function perceptionMode(actor, { ability = "wis", value }) {
  const paths = [`abilities.${ability}.check.roll`, "skills.prc.roll"];
  const { fields, shared } = globalThis.dnd5e?.dataModels ?? {};
  if (!shared?.D20RollModificationField) {
    return fields?.AdvantageModeField?.combineFields?.(actor.system, paths.map((path) => `${path}.mode`)).mode;
  }
  // 6.0 adds modes for all checks and for all skills, and effects that hold only for some rolls.
  const rollData = { ...actor.getRollData(), roll: { ability, proficient: value >= 1, skill: "prc", type: "skill" } };
  const { advantage, disadvantage } = shared.D20RollModificationField.combineFields(
    actor.system, [...paths, "rolls.ability.check", "rolls.ability.skill"],
    { rules: { category: "check", actor, rollData } },
  );
  return Number(Boolean(advantage)) - Number(Boolean(disadvantage));
}

/** @param {Dnd5e.Actor} actor */
function speedsOf({ system: { attributes: { movement } } }) {
  const speeds = movement?.speeds ?? movement ?? {};
  return Object.fromEntries(MOVEMENTS.map((kind) => [kind, feet(speeds[kind], movement?.units)]));
}

/** @param {Dnd5e.Actor} actor */
function speedOf(actor) {
  const speeds = speedsOf(actor);
  const inUse = (actor.statuses.has("flying") && speeds.fly) || (actor.statuses.has("burrowing") && speeds.burrow);
  return inUse || speeds.walk || Math.max(...Object.values(speeds));
}

/** @param {Dnd5e.Actor} actor */
function conditionsOf(actor) {
  const { walk, fly } = speedsOf(actor);
  const neverLands = actor.system.attributes.movement?.hover && fly > 0 && !walk;
  return [...new Set([...actor.statuses, ...neverLands ? ["hovering"] : []])].sort();
}

/**
 * @param {Dnd5e.Actor} actor
 * @returns {Stealth.Sheet}
 */
export function sheetOf(actor) {
  const { skills, abilities, attributes, traits } = actor.system;
  // Vehicles, groups and encounters.
  if (!skills?.prc) return { object: true, size: SIZES[traits?.size ?? ""] };
  const wis = abilities.wis.mod;
  const proficiency = attributes.prof ?? 0;
  const perceptionProficiency = skills.prc.value ?? 0;
  const counted = perceptionMode(actor, skills.prc);
  const plainScore = 10 + wis + Math.floor(proficiency * perceptionProficiency);
  const features = featuresOn(actor);
  const known = knownAmong(features);
  return {
    wis,
    proficiency,
    perceptionProficiency,
    passiveBonus: skills.prc.passive - plainScore - 5 * (counted ?? 0),
    perceptionMode: modeNamed(counted ?? skills.prc.roll?.mode ?? 0),
    stealth: skills.ste?.total,
    speed: speedOf(actor),
    size: SIZES[traits?.size ?? ""],
    ...sensesOf(actor, features),
    conditions: conditionsOf(actor),
    features: known,
    editions: editionsOf(features, [...known, "devils-sight"]),
    // Some summons have no hit points at all, and are not down for that.
    hp: attributes.hp?.max ? attributes.hp.value : undefined,
    playerCharacter: isPlayerCharacter(actor),
  };
}
