// An actor's derived numbers. None of them is in the stored data.
import { getProperty, mergeObject, setProperty } from "../../../common/utils.mjs";

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
export const SKILLS = Object.fromEntries([
  ["acr", "dex", "Acrobatics"], ["ani", "wis", "Animal Handling"], ["arc", "int", "Arcana"],
  ["ath", "str", "Athletics"], ["dec", "cha", "Deception"], ["his", "int", "History"], ["ins", "wis", "Insight"],
  ["itm", "cha", "Intimidation"], ["inv", "int", "Investigation"], ["med", "wis", "Medicine"],
  ["nat", "int", "Nature"], ["prc", "wis", "Perception"], ["prf", "cha", "Performance"],
  ["per", "cha", "Persuasion"], ["rel", "int", "Religion"], ["slt", "dex", "Sleight of Hand"],
  ["ste", "dex", "Stealth"], ["sur", "wis", "Survival"],
].map(([id, ability, label]) => [id, { ability, label }]));

export const isSix = () => parseInt(game.system.version) >= 6;

const counted = new WeakMap();

/** A mode of 0 may mean "both, cancelled", so the sources are counted apart. */
export class AdvantageModeField {
  static #counts(system, path) {
    if (!counted.has(system)) counted.set(system, {});
    const mode = getProperty(system, path);
    return counted.get(system)[path] ??= { advantage: mode === 1, disadvantage: mode === -1 };
  }

  static setMode(system, path, mode) {
    const counts = this.#counts(system, path);
    if (mode) counts[mode > 0 ? "advantage" : "disadvantage"] = true;
    setProperty(system, path, counts.advantage - counts.disadvantage);
  }

  static combineFields(system, paths) {
    const [advantage, disadvantage] = ["advantage", "disadvantage"]
      .map((kind) => paths.some((path) => this.#counts(system, path)[kind]));
    return { advantage, disadvantage, mode: advantage - disadvantage };
  }
}

/** 6.0 only. Effects that hold only for some rolls are not modelled. */
export class D20RollModificationField {
  static combineFields(system, paths) {
    const { advantage, disadvantage } = AdvantageModeField.combineFields(system, paths.map((path) => `${path}.mode`));
    return { advantage, disadvantage };
  }
}

export function modePaths(ability, type, id) {
  const general = isSix() ? ["rolls.ability.check.mode", `rolls.ability.${type}.mode`] : [];
  return [`abilities.${ability}.check.roll.mode`, `${type}s.${id}.roll.mode`, ...general];
}

/** A formula that holds any die counts as 0. */
function flat(formula) {
  const text = String(formula ?? "").replace(/\s/g, "");
  return /d/.test(text) ? 0 : (text.match(/[+-]?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);
}

export function prepareBase(actor) {
  const roll = () => ({ mode: 0, min: null, max: null });
  const creature = {
    abilities: Object.fromEntries(ABILITIES
      .map((id) => [id, { value: 10, bonuses: { check: "" }, check: { roll: roll() } }])),
    skills: Object.fromEntries(Object.entries(SKILLS)
      .map(([id, { ability }]) => [id, { ability, value: 0, bonuses: { check: "", passive: "" }, roll: roll() }])),
    tools: {}, bonuses: { abilities: { check: "", skill: "" } },
    details: actor.type === "npc" ? { cr: 0 } : { level: 1 },
    traits: { size: "med", ci: { value: [] } },
    attributes: {
      hp: { value: 10, max: 10, temp: 0 }, ac: { value: 10 }, exhaustion: 0,
      movement: { walk: "30", fly: "", swim: "", climb: "", burrow: "", hover: false, units: "ft" },
      senses: {
        ranges: { darkvision: null, blindsight: null, tremorsense: null, truesight: null }, units: "ft", special: "",
      },
    },
  };
  const hasSkills = ["character", "npc"].includes(actor.type);
  actor.system = mergeObject(hasSkills ? creature : { attributes: {} }, actor.system);
  if (hasSkills) prepareFromItems(actor);
}

/**
 * Older data has a sense's range outside `ranges`. A species gives what the sheet leaves blank, and classes the level.
 * foundryvtt/dnd5e 5.3.3: `data/shared/senses-field.mjs`, `data/actor/templates/attributes.mjs` and `character.mjs`.
 */
function prepareFromItems({ system: { attributes: { senses, movement }, details }, itemTypes }) {
  const species = itemTypes.race[0]?.system;
  for (const id of Object.keys(senses.ranges)) {
    senses.ranges[id] ??= senses[id] ?? species?.senses.ranges?.[id] ?? species?.senses[id] ?? null;
  }
  movement.walk ||= species?.movement.walk;
  if (itemTypes.class.length) details.level = itemTypes.class.reduce((sum, { system }) => sum + system.levels, 0);
}

export function prepareDerived({ system, statuses, items, flags }) {
  if (!system.skills) return;
  const { abilities, attributes, bonuses, details, traits } = system;
  traits.ci.value = new Set(traits.ci.value);
  for (const id of traits.ci.value) statuses.delete(id);
  attributes.prof = details.cr === null ? null : Math.floor((Math.max(details.cr ?? 0, details.level ?? 1, 1) + 7) / 4);
  const held = ["grappled", "restrained", "paralyzed", "petrified", "unconscious"].some((id) => statuses.has(id));
  for (const kind of ["walk", "fly", "swim", "climb", "burrow"]) {
    const speed = held ? 0 : flat(attributes.movement[kind]);
    delete attributes.movement[kind];
    (isSix() ? attributes.movement.speeds ??= {} : attributes.movement)[kind] = speed;
  }
  for (const [id, ability] of Object.entries(abilities)) {
    ability.mod = Math.floor((ability.value - 10) / 2);
    if (statuses.has("poisoned")) AdvantageModeField.setMode(system, `abilities.${id}.check.roll.mode`, -1);
  }
  for (const [id, skill] of Object.entries(system.skills)) {
    const ability = abilities[skill.ability];
    const points = Math.floor(skill.value * attributes.prof);
    skill.prof = { multiplier: skill.value, flat: points, hasProficiency: points > 0 };
    skill.bonus = [skill.bonuses.check, ability.bonuses.check, bonuses.abilities.check, bonuses.abilities.skill]
      .reduce((sum, formula) => sum + flat(formula), 0);
    Object.assign(skill, { proficient: skill.value, mod: ability.mod, total: ability.mod + skill.bonus + points });
    const observant = flags.dnd5e?.observantFeat && ["prc", "inv"].includes(id) ? 5 : 0;
    const { mode } = AdvantageModeField.combineFields(system, modePaths(skill.ability, "skill", id));
    skill.passive = 10 + skill.total + flat(skill.bonuses.passive) + observant + 5 * mode;
  }
  // After the skills, so that passive Stealth misses it.
  const armour = items.find((item) => item.type === "equipment" && item.system.equipped);
  if (armour?.system.properties.has("stealthDisadvantage")) {
    AdvantageModeField.setMode(system, "skills.ste.roll.mode", -1);
  }
}
