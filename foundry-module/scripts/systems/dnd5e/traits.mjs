// Senses that dnd5e keeps only as text: features such as Keen Smell, and the sheet's "special senses".

const KEEN = /^(keen\b|остр|тонк|обостр|чутк)/;
const KEEN_SENSES = { sight: /sight|зрени/, hearing: /hearing|слух/, smell: /smell|нюх|обоняни|чуть[её]/ };
const ALL_SENSES = /^keen.senses$|^(обостр[её]нные|острые) чувства$/;
const DEVILS_SIGHT = /^(.*: )?(devil.?s.sight|дьявольск\S+ (зрение|взгляд|взор)|(зрение|взгляд|взор) дьявола)/;
const DEVILS_SIGHT_FEET = 120;

/** The names of the system's own compendium entries, by id. */
const COMPENDIUM = new Map([
  ["3sN91lT1R3oxcDKd", "devils-sight"],
  ["phbinvDevilsSigh", "devils-sight"],
  ["JnLN0Rz60WHXk2Fr", "keen-senses"],
]);
const ELVEN_KEEN_SENSES = "phbsptKeenSenses";

/** @type {[string, RegExp][]} */
const SPECIAL_SENSES = [
  ["devils-sight", DEVILS_SIGHT],
  ["darkvision", /darkvision|т[её]мное зрение/],
  ["blindsight", /blindsight|слепое зрение/],
  ["truesight", /truesight|истинное зрение/],
  ["tremorsense", /tremorsense|вибраци/],
  ["scent", /scent|smell|нюх|обоняни/],
];
const RANGE = /(\d+(?:[.,]\d+)?)\s*(?:(ft|feet|foot|фт|фут)|(?:m|met(?:er|re)s?|м|метр\p{L}*)(?!\p{L}))/u;
const UNLIMITED = /\(?(unlimited|без ограничени|неограничен)/;

/**
 * Every name that a feature goes by, whatever it has been translated into.
 * @param {Dnd5e.Item} item
 * @param {boolean} isMonster
 * @returns {string[]}
 */
function namesOf(item, isMonster) {
  const source = (item._stats?.compendiumSource ?? item.flags?.core?.sourceId)?.split(".").at(-1);
  const names = [item.system?.identifier, COMPENDIUM.get(source ?? ""), item.flags?.babele?.originalName, item.name]
    .filter((name) => typeof name === "string").map((name) => name.trim().toLowerCase());
  // An elf's Keen Senses is only proficiency in Perception; a monster's is advantage with every sense.
  return isMonster && source !== ELVEN_KEEN_SENSES ? names : names.filter((name) => !ALL_SENSES.test(name));
}

/**
 * An entry with no range is a remark ("blind beyond this radius"), not a sense that reaches everywhere.
 * @param {string} entry
 * @returns {[string, number | null][]}
 */
function specialSense(entry) {
  const range = RANGE.exec(entry);
  const end = (range ?? UNLIMITED.exec(entry))?.index;
  const words = entry.slice(0, end).match(/\p{L}+/gu);
  if (end === undefined || !words) return [];
  const known = SPECIAL_SENSES.find(([, pattern]) => pattern.test(entry.slice(0, end)))?.[0];
  const feet = range && Math.round(Number(range[1].replace(",", ".")) * (range[2] ? 1 : 10 / 3));
  const names = [known ?? words.join("-")];
  if (known === "darkvision" && /magical darkness|магическ/.test(entry)) names.push("devils-sight");
  return names.map((name) => [name, feet]);
}

/**
 * @param {Dnd5e.Actor} actor
 * @returns {{keen: string[], senses: Record<string, number | null>}}
 */
export function readTraits(actor) {
  const special = (actor.system.attributes.senses?.special ?? "").toLowerCase().split(/;|,(?!\d)/)
    .map((entry) => entry.trim());
  const features = actor.items.filter((item) => item.type === "feat")
    .flatMap((item) => namesOf(item, actor.type === "npc"));
  const names = [...features, ...special];
  const keenNames = names.filter((name) => KEEN.test(name));
  const keen = Object.entries(KEEN_SENSES)
    .filter(([, pattern]) => keenNames.some((name) => pattern.test(name) || ALL_SENSES.test(name)))
    .map(([sense]) => sense);
  const devilsSight = names.some((name) => DEVILS_SIGHT.test(name)) && { "devils-sight": DEVILS_SIGHT_FEET };
  const ranged = special.filter((entry) => !KEEN.test(entry)).flatMap(specialSense);
  return { keen, senses: { ...devilsSight, ...Object.fromEntries(ranged) } };
}
