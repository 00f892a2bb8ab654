// The fields are named after their flags, so Foundry's own form saves them.

import { flagOf, flagsOf, MODULE_ID } from "../../core/flags.mjs";
import { element } from "../../core/html.mjs";
import { browserRules, ruleSet } from "../../core/rule-set.mjs";
import { text } from "../../core/wording.mjs";
import { listed, listIn } from "../../systems/sheets.mjs";

/** @typedef {{fields: string[], tabs: string[]}} Layout  The first of `tabs` that the sheet has takes the fields. */

/** @typedef {{id: string, document: {documentName: string, flags: object}}} Sheet */

/** @type {Record<string, Layout>} */
export const SHEETS = {
  TokenConfig: { fields: ["features", "cover", "noisy", "clue"], tabs: ["identity"] },
  TileConfig: { fields: ["cover", "noisy", "clue"], tabs: ["appearance"] },
  RegionConfig: { fields: ["cover", "noisy", "obscured", "terrain", "clue"], tabs: ["identity", "appearance"] },
  WallConfig: { fields: ["clue"], tabs: [] },
  SceneConfig: { fields: ["ambient", "noisy", "terrain"], tabs: ["lighting", "visibility", "basics"] },
};

/** @type {Record<string, string[]>} */
const CHOICES = { cover: ["8", "12", "16"], obscured: ["light", "heavy"], ambient: ["bright", "dim", "dark"] };

const TERRAINS = ["stone", "rubble", "snow", "underbrush", "water", "web", "sunlight"];
const FOCUSES = ["enemies", "doors", "behaviour", "traps"];
const RANKS = ["0", "1", "2", "3", "4"];
const CLASS = `${MODULE_ID}-fields`;

/**
 * @param {Sheet} sheet
 * @param {HTMLElement} form
 * @param {Layout} layout
 */
export function addStealthFields(sheet, form, { fields, tabs }) {
  // A sheet that redraws only some of its parts keeps ours, with whatever has been typed.
  if (!game.user.isGM || form.querySelector(`.${CLASS}`)) return;
  const fieldset = element("fieldset", { class: CLASS }, [
    element("legend", {}, [text("controls.sheet.legend")]),
    ...fields.flatMap((key) => groupsFor(key, sheet.document, `${sheet.id}-${MODULE_ID}-${key}`)),
  ]);
  const home = [...tabs.map((tab) => `.tab[data-tab="${tab}"]`), ".scrollable"]
    .map((selector) => form.querySelector(selector)).find(Boolean);
  const footer = form.querySelector(".form-footer");
  if (home) home.append(fieldset);
  else if (footer) footer.before(fieldset);
  else form.append(fieldset);
}

/**
 * @param {string} key
 * @param {Sheet["document"]} document
 * @param {string} id
 */
function groupsFor(key, document, id) {
  const value = flagsOf(document)?.[key];
  if (key === "features") return featureGroups(/** @type {TokenDoc} */ (document), id);
  if (key === "terrain") return [listGroup(key, value, { id, choices: TERRAINS, labels: "controls.terrain" })];
  if (key === "clue") return clueGroups(/** @type {Stealth.Flags["clue"] | undefined} */ (value), id);
  if (key === "noisy") return [group(key, element("input", { id, type: "checkbox", checked: value === true }))];
  return [choiceGroup(key, value, { id, choices: CHOICES[key] })];
}

/**
 * @param {string} path
 * @param {unknown} value
 * @param {{id: string, choices: string[]}} list
 */
function choiceGroup(path, value, { id, choices }) {
  const options = choices.map((choice) => (
    element("option", { value: choice, selected: choice === String(value) }, [text(`controls.${path}.${choice}`)])
  ));
  const none = element("option", { value: "" }, [text(`controls.${path}.none`)]);
  return group(path, element("select", { id }, [none, ...options]));
}

/**
 * @param {TokenDoc} token
 * @param {string} id
 */
function featureGroups(token, id) {
  const { give, take } = flagOf(token, "features") ?? {};
  const { features } = ruleSet();
  const own = listed(token, "features").filter((feature) => features.includes(feature));
  const others = features.filter((feature) => !own.includes(feature));
  return [
    listGroup("features.give", give, { id: `${id}-give`, choices: others, labels: "feature" }),
    listGroup("features.take", take, { id: `${id}-take`, choices: own, labels: "feature" }),
  ];
}

/**
 * What is stored stays among the choices, so that saving loses nothing that a macro or another rule set put there.
 * @param {string} path
 * @param {unknown} stored
 * @param {{id: string, choices: string[], labels: string}} list  `labels` starts each choice's language key.
 */
function listGroup(path, stored, { id, choices, labels }) {
  const value = listIn(stored);
  const options = [...new Set([...choices, ...value])].map((choice) => {
    const key = `${labels}.${choice}`;
    // A label may be shown as HTML.
    return { value: choice, label: game.i18n.has(`STEALTH.${key}`) ? text(key) : choice.replace(/[<>&"]/g, "") };
  });
  const input = foundry.applications.fields.createMultiSelectInput({ name: path, value, options, sort: true });
  return group(path, Object.assign(input, { id }));
}

/**
 * @param {Stealth.Flags["clue"] | undefined} clue
 * @param {string} id
 */
function clueGroups(clue, id) {
  const suggestions = element("datalist", { id: `${id}-focuses` }, FOCUSES.map((focus) => (
    element("option", { value: focus }, [text(`controls.focus.${focus}`)])
  )));
  const focus = element("input", { id: `${id}-focus`, type: "text", list: suggestions.id, value: clue?.focus ?? "" });
  const rank = choiceGroup("clue.rank", clue?.rank, { id: `${id}-rank`, choices: RANKS });
  return [
    group("clue.dc", element("input", { id: `${id}-dc`, type: "number", min: 0, step: 1, value: clue?.dc ?? "" })),
    group("clue.trap", element("input", { id: `${id}-trap`, type: "checkbox", checked: clue?.trap === true })),
    ...(browserRules().cluesHaveRanks ? [rank] : []),
    group("clue.text", element("textarea", { id: `${id}-text`, rows: 2 }, [String(clue?.text ?? "")])),
    group("clue.focus", focus, suggestions),
  ];
}

/**
 * @param {string} path  Of the flag.
 * @param {HTMLElement} input
 * @param {HTMLElement[]} extras
 */
function group(path, input, ...extras) {
  input.setAttribute("name", `flags.${MODULE_ID}.${path}`);
  return element("div", { class: "form-group" }, [
    element("label", { for: input.id }, [text(`controls.${path}.label`)]),
    element("div", { class: "form-fields" }, [input, ...extras]),
    element("p", { class: "hint" }, [text(`controls.${path}.hint`)]),
  ]);
}
