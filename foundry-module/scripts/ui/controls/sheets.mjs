// The fields are named after their flags, so Foundry's own form saves them.

import { flagsOf, MODULE_ID } from "../../core/flags.mjs";
import { element } from "../../core/html.mjs";
import { text } from "../../core/wording.mjs";

/** @typedef {{fields: string[], tabs: string[]}} Layout  The first of `tabs` that the sheet has takes the fields. */

/** @typedef {{id: string, document: {documentName: string, flags: object}}} Sheet */

/** @type {Record<string, Layout>} */
export const SHEETS = {
  TokenConfig: { fields: ["cover", "noisy", "clue"], tabs: ["identity"] },
  TileConfig: { fields: ["cover", "noisy", "clue"], tabs: ["appearance"] },
  RegionConfig: { fields: ["cover", "noisy", "obscured", "clue"], tabs: ["identity", "appearance"] },
  WallConfig: { fields: ["clue"], tabs: [] },
  SceneConfig: { fields: ["ambient", "noisy"], tabs: ["lighting", "visibility", "basics"] },
};

/** @type {Record<string, string[]>} */
const CHOICES = { cover: ["8", "12", "16"], obscured: ["light", "heavy"], ambient: ["bright", "dim", "dark"] };

const FOCUSES = ["enemies", "doors", "behaviour"];
const CLASS = `${MODULE_ID}-fields`;

/**
 * @param {Sheet} sheet
 * @param {HTMLElement} form
 * @param {Layout} layout
 */
export function addStealthFields(sheet, form, { fields, tabs }) {
  // A sheet that redraws only some of its parts keeps ours, with whatever has been typed.
  if (!game.user.isGM || form.querySelector(`.${CLASS}`)) return;
  const flags = flagsOf(sheet.document);
  const fieldset = element("fieldset", { class: CLASS }, [
    element("legend", {}, [text("controls.sheet.legend")]),
    ...fields.flatMap((key) => groupsFor(key, flags?.[key], `${sheet.id}-${MODULE_ID}-${key}`)),
  ]);
  const home = [...tabs.map((tab) => `.tab[data-tab="${tab}"]`), ".scrollable"]
    .map((selector) => form.querySelector(selector)).find(Boolean);
  const footer = form.querySelector(".form-footer");
  if (home) home.append(fieldset);
  else if (footer) footer.before(fieldset);
  else form.append(fieldset);
  if (sheet.document.documentName === "Wall") offerOnlyForSecretDoors(form, fieldset);
}

/**
 * @param {HTMLElement} form
 * @param {HTMLFieldSetElement} fieldset
 */
function offerOnlyForSecretDoors(form, fieldset) {
  const door = /** @type {HTMLSelectElement | null} */ (form.querySelector("[name=door]"));
  if (!door) return;
  const follow = () => {
    fieldset.hidden = fieldset.disabled = Number(door.value) !== CONST.WALL_DOOR_TYPES.SECRET;
  };
  door.addEventListener("change", follow);
  follow();
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {string} id
 */
function groupsFor(key, value, id) {
  if (key === "clue") return clueGroups(/** @type {Stealth.Flags["clue"] | undefined} */ (value), id);
  if (key === "noisy") return [group(key, element("input", { id, type: "checkbox", checked: value === true }))];
  const options = CHOICES[key].map((choice) => (
    element("option", { value: choice, selected: choice === String(value) }, [text(`controls.${key}.${choice}`)])
  ));
  const none = element("option", { value: "" }, [text(`controls.${key}.none`)]);
  return [group(key, element("select", { id }, [none, ...options]))];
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
  return [
    group("clue.text", element("textarea", { id: `${id}-text`, rows: 2 }, [String(clue?.text ?? "")])),
    group("clue.focus", focus, suggestions),
    group("clue.dc", element("input", { id: `${id}-dc`, type: "number", min: 0, step: 1, value: clue?.dc ?? "" })),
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
