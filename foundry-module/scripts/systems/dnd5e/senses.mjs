// A dnd5e actor's senses. The system has fields for four; the rest are the text of "special senses".
// A sense that one of the rules' features gives is left to the rules, so that the GM can take it away.

import { DEVILS_SIGHT } from "./features.mjs";
import { feet } from "./units.mjs";

/**
 * @import { Features } from "./features.mjs"
 * @typedef {[string, number]} Sense  With its range in feet.
 */

const RANGED_SENSES = /** @type {const} */ (["darkvision", "blindsight", "tremorsense", "truesight"]);

const KEEN = /^(keen\b|остр|тонк|обостр|чутк)/;
const KEEN_SENSES = { sight: /sight|зрени/, hearing: /hearing|слух/, smell: /smell|нюх|обоняни|чуть[её]/ };
const ALL_SENSES = /^keen.senses$|^(обостр[её]нные|острые).чувства$/;
const DEVILS_SIGHT_FEET = 120;
const DEVIL = /devil|дьявол/i;
const BLIND_BEYOND = /blind beyond|слеп\p{L}* (за пределами|вне)/u;

const GOGGLES_FEET = 60;

/** @type {[string, RegExp][]} */
const SPECIAL_SENSES = [
  ["devils-sight", DEVILS_SIGHT],
  ["darkvision", /darkvision|т[её]мное зрение/],
  ["blindsight", /blindsight|слепое зрение/],
  ["truesight", /truesight|истинное зрение/],
  ["tremorsense", /tremorsense|вибраци/],
  ["scent", /scent|smell|нюх|обоняни/],
];
/**
 * These need no range: the 2024 See Invisibility gives none.
 * @type {[string, RegExp][]}
 */
const UNBOUNDED_SENSES = [
  ["see-invisibility", /sees? invisib|^invisible creatures|видение невидим|видит невидим|^невидимые существа/],
  ["ethereal-sight", /^ethereal (sight|plane)|^эфирн\p{L}+ (зрение|план)/u],
];
const RANGE = /(\d+(?:[.,]\d+)?)\s*(?:(ft|feet|foot|фт|фут)|(?:m|met(?:er|re)s?|м|метр\p{L}*)(?!\p{L}))/u;
const UNLIMITED = /\(?(unlimited|без ограничени|неограничен)/;

/**
 * Any other entry with no range is a remark, not a sense that reaches everywhere.
 * @param {string} entry
 * @returns {Sense[]}
 */
function specialSense(entry) {
  const range = RANGE.exec(entry);
  const reach = range ? Math.round(feet(range[1].replace(",", "."), range[2] ? "ft" : "m")) : Infinity;
  const unbounded = UNBOUNDED_SENSES.find(([, pattern]) => pattern.test(entry))?.[0];
  if (unbounded) return [[unbounded, reach]];
  const end = (range ?? UNLIMITED.exec(entry))?.index;
  const words = entry.slice(0, end).match(/\p{L}+/gu);
  if (end === undefined || !words || BLIND_BEYOND.test(entry.slice(0, end))) return [];
  const known = SPECIAL_SENSES.find(([, pattern]) => pattern.test(entry.slice(0, end)))?.[0];
  const names = [known ?? words.join("-")];
  if (known === "darkvision" && /magical darkness|магическ/.test(entry)) names.push("devils-sight");
  return names.map((name) => [name, reach]);
}

/** @param {string[]} names  Of features and special senses. */
function keenAmong(names) {
  const keen = names.filter((name) => KEEN.test(name));
  return Object.entries(KEEN_SENSES)
    .filter(([, pattern]) => keen.some((name) => pattern.test(name) || ALL_SENSES.test(name)))
    .map(([sense]) => sense);
}

/**
 * The 2024 stat blocks say it in a devil's darkvision, and the system's data drops those words.
 * @param {Dnd5e.Actor} actor
 */
function isModernDevil({ type, system: { source, details } }) {
  return type === "npc" && source?.rules === "2024" && DEVIL.test(details?.type?.subtype ?? "");
}

/**
 * @param {Dnd5e.Actor} actor
 * @param {Features} features
 * @returns {Pick<Stealth.Sheet, "senses" | "keen" | "sightRange">}
 */
export function sensesOf(actor, features) {
  const onSheet = actor.system.attributes.senses;
  const ranges = onSheet?.ranges ?? onSheet;
  const special = (onSheet?.special ?? "").toLowerCase().split(/;|,(?!\d)/).map((entry) => entry.trim());
  const senses = new Map(special.filter((entry) => !KEEN.test(entry)).flatMap(specialSense));
  /** @param {Sense} sense */
  const grant = ([name, reach]) => reach > (senses.get(name) ?? 0) && senses.set(name, reach);

  for (const sense of RANGED_SENSES) grant([sense, feet(ranges?.[sense], onSheet?.units)]);
  const darkvision = senses.get("darkvision") ?? 0;
  if (features.has("goggles-of-night")) grant(["darkvision", darkvision + GOGGLES_FEET]);
  if (isModernDevil(actor)) grant(["devils-sight", darkvision]);
  if (!senses.has("devils-sight") && special.some((entry) => DEVILS_SIGHT.test(entry))) {
    grant(["devils-sight", DEVILS_SIGHT_FEET]);
  }
  return {
    senses: Object.fromEntries([...senses].map(([name, reach]) => [name, Number.isFinite(reach) ? reach : null])),
    keen: keenAmong([...features.keys(), ...special]),
    // Within the radius it has its blindsight, and no eyes there either.
    ...(senses.has("blindsight") && special.some((entry) => BLIND_BEYOND.test(entry)) && { sightRange: 0 }),
  };
}
