/** The selected token's senses and features: a row for each, and a list to add from. */

import { CATALOGUE } from "./catalogue.mjs";
import { byId, field, fill, make, onClick } from "./dom.mjs";
import { NumberField } from "./fields.mjs";
import { MOST_FEET, tidy } from "./measure-fields.mjs";
import { setFlags } from "./sample-link.mjs";
import { changeToken, setSenses, setStats } from "./sheet-edits.mjs";
import { state } from "./state.mjs";
import { language, say, setup, term } from "./words.mjs";

/** @typedef {{kind: string, name: string}} Trait */

const KEEN = ["sight", "hearing", "smell"];
const USUAL_FEET = 60;
/** @type {Record<string, {senses: string[], features: string[]}>} */
const RULE_SETS = CATALOGUE.ruleSets;

/** @type {Map<string, NumberField>} By sense. */
const ranges = new Map();
let rowsShown = "";

onClick("trait-add", () => {
  const [, kind, name] = /^(\w+) (.+)/.exec(field("trait").value) ?? [];
  if (kind) setTrait({ kind, name }, true, name === "low-light-vision" ? null : USUAL_FEET);
});

export const isPathfinder = () => state.scene?.rules === "pf2e";

/**
 * @param {Pick<Sheet, "keen" | "features">} sheet
 * @param {string[]} senses
 * @returns {Trait[]}
 */
function traitsOf({ keen, features }, senses) {
  const lists = Object.entries({ sense: senses, keen: isPathfinder() ? [] : keen, feature: features });
  return lists.flatMap(([kind, names]) => names.map((name) => ({ kind, name })));
}

/** @param {Sheet} sheet A sheet lists every item that a character has, and most of them have no bearing here. */
function ownTraits(sheet) {
  const known = RULE_SETS[state.scene?.rules ?? ""]?.features ?? [];
  const features = sheet.features.filter((feature) => known.includes(feature));
  return traitsOf({ keen: sheet.keen, features }, Object.keys(sheet.senses));
}

/** @param {Trait} trait A sense that we do not know goes by its own name. */
function nameOf({ kind, name }) {
  const codes = kind === "feature" ? [`feature.${name}`] : [`dashboard.${kind}.${name}`, `${kind}.${name}`];
  const code = codes.find((each) => each in setup.words.en);
  return code ? term(code) : name;
}

/** @param {Sheet} sheet */
export function traitWords(sheet) {
  return ownTraits(sheet).map((trait) => {
    const feet = trait.kind === "sense" && sheet.senses[trait.name];
    return feet ? say("sheet.sense", { name: nameOf(trait), feet: tidy(feet) }) : nameOf(trait);
  });
}

/** @param {Sheet} sheet */
export function showTraits(sheet) {
  const own = ownTraits(sheet);
  if (rowsShown !== (rowsShown = JSON.stringify([own, language]))) byId("traits").replaceChildren(...own.map(row));
  for (const [name, feet] of Object.entries(sheet.senses)) ranges.get(name)?.show(feet && tidy(feet), sheet.token);

  const { senses = [], features = [] } = RULE_SETS[state.scene?.rules ?? ""] ?? {};
  const keyOf = (/** @type {Trait} */ { kind, name }) => `${kind} ${name}`;
  const others = traitsOf({ keen: KEEN, features }, senses).filter((each) => !own.map(keyOf).includes(keyOf(each)));
  others.sort((a, b) => nameOf(a).localeCompare(nameOf(b), language));
  const option = (/** @type {Trait} */ trait) => make("option", { value: keyOf(trait) }, nameOf(trait));
  fill(byId("trait"), [
    make("option", { value: "" }, say("sheet.trait")),
    make("optgroup", { label: say("sheet.senses") }, ...others.filter(({ kind }) => kind !== "feature").map(option)),
    make("optgroup", { label: say("sheet.features") }, ...others.filter(({ kind }) => kind === "feature").map(option)),
  ]);
}

/** @param {Trait} trait */
function row(trait) {
  const label = say("sheet.remove-trait", { name: nameOf(trait) });
  const click = () => {
    byId("trait").focus();
    setTrait(trait, false);
  };
  const effect = trait.kind === "feature" && make("small.muted", {}, term(`feature-effect.${trait.name}`));
  const what = trait.kind === "sense" ? rangeField(trait).element : make("div", {}, nameOf(trait), effect);
  return make("li", {}, what, make("button", { "aria-label": label, title: label, click }, "×"));
}

/** @param {Trait} sense */
function rangeField(sense) {
  const bounds = { min: 1, max: MOST_FEET, isFraction: true, isOptional: true };
  const range = ranges.get(sense.name)
    ?? new NumberField("sheet.senses", bounds, (feet) => setTrait(sense, true, feet));
  ranges.set(sense.name, range);
  range.input.placeholder = "∞";
  range.element.querySelector("span")?.replaceWith(make("span", {}, say("sheet.range", { name: nameOf(sense) })));
  return range;
}

/**
 * @param {Trait} trait
 * @param {boolean} has
 * @param {number | null} feet Of a sense.
 */
function setTrait({ kind, name }, has, feet = null) {
  const { sheet } = state;
  if (!sheet) return;
  const listed = (/** @type {string[]} */ names) => [...names.filter((each) => each !== name), ...has ? [name] : []];
  changeToken(sheet.token, (token) => {
    if (kind === "keen") return setStats(token, { keen: listed(sheet.keen) });
    if (kind === "feature") {
      setFlags(token, { features: null }); // what it gave and took is in the sheet's list
      return setStats(token, { features: listed(sheet.features) });
    }
    const senses = { ...sheet.senses, [name]: feet };
    if (!has) delete senses[name];
    setSenses(token, senses);
  });
}
